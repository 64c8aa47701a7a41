rule_files: [alerts.yaml]
tests:
  - name: a healthy server, with some bad input and one replica down
    interval: 1m
    input_series:
      - {series: 'forebeat_build_info{job="kubernetes-pods", instance="a"}', values: 1x30}
      - {series: 'forebeat_build_info{job="kubernetes-pods", instance="b"}', values: 1 stale}
      - {series: 'forebeat_requests_total{status="OK"}', values: 0+100x30}
      - {series: 'forebeat_requests_total{status="INTERNAL"}', values: 1x30}
      - {series: 'forebeat_refusals_total{reason="over-limit"}', values: 0+10x30}
      - {series: 'forebeat_request_duration_seconds_bucket{method="Plan", le="1"}', values: 0+9x30}
      - {series: 'forebeat_request_duration_seconds_bucket{method="Plan", le="+Inf"}', values: 0+9x30}
    alert_rule_test:
      - {eval_time: 20m, alertname: ForebeatDown}
      - {eval_time: 20m, alertname: ForebeatInternalErrors}
      - {eval_time: 20m, alertname: ForebeatOverloaded}
      - {eval_time: 20m, alertname: ForebeatSlow}

  - name: everything goes wrong
    interval: 1m
    input_series:
      - {series: 'forebeat_build_info{job="kubernetes-pods", instance="a"}', values: 1x16 stale}
      - {series: 'forebeat_requests_total{status="OK"}', values: 0+100x30}
      - {series: 'forebeat_requests_total{status="INTERNAL", instance="a"}', values: _x15 1x15}
      - {series: 'forebeat_refusals_total{reason="queue-full"}', values: 0+10x30}
      - {series: 'forebeat_request_duration_seconds_bucket{method="Plan", le="5"}', values: 0x30}
      - {series: 'forebeat_request_duration_seconds_bucket{method="Plan", le="10"}', values: 0+9x30}
      - {series: 'forebeat_request_duration_seconds_bucket{method="Plan", le="+Inf"}', values: 0+9x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: ForebeatDown
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No Forebeat server answers.}
      - eval_time: 20m
        alertname: ForebeatInternalErrors
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations:
              summary: Forebeat failed because of a fault of its own. Its log has the request ids.
      - eval_time: 20m
        alertname: ForebeatOverloaded
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: Forebeat turns away more than 1% of requests. Add replicas.
      - eval_time: 20m
        alertname: ForebeatSlow
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: One interactive request in twenty takes more than 5 seconds.
