# PostgreSQL with streaming replication. A lock file on the primary's disk keeps it from coming back
# after another node may have taken over.
version: 1
agent: "ocf:*:pgsql"
release: resource-agents 4.18.0
only_if: {promotable: true, rep_mode: [sync, async]}

parameters:
  rep_mode: none
  node_list:
meta:
  notify: false
attributes:
  status: ${RSC}-status
permanent:
  data_status: ${RSC}-data-status

values:
  listed_nodes: ${node_list | count}
  place_in_list: ${node_list | index node}
  other_node: {self: false, any: [{node_list: null}, {place_in_list: {at_least: 1}}]}
  primary: {role: promoted, alive: true}
  standby: {role: unpromoted, alive: true, halted: false}
  streaming: {standby: true, stuck: false}
  synchronous: {streaming: true, data_status: STREAMING|SYNC}
  place: {rank: {streaming: true}}
  candidate:
    standby: true
    any: [{data_status: [null, LATEST, STREAMING|SYNC]}, {rep_mode: async, data_status: STREAMING|ASYNC}]

state:
  locked: {any: [{role: promoted}, {data_status: LATEST, cold: false}]}
  # A demote stops PostgreSQL, though the instance counts as running.
  halted: false
  # A standby that the CIB shows as cut off from a working primary.
  stuck: {standby: true, data_status: DISCONNECT, peer: {primary: true}}
  # Or a configuration without a status does, which may be that of a running cluster.
  starts_stuck: {cold: true, data_status: DISCONNECT, peer: {data_status: LATEST}}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {primary: true, not: {score: 1000, data_status: LATEST}}
    because: the primary on ${node} lacks the score 1000 or the status LATEST
  - if: {alive: true, score: {not: [-INFINITY, 100, 1000]}}
    because: the agent does not give the score that it has on ${node}
  - if: {alive: true, score: 100, data_status: {not: [STREAMING|SYNC, STREAMING|ASYNC]}}
    because: the standby on ${node} has a score but is not streaming

repairs:
  - if: {locked: true, any: [{running: false}, {halted: true}]}
    outcome: ${RSC} cannot start on ${node} until its lock file is removed
    task: Make sure that the data of ${RSC} on ${node} is sound, remove PGSQL.lock there, and clean up ${RSC}.

rules:
  - {at: start, set: {score: -INFINITY, halted: false}, because: it has only just started}
  - {at: start, set: {stuck: "${starts_stuck}", starts_stuck: false}}
  - at: start
    if: {locked: true}
    exit: 1
    because: the lock file of a former primary is still there
    assume: Nobody removes a lock file of ${RSC}, unless the scenario says repair.
  - {at: start, set: {status: "HS:alone"}}

  - at: promote
    set: {locked: true, halted: false, stuck: false, data_status: LATEST, status: PRI, score: 1000}
    because: it is the primary
  - at: promote
    each: {other_node: true}
    set: {data_status: DISCONNECT, score: -INFINITY}
    because: it does not replicate from the new primary

  - {at: demote, if: {alive: true, no_peer: {role: unpromoted}}, set: {locked: false}}
  - at: [demote, stop]
    set: {score: -INFINITY, status: STOP, halted: true}
    exit: 0
    because: PostgreSQL is stopped there

  - {at: rest, if: {halted: true}, exit: 7, because: the demote has stopped PostgreSQL}
  - at: rest
    if: {primary: true}
    each: {other_node: true, streaming: false}
    set: {data_status: DISCONNECT, score: -INFINITY}
    because: it does not replicate from the primary
  - at: rest
    if: {primary: true, rep_mode: sync, no_peer: {synchronous: true}}
    each: {other_node: true, streaming: true, place: 0}
    set: {data_status: STREAMING|SYNC}
    assume: A standby of ${RSC} that has started catches up before anything else happens.
  - at: rest
    if: {primary: true, rep_mode: sync}
    each: {synchronous: true}
    set: {status: "HS:sync", score: 100}
    because: it is the synchronous standby
  - at: rest
    if: {primary: true, rep_mode: async, listed_nodes: 2}
    each: {other_node: true, streaming: true}
    set: {data_status: STREAMING|ASYNC, status: "HS:async", score: 100}
    exit: 0
    because: it is the only standby
    assume: The asynchronous standby of ${RSC} has caught up. What it has not received is lost in a failover.
  - at: rest
    if: {primary: true}
    each: {other_node: true, streaming: true, any: [{synchronous: false}, {rep_mode: async}]}
    set: {data_status: STREAMING|ASYNC, status: "HS:async", score: -INFINITY}
    exit: 0
    because: it replicates asynchronously

  - at: rest
    if:
      candidate: true
      no_peer: {any: [{role: promoted}, {alive: true, score: 1000}]}
      any: [{data_status: LATEST}, {no_peer: {candidate: true, data_status: LATEST}}]
    set: {score: 1000}
    because: there is no primary, and no candidate has more data
    assume: Of the candidates of ${RSC} that have the same status, the first has the most data.

  - {at: repaired, set: {locked: false}}
