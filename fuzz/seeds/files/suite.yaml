version: 1
cib: cluster.xml
checks:
  - name: the database fails over
    when: [{node_fail: node1}]
    expect:
      - running: {resource: vip, node: node2}
      - promoted: {resource: db, count: 1}
      - together: [vip, {resource: db, role: promoted}]
      - timeouts_under: 5m
      - settles
