rule_files: [audit-alerts.yaml]
tests:
  - name: a sound cluster with a risk, which was in trouble for one audit
    interval: 1m
    input_series:
      - {series: 'forebeat_audit_timestamp_seconds{cluster="shop", instance="a"}', values: 0+60x30}
      - {series: 'forebeat_audit_answered{cluster="shop"}', values: 1x30}
      - {series: 'forebeat_survives_node_loss{cluster="shop", node="n1"}', values: 1x18 0 0 1x9}
      - {series: 'forebeat_partition_splits_brain{cluster="shop", node="n1"}', values: 0x30}
      - {series: 'forebeat_healthy{cluster="shop"}', values: 1x18 0 0 1x9}
      - {series: 'forebeat_fences_every_node{cluster="shop"}', values: 1x30}
      - {series: 'forebeat_findings{cluster="shop", code="no-monitor", kind="risk"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 20m, alertname: ForebeatCannotFailOver}
      - {eval_time: 20m, alertname: ForebeatSplitBrainPossible}
      - {eval_time: 20m, alertname: ForebeatClusterUnhealthy}
      - {eval_time: 20m, alertname: ForebeatFencingIncomplete}
      - {eval_time: 20m, alertname: ForebeatConfigurationError}
      - {eval_time: 20m, alertname: ForebeatAuditFailed}
      - {eval_time: 20m, alertname: ForebeatAuditStale}
      - {eval_time: 20m, alertname: ForebeatAuditMissing}

  - name: everything goes wrong
    interval: 1m
    input_series:
      - {series: 'forebeat_audit_timestamp_seconds{cluster="shop", instance="a"}', values: 0x30}
      - {series: 'forebeat_audit_timestamp_seconds{cluster="shop", instance="b"}', values: 0 stale}
      - {series: 'forebeat_audit_answered{instance="c"}', values: 0x30}
      - {series: 'forebeat_survives_node_loss{cluster="shop", node="n1"}', values: 0x30}
      - {series: 'forebeat_partition_splits_brain{cluster="shop", node="n1"}', values: 1x30}
      - {series: 'forebeat_healthy{cluster="shop"}', values: 0x30}
      - {series: 'forebeat_fences_every_node{cluster="shop"}', values: 0x30}
      - {series: 'forebeat_findings{cluster="shop", code="tag-cycle", kind="error"}', values: 1x30}
    alert_rule_test:
      - eval_time: 20m
        alertname: ForebeatCannotFailOver
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop, node: n1}
            exp_annotations:
              summary: shop would not survive the loss of n1.
      - eval_time: 20m
        alertname: ForebeatSplitBrainPossible
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop, node: n1}
            exp_annotations:
              summary: Cutting off n1 would split shop's brain.
      - eval_time: 20m
        alertname: ForebeatClusterUnhealthy
        exp_alerts:
          - exp_labels: {severity: critical, cluster: shop}
            exp_annotations:
              summary: shop lacks quorum, a node or a service.
      - eval_time: 20m
        alertname: ForebeatFencingIncomplete
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop}
            exp_annotations:
              summary: shop cannot fence every node.
      - eval_time: 20m
        alertname: ForebeatConfigurationError
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop, code: tag-cycle, kind: error}
            exp_annotations:
              summary: shop has the error tag-cycle.
      - eval_time: 20m
        alertname: ForebeatAuditFailed
        exp_alerts:
          - exp_labels: {severity: warning, instance: c}
            exp_annotations:
              summary: The audit on c has no answer. Its journal says why.
      - eval_time: 20m
        alertname: ForebeatAuditStale
        exp_alerts:
          - exp_labels: {severity: warning, cluster: shop, instance: a}
            exp_annotations:
              summary: shop has not been audited for 15 minutes.
      - eval_time: 20m
        alertname: ForebeatAuditMissing
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations:
              summary: An audit's file, or the node_exporter that serves it, is gone.

  - name: no audit has ever been scraped
    interval: 1m
    alert_rule_test:
      - eval_time: 20m
        alertname: ForebeatAuditMissing
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: An audit's file, or the node_exporter that serves it, is gone.
