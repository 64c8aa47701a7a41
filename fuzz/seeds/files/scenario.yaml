version: 1
name: node1 dies while node2 is serviced
steps:
  - standby: &serviced node2
    move: db@node3
  - {}
  - node_fail: node1
    op_fail: ["db:promote@node3", "vip:start=6"]
    quorum: true
    wait: 1h30m
  - unstandby: *serviced
