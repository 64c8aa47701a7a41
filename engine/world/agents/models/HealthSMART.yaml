# Reports what the disks say of themselves, as green, yellow or red.
version: 1
agent: ocf:pacemaker:HealthSMART
release: Pacemaker 3.0.1

attributes:
  health: "#health-smart"

rules:
  - at: start
    if: {health: null}
    set: {health: green}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
  - {at: stop, set: {health: null}, because: it is stopped there}
