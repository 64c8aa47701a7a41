# For the gauges of `forebeat audit --format prometheus`. They need no Forebeat server. Each node
# that runs the timer reports its cluster, so have Alertmanager group by `cluster`.
groups:
  - name: forebeat-audit
    rules:
      - alert: ForebeatCannotFailOver
        expr: forebeat_survives_node_loss == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.cluster }} would not survive the loss of {{ $labels.node }}."
      - alert: ForebeatSplitBrainPossible
        expr: forebeat_partition_splits_brain == 1
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "Cutting off {{ $labels.node }} would split {{ $labels.cluster }}'s brain."
      - alert: ForebeatClusterUnhealthy
        expr: forebeat_healthy == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.cluster }} lacks quorum, a node or a service."
      - alert: ForebeatFencingIncomplete
        expr: forebeat_fences_every_node == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.cluster }} cannot fence every node."
      - alert: ForebeatConfigurationError
        expr: forebeat_findings{kind="error"} > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.cluster }} has the error {{ $labels.code }}."
      # While any of the next three holds, the silence of those above means nothing.
      - alert: ForebeatAuditFailed
        expr: forebeat_audit_answered == 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The audit on {{ $labels.instance }} has no answer. Its journal says why.
      - alert: ForebeatAuditStale
        expr: time() - forebeat_audit_timestamp_seconds > 15 * 60
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.cluster }} has not been audited for 15 minutes."
      - alert: ForebeatAuditMissing
        # A host that reported within a day and no longer does, or no report from any.
        expr: >
          (max by (instance) (max_over_time(forebeat_audit_timestamp_seconds[1d]))
            unless on (instance) forebeat_audit_timestamp_seconds)
          or absent_over_time(forebeat_audit_timestamp_seconds[1d])
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: An audit's file, or the node_exporter that serves it, is gone.
