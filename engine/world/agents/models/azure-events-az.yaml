# Reports 0, or -1000000 before Azure services the host.
version: 1
agent: "ocf:*:azure-events-az"
release: resource-agents 4.18.0

attributes:
  health: "#health-azure"

rules:
  - at: start
    if: {health: null}
    set: {health: 0}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
