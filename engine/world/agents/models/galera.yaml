# Galera. Promoted means that the server runs; unpromoted, that it is stopped and has published its
# position. With no server left, the members elect the one that founds the cluster again.
version: 1
agent: "ocf:*:galera"
release: resource-agents 4.18.0
only_if: {promotable: true}

parameters:
  wsrep_cluster_address:
  cluster_host_map:
  two_node_mode: false
attributes:
  last_committed: ${RSC}-last-committed
  safe_to_bootstrap: ${RSC}-safe-to-bootstrap
  bootstrap: ${RSC}-bootstrap

values:
  hosts: ${wsrep_cluster_address | after '//' | before '?'}
  mapped_host: ${cluster_host_map | lookup node}
  host: [{if: {mapped_host: null}, then: "${node}"}, "${mapped_host}"]
  place: ${hosts | index host}
  member: {place: {at_least: 1}}

  serving: {role: promoted, alive: true}
  working: {serving: true, quorate: true}
  servers: {count: {serving: true}}
  casualties: {count: {vanished: true}}

  waiting: {role: unpromoted, alive: true}
  present: {count: {waiting: true, member: true}}
  highest_position: {most: last_committed, among: {running: true}}
  last_of_the_newest: {most: place, among: {waiting: true, behind: false}}
  elected:
    any:
      - {safe: true}
      - {two_node_mode: true, nodes: 2, quorum: true, no_peer: {online: true}}
      - present: {at_least: "${hosts | count}"}
        last_of_the_newest: [null, "${place}"]
        no_peer: {safe: true}

state:
  safe: {safe_to_bootstrap: 1}
  behind:
    role: {not: promoted}
    any: [{peer: {role: promoted}}, {last_committed: {below: "${highest_position}"}}]
  quorate: true
  # Since the cluster was last at rest: it was killed or lost; another server was demoted.
  vanished: false
  accompanied: false

needs:
  - that: {wsrep_cluster_address: {not: null}}
    because: it needs wsrep_cluster_address
    exit: 6
    at: start

doubts:
  - if: {alive: true, member: false}
    because: it runs on ${node}, which is not in wsrep_cluster_address
  - if: {any: [{serving: true, score: {not: 100}}, {alive: true, score: {not: [null, 100]}}]}
    because: the agent does not give the score that it has on ${node}

rules:
  - {at: start, if: {member: false}, exit: 6, because: "${node} is not in wsrep_cluster_address"}
  - {at: start, set: {vanished: false}}
  - at: [start, demote]
    set: {last_committed: [{if: {behind: true}, then: 0}, 1]}
  - {at: start, if: {safe: true}, set: {safe_to_bootstrap: 1}}

  - {at: [killed, lost], if: {role: promoted}, set: {vanished: true, safe: false}}
  - at: [killed, lost]
    if: {casualties: {at_least: "${servers}"}}
    each: {serving: true}
    set: {quorate: false}
  - at: rest
    if: {serving: true, quorate: false}
    exit: 1
    because: half or more of the servers were lost at once, so the rest have no Galera quorum
  - {at: rest, if: {working: true}, each: {}, set: {vanished: false, accompanied: false}}
  - {at: rest, if: {working: true}, each: {serving: false}, set: {behind: true}, exit: 0}

  - at: [start, rest]
    if: {peer: {working: true}}
    set: {score: 100}
    exit: 0
    because: it can join a server that runs
  - at: rest
    if: {elected: true, no_peer: {any: [{role: promoted}, {waiting: true, bootstrap: true}]}}
    set: {score: 100, bootstrap: true}
    because: it is elected to found the cluster
    assume: Servers of ${RSC} that stop together have the same position, and none is safe to bootstrap.
  - at: [start, rest]
    if: {bootstrap: false}
    set: {score: null}
    because: no server runs, and the election needs every member or the one that left last

  - {at: promote, if: {bootstrap: false, no_peer: {working: true}}, exit: 1, because: there is no server to join}
  - at: promote
    if: {no_peer: {working: true}}
    each: {member: true}
    set: {score: 100, safe: false, safe_to_bootstrap: null, vanished: false, accompanied: false}
    because: the cluster has been founded
  - {at: promote, set: {quorate: true, behind: false, accompanied: false, bootstrap: null, last_committed: null}}

  - at: demote
    if: {working: true, accompanied: false, no_peer: {role: promoted}}
    set: {safe: true, safe_to_bootstrap: 1}
  - {at: demote, each: {self: false, serving: true}, set: {accompanied: true}}
  - {at: [demote, stop], set: {score: null}, because: the server is stopped there}
  - {at: demote, exit: 0}
  - {at: stop, set: {last_committed: null, safe_to_bootstrap: null, bootstrap: null}}
