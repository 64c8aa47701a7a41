# PostgreSQL Automatic Failover (PAF). The primary writes every node's score, and scores are permanent.
version: 1
agent: "ocf:*:pgsqlms"
release: PAF 2.3.0
only_if: {promotable: true}

meta:
  notify: false
  promoted-max: ${master-max}
  master-max: 1
permanent:
  score: master-${RSC}

values:
  primary: {role: promoted, alive: true}
  replicating: {role: unpromoted, alive: true, lagging: false}
  place: {rank: {replicating: true}}
  best_standby: {replicating: true, behind: false}

state:
  # The role in which it crashed. A node that is down without history was fenced.
  crashed:
    - {if: {running: true, alive: false}, then: "${role}"}
    - {if: {online: false, probed: false, cold: false, score: 1001}, then: promoted}
  lagging: {running: true, role: unpromoted, score: {below: 0}, peer: {primary: true}}
  # A configuration without a status may be that of a running cluster.
  starts_lagging: {cold: true, score: {below: 0}, peer: {score: 1001}}
  behind: {any: [{score: {below: 0}}, {running: false, peer: {primary: true}}]}
  founder: {first: true, running: false, score: null, no_peer: {any: [{running: true}, {score: {not: null}}]}}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true, exit: 5}
  - {that: {promoted-max: 1}, because: it needs promoted-max=1, fix: promoted-max=1, exit: 5}

doubts:
  - if: {primary: true, not: {score: {at_least: 1}}}
    because: the primary on ${node} lacks the score that the agent gives
  # Standbys count down from 1000 in tens.
  - if: {alive: true, any: [{score: {at_least: 1002}}, {score: {at_least: 2, below: 500}}]}
    because: the agent does not give the score that it has on ${node}

repairs:
  - if: {crashed: promoted, peer: {role: promoted}}
    outcome: ${node} is fenced whenever it returns, until ${RSC} is rebuilt there
    task: Rebuild the PostgreSQL instance of ${RSC} on ${node} as a standby, before Pacemaker starts there.

rules:
  - {at: [killed, lost], if: {crashed: null}, set: {crashed: "${role}"}}
  - {at: [killed, probe], if: {crashed: promoted}, exit: 9, because: PostgreSQL has crashed as the primary}
  - {at: [killed, probe], if: {crashed: unpromoted}, exit: 1, because: PostgreSQL has crashed as a standby}
  - at: [demote, stop]
    if: {crashed: {not: [null, "${planned}"]}}
    exit: 1
    because: PostgreSQL has crashed, and is not being recovered in the same role
    assume: Nobody rebuilds a crashed instance of ${RSC}, unless the scenario says repair.
  - {at: [demote, stop], set: {crashed: null}, exit: 0}

  - {at: start, set: {lagging: "${starts_lagging}", starts_lagging: false, crashed: null}}
  - at: start
    if: {founder: true, no_peer: {score: {at_least: 0}}, not: {score: {at_least: 0}}}
    set: {score: 1}
    because: it was last shut down as the primary
    assume: The PostgreSQL primary of ${RSC} is on ${node}.

  - at: promote
    if: {behind: true, peer: {best_standby: true}}
    each: {best_standby: true}
    set: {score: 1000}
    because: it has more data than the standby that was to be promoted
  - at: promote
    if: {behind: true, peer: {best_standby: true}}
    set: {score: 1}
    exit: 1
    because: another standby has more data
  - at: promote
    if: {behind: true}
    assume: ${RSC} on ${node} was away while a primary worked. It is promoted without those writes.
  - at: promote
    if: {peer: {best_standby: true}}
    assume: The standbys of ${RSC} that replicate have the same data.
  - {at: promote, set: {behind: false, lagging: false}}
  - {at: promote, each: {}, set: {founder: false}}

  - {at: rest, if: {primary: false}, exit: 0}
  - {at: rest, set: {score: 1001}, because: it is the primary}
  - at: rest
    each: {replicating: true, behind: true}
    set: {behind: false}
    assume: A standby of ${RSC} that has started catches up before anything else happens.
  - at: rest
    each: {replicating: true}
    set: {score: "${place | times -10 | plus 1000}"}
    because: it replicates from the primary
  - at: rest
    each: {lagging: true, alive: true}
    assume: A standby of ${RSC} that lags stays behind until it is restarted.
  - {at: rest, each: {alive: false}, set: {behind: true}}
  - at: rest
    each: {alive: false, online: true}
    set: {score: -1000}
    because: it does not replicate from the primary

  - at: repaired
    if: {crashed: {not: null}}
    set: {crashed: null, score: [{if: {peer: {role: promoted}}, then: -1000}, "${score}"]}
    because: it was rebuilt as a standby
