# A Dapr pub/sub component for RabbitMQ. Its defaults lose events; each value below closes one way.
# Give the sidecars of senders and receivers the same file, together with resiliency.yaml.
apiVersion: dapr.io/v1alpha1
kind: Component
metadata:
  name: bus
spec:
  type: pubsub.rabbitmq
  version: v1
  metadata:
    # Outside Kubernetes, also name your secret store under auth.secretStore.
    - name: connectionString
      secretKeyRef:
        name: rabbitmq
        key: connectionString
    # The sidecar answers a relay only after the broker has answered.
    - name: publisherConfirm
      value: "true"
    # Messages and queues outlive a restart of the broker.
    - name: deliveryMode
      value: "2"
    - name: durable
      value: "true"
    # A queue stays, and fills, while its receiver is away.
    - name: deletedWhenUnused
      value: "false"
    # A message leaves its queue only once the route has stored it.
    - name: autoAck
      value: "false"
    - name: requeueInFailure
      value: "true"
    # One message at a time, so that none overtakes another of its key.
    - name: concurrencyMode
      value: single
    - name: prefetchCount
      value: "1"
