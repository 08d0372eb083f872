# Has the sidecar offer an event until the inbound route has stored it, however long the database
# is away. Publishing has no policy: a relay retries by itself, in the order of each key.
apiVersion: dapr.io/v1alpha1
kind: Resiliency
metadata:
  name: outbox
spec:
  policies:
    retries:
      untilStored:
        policy: constant
        duration: 2s
        maxRetries: -1
  targets:
    components:
      bus:
        inbound:
          retry: untilStored
