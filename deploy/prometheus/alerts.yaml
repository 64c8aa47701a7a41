# These rules hold whatever the job that scrapes the servers is called.
groups:
  - name: forebeat
    rules:
      - alert: ForebeatDown
        # A server's series go stale at its first failed scrape.
        expr: absent(forebeat_build_info)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No Forebeat server answers.
      - alert: ForebeatInternalErrors
        # The second half catches the first such error, with which the series begins.
        expr: >
          sum by (instance) (
            increase(forebeat_requests_total{status="INTERNAL"}[10m]) > 0
            or forebeat_requests_total{status="INTERNAL"}
              unless forebeat_requests_total{status="INTERNAL"} offset 10m
          )
        labels:
          severity: warning
        annotations:
          summary: Forebeat failed because of a fault of its own. Its log has the request ids.
      - alert: ForebeatOverloaded
        expr: >
          sum(rate(forebeat_refusals_total{reason=~"queue-full|buffers-full|too-many-connections"}[5m]))
            / sum(rate(forebeat_requests_total[5m])) > 0.01
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Forebeat turns away more than 1% of requests. Add replicas.
      - alert: ForebeatSlow
        expr: >
          histogram_quantile(0.95, sum by (le) (
            rate(forebeat_request_duration_seconds_bucket{method=~"Schedule|Plan|Explain"}[5m]))) > 5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: One interactive request in twenty takes more than 5 seconds.
