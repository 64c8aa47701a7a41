# Redis. It knows nothing of who has the newest data: only which node was promoted last.
version: 1
agent: "ocf:*:redis"
release: resource-agents 4.18.0
only_if: {promotable: true}

parameters:
  wait_last_known_master: false
meta:
  notify: false
properties:
  last_promoted: ${RSC}_REPL_INFO

values:
  named: {last_promoted: "${node}"}
  waits:
    wait_last_known_master: true
    last_promoted: {not: [null, "${node}"]}
    role: {not: promoted}
    no_peer: {role: promoted}
  without_clients: {any: [{wait_last_known_master: true}, {score: [1, 1000]}]}

state:
  # The agent adds the count of clients, of which it is the only one, unless the scores show that it does not.
  clients: [{if: {any: [{without_clients: true}, {peer: {without_clients: true}}]}, then: 0}, 1]
  behind: {running: false, peer: {role: promoted}}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {alive: true, role: promoted, last_promoted: null}
    because: it is promoted, and the property ${RSC}_REPL_INFO is missing
  - if: {alive: true, waits: false, not: {score: {at_least: 1}}}
    because: it runs on ${node} without a score that the agent gives

rules:
  - {at: rest, if: {role: promoted}, each: {}, set: {behind: {alive: false}}}
  - {at: rest, if: {score: {not: null}}, exit: 0}
  - at: [start, rest]
    if: {waits: true}
    set: {score: null}
    exit: 0
    because: wait_last_known_master is true, and ${last_promoted} was promoted last
  - at: [start, rest]
    if: {named: true}
    set: {score: "${clients | plus 1000}"}
    exit: 0
    because: it started as the node that was promoted last
  - {at: rest, if: {wait_last_known_master: false}, set: {score: 101}, exit: 0, because: of its replica priority}
  - {at: [start, rest], set: {score: "${clients | plus 1}"}, because: it started as a replica}

  - at: killed
    if: {role: promoted}
    assume: The primary of ${RSC} restarts from its last snapshot, and the replicas follow it. Later writes are lost.
  - at: promote
    if: {behind: true}
    assume: ${RSC} on ${node} was away while a primary worked. It is promoted without those writes.
  - {at: promote, if: {alive: true}, set: {last_promoted: "${node}", behind: false}}
  - {at: stop, set: {score: null}, because: it is stopped}
