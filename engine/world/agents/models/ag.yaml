# A SQL Server availability group. A promotion needs a majority of the replicas that vote.
version: 1
agent: ocf:mssql:ag
release: mssql-server-ha of September 2023
only_if: {promotable: true}

meta:
  notify: false

values:
  known: {any: [{running: true}, {score: {not: null}}]}
  known_replicas: {count: {known: true}}
  place_among_unknown: {rank: {known: false}}
  place: ${known_replicas | plus place_among_unknown}
  replica: {any: [{known: true}, {place: {below: "${clone_max}"}}]}
  barred_replicas: {count: {score: -INFINITY}}
  replicas: {count: {replica: true}}

  voter: {kind: [synchronous, configuration-only]}
  voters: {count: {voter: true}}
  votes: {count: {voter: true, alive: true}}

state:
  kind:
    - {if: {replica: false}, then: null}
    - {if: {score: {not: -INFINITY}}, then: synchronous}
    - {if: {barred_replicas: 1, replicas: 3}, then: configuration-only}
    - asynchronous

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {alive: true, score: {not: [-INFINITY, 10, 20]}}
    because: the agent does not give the score that it has on ${node}

rules:
  - {at: start, if: {kind: null}, set: {kind: synchronous}}
  - at: start
    if: {cold: true}
    assume: Every replica of ${RSC} is synchronous.
  - at: killed
    assume: systemd starts SQL Server for ${RSC} again, since the agent does not.
  - {at: rest, if: {role: promoted}, set: {score: 20}, exit: 0, because: it is the primary}
  - {at: [start, rest], if: {kind: synchronous}, set: {score: 10}, because: it is a synchronous replica}
  - at: [start, rest]
    if: {kind: {not: synchronous}}
    set: {score: -INFINITY}
    because: it is not a synchronous replica
  - at: promote
    each: {kind: [asynchronous, configuration-only]}
    assume: The replica of ${RSC} on ${node} is ${kind}.
  - at: promote
    if: {voters: {at_least: "${votes | times 2}"}}
    exit: 1
    because: only ${votes} of the ${voters} replicas that vote can be reached
  - at: promote
    set: {score: 20}
    because: it is the primary
    assume: The synchronous replicas of ${RSC} that run are level.
