# Reports how long the processors wait for I/O, as green, yellow or red.
version: 1
agent: ocf:pacemaker:HealthIOWait
release: Pacemaker 3.0.1

attributes:
  health: "#health-iowait"

rules:
  - at: start
    if: {health: null}
    set: {health: green}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
