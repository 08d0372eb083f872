# promtool test rules outbox-alerts-test.yml
rule_files:
  - outbox-alerts.yml

tests:
  - name: each trouble raises its own alert once, and a healthy consumer none
    interval: 1m
    input_series:
      - {series: 'outbox_dead{job="shop",instance="a",consumer="poisoned"}', values: 2x400}
      - {series: 'outbox_dead{job="shop",instance="b",consumer="poisoned"}', values: 2x400}
      - {series: 'outbox_dead{job="shop",instance="a",consumer="healthy"}', values: 0x400}
      - {series: 'outbox_running{job="shop",instance="a",consumer="healthy"}', values: 4x400}
      - {series: 'outbox_held{job="shop",instance="a",consumer="healthy"}', values: 900x400}
      - {series: 'outbox_parked{job="shop",instance="a",consumer="healthy"}', values: 904x400}
      - {series: 'outbox_oldest_age_seconds{job="shop",instance="a",consumer="healthy"}', values: 20x400}
      - {series: 'outbox_oldest_age_seconds{job="shop",instance="a",consumer="slow"}', values: 0+60x400}
      - {series: 'outbox_oldest_age_seconds{job="shop",instance="a",consumer="paused"}', values: 0+60x400}
      - {series: 'outbox_oldest_age_seconds{job="shop",instance="a",consumer="gone"}', values: 0+60x400}
      - {series: 'outbox_paused{job="shop",instance="a",consumer="slow"}', values: 0x400}
      - {series: 'outbox_paused{job="shop",instance="a",consumer="paused"}', values: 1x400}
      - {series: 'outbox_deployed{job="shop",instance="a",consumer="slow"}', values: 1x400}
      - {series: 'outbox_deployed{job="shop",instance="a",consumer="gone"}', values: 0x400}
      - {series: 'outbox_failed_total{job="shop",instance="a",consumer="healthy"}', values: 0+5x400}
      - {series: 'outbox_failed_total{job="shop",instance="a",consumer="flaky"}', values: 0+20x400}
      - {series: 'outbox_consumer_duration_seconds_count{job="shop",instance="a",consumer="healthy"}', values: 0+100x400}
      - {series: 'outbox_consumer_duration_seconds_count{job="shop",instance="a",consumer="flaky"}', values: 0+100x400}
      - {series: 'outbox_status_age_seconds{job="shop",instance="a"}', values: 14x400}
      - {series: 'outbox_status_age_seconds{job="shop",instance="b"}', values: 0+60x400}
      - {series: 'outbox_leases_lost_total{job="shop",instance="a"}', values: 0x380 1x20}
      - {series: 'outbox_leases_lost_total{job="shop",instance="b"}', values: 0+1x400}
      - {series: 'outbox_stream_resets_total{job="shop",instance="a"}', values: 0+120x400}
      - {series: 'outbox_stream_resets_total{job="blog",instance="c"}', values: 0+5x400}
    promql_expr_test:
      - expr: count by (alertname, job, consumer, instance) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="OutboxDeadEvents",job="shop",consumer="poisoned"}', value: 1}
      - expr: count by (alertname, job, consumer, instance) (ALERTS{alertstate="firing"})
        eval_time: 390m
        exp_samples:
          - {labels: '{alertname="OutboxDeadEvents",job="shop",consumer="poisoned"}', value: 1}
          - {labels: '{alertname="OutboxConsumerBehind",job="shop",consumer="slow"}', value: 1}
          - {labels: '{alertname="OutboxConsumerFailing",job="shop",consumer="flaky"}', value: 1}
          - {labels: '{alertname="OutboxConsumerPaused",job="shop",consumer="paused"}', value: 1}
          - {labels: '{alertname="OutboxConsumerNotDeployed",job="shop",consumer="gone"}', value: 1}
          - {labels: '{alertname="OutboxDatabaseAway",job="shop",instance="b"}', value: 1}
          - {labels: '{alertname="OutboxLeasesLost",job="shop",instance="b"}', value: 1}
          - {labels: '{alertname="OutboxStreamsReset",job="shop"}', value: 1}
