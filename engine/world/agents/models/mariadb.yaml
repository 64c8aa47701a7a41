# MariaDB with replication. Only the most advanced server gets a score.
version: 1
agent: "ocf:*:mariadb"
release: resource-agents 4.18.0
only_if: {promotable: true}

meta:
  notify: false

values:
  primary: {role: promoted, alive: true}
  present: {count: {alive: true}}
  required: [{if: {founded: true}, then: "${clone_max | plus -1}"}, "${clone_max}"]

state:
  founded: {cold: false}
  behind: {running: false, peer: {role: promoted}}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {any: [{primary: true, score: null}, {alive: true, score: {not: [null, 100]}}]}
    because: it runs on ${node} without the score that the agent gives

rules:
  - {at: [demote, stop], set: {score: null}, because: it is no longer the primary}
  - {at: promote, each: {}, set: {founded: true}}
  - {at: rest, if: {primary: true}, each: {}, set: {behind: {alive: false}}}
  - at: rest
    if:
      score: null
      no_peer: {online: true, score: {not: null}}
      present: {at_least: "${required}"}
      any: [{behind: false}, {no_peer: {alive: true, behind: false}}]
    set: {score: 100}
    because: no server is more advanced
    assume: Of the servers of ${RSC} that have replicated, the first is the most advanced.
