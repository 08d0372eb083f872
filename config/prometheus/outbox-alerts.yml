# Alerts for Outbox EE. Every node reports the status of the whole cluster, hence max and min.
# The rules take a job to be one application. See docs/telemetry.md.
groups:
  - name: outbox
    rules:
      - alert: OutboxDeadEvents
        expr: max by (job, consumer) (outbox_dead) > 0
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.consumer }} has {{ $value }} dead events, which hold back their keys"
          action: Find the cause and mend it. Then retry them, or discard them.

      - alert: OutboxConsumerBehind
        expr: |
          max by (job, consumer) (outbox_oldest_age_seconds) > 300
            unless max by (job, consumer) (outbox_paused) == 1
            unless max by (job, consumer) (outbox_deployed) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "An event has waited {{ $value | humanizeDuration }} for {{ $labels.consumer }}"
          action: >-
            If it has retrying events, mend their cause. If it has running ones, take a thread dump on its owners.
            Otherwise raise its concurrency or add a node.

      - alert: OutboxConsumerFailing
        expr: |
          sum by (job, consumer) (rate(outbox_failed_total[5m]))
            > 0.1 * sum by (job, consumer) (rate(outbox_consumer_duration_seconds_count[5m]))
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "More than a tenth of the calls of {{ $labels.consumer }} fail"
          action: Read the error of its retrying events. Pause it while its downstream is mended.

      - alert: OutboxConsumerPaused
        expr: max by (job, consumer) (outbox_paused) == 1
        for: 6h
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.consumer }} has been paused for hours, and the log grows"
          action: Resume it.

      - alert: OutboxConsumerNotDeployed
        expr: max by (job, consumer) (outbox_deployed) == 0
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: "No node runs {{ $labels.consumer }}, and the log grows"
          action: Deploy it, with formerly if it was renamed, or remove it.

      - alert: OutboxDatabaseAway
        expr: max by (job, instance) (outbox_status_age_seconds) > 120
        labels:
          severity: critical
        annotations:
          summary: "The outbox on {{ $labels.instance }} gets no answer from its database"
          action: Read that node's log. It recovers by itself when the database is back.

      - alert: OutboxLeasesLost
        expr: sum by (job, instance) (increase(outbox_leases_lost_total[30m])) > 2
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} keeps losing its lease, so events are repeated"
          action: Look for long pauses of its JVM or its database, or raise outbox.lease.

      - alert: OutboxStreamsReset
        expr: sum by (job) (rate(outbox_stream_resets_total[5m])) > 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Streams keep failing to resume
          action: Check that clients take a new position after outbox.reset, or raise outbox.retention.
