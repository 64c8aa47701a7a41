# MySQL with replication.
version: 1
agent: "ocf:*:mysql"
release: resource-agents 4.18.0
only_if: {promotable: true}

parameters:
  max_slave_lag: 3600
  reader_attribute: readable
meta:
  notify: false
attributes:
  readable: ${reader_attribute}

values:
  primary_score: ${max_slave_lag | plus 1}
  primary: {role: promoted, alive: true}

state:
  lagging: {alive: true, readable: 0, peer: {primary: true}}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {any: [{primary: true, score: {not: "${primary_score}"}}, {alive: true, score: null}]}
    because: it runs on ${node} without the score that the agent gives

rules:
  - {at: [promote, demote], if: {alive: false}, exit: 7}
  - {at: [start, demote], set: {score: 1}, because: it is a replica}
  - {at: promote, set: {score: "${primary_score}", readable: 1}, because: it is the primary}
  - {at: [killed, stop], set: {score: null}, because: the server is down there}
  - {at: [start, stop], set: {readable: 0, lagging: false}, because: it does not replicate}
  - at: rest
    if: {role: unpromoted, lagging: false, peer: {primary: true}}
    set: {readable: 1}
    because: it is within max_slave_lag of the primary
    assume: A replica of ${RSC} that has started catches up before anything else happens.
