# Reports how idle the processors are, as green, yellow or red.
version: 1
agent: ocf:pacemaker:HealthCPU
release: Pacemaker 3.0.1

attributes:
  health: "#health-cpu"

rules:
  - at: start
    if: {health: null}
    set: {health: green}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
