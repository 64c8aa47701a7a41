# Db2 with HADR. Only a standby in peer state may take over.
version: 1
agent: "ocf:*:db2"
release: resource-agents 4.18.0
only_if: {promotable: true}

state:
  primary:
    any:
      - {role: promoted}
      - {score: 10000, no_peer: {role: promoted}}
      - first: true
        running: false
        no_peer: {any: [{running: true}, {score: 10000}]}
  in_peer_state: {primary: false, score: 8000}
  catching_up: false

doubts:
  - if: {alive: true, any: [{role: promoted, score: {not: [8000, 10000]}}, {score: {at_least: 0, not: [8000, 10000]}}]}
    because: it runs on ${node} without the score that the agent gives

rules:
  - {at: start, set: {catching_up: true}}
  - {at: start, if: {cold: true, primary: true}, assume: "The HADR primary of ${RSC} is on ${node}."}
  - {at: [killed, stop, lost], set: {in_peer_state: false}}
  - {at: stop, set: {score: null}, because: it is stopped}
  - {at: promote, if: {primary: false, in_peer_state: false}, exit: 1, because: the standby was not in peer state}
  - {at: promote, each: {self: false}, set: {primary: false, in_peer_state: false, catching_up: true}}
  - {at: promote, set: {primary: true, in_peer_state: false}}
  - {at: rest, if: {primary: true}, set: {score: 10000}, exit: 0, because: it is the HADR primary}
  - at: rest
    if: {catching_up: true, peer: {primary: true, alive: true}}
    set: {in_peer_state: true, catching_up: false}
    assume: A standby of ${RSC} that has started reaches peer state before anything else happens.
  - {at: rest, if: {in_peer_state: true}, set: {score: 8000}, exit: 0, because: the standby is in peer state}
  - {at: rest, set: {score: null}, because: the standby is not in peer state}
