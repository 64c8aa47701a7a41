# Reports whether the disks have room, as green or red. Its other attributes are not modelled.
version: 1
agent: ocf:pacemaker:SysInfo
release: Pacemaker 3.0.1

attributes:
  health: "#health_disk"

rules:
  - at: start
    if: {health: null}
    set: {health: green}
    because: it finds the node healthy
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
