# Reports whether storage answers, as green or red.
version: 1
agent: "ocf:*:storage-mon"
release: resource-agents 4.18.0

attributes:
  health: "#health-${RSC}"

rules:
  - at: start
    if: {health: null}
    set: {health: green}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
