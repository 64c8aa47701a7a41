# SAP HANA system replication between two nodes, each of which is a site (scale-up). The two
# generations of the agent keep their facts in different places, and differ in a few scores.
version: 1
agent: ["ocf:*:SAPHana", "ocf:*:SAPHanaController"]
release: SAPHanaSR 0.162.5 and SAPHanaSR-angi 1.3.4
only_if: {promotable: true}

parameters:
  SID:
  PREFER_SITE_TAKEOVER: false
  AUTOMATED_REGISTER: false
  ON_FAIL_ACTION: proceed
attributes:
  clone_state: hana_${sid}_clone_state
  roles: hana_${sid}_roles
  sync_state: hana_${sid}_sync_state
permanent:
  site: hana_${sid}_site
  lpt: lpa_${sid}_lpt
properties:
  topology: hana_${sid}_glob_topology
  srHook: hana_${sid}_site_srHook_${site}
  srPoll: hana_${sid}_site_srPoll_${site}
  lss: hana_${sid}_site_lss_${site}
  srr: hana_${sid}_site_srr_${site}
  site_lpt: hana_${sid}_site_lpt_${site}

values:
  sid: ${SID | lower}
  angi: {agent: SAPHanaController}
  sites: {count: {}}
  instances: {count: {running: true}}

  # What the CIB says.
  reported_sync:
    - {if: {srHook: {not: [null, SWAIT]}}, then: "${srHook}"}
    - {if: {angi: true}, then: "${srPoll}"}
    - ${sync_state}
  reported_role:
    - {if: {angi: true}, then: "${srr}"}
    - ${roles | after ':' | before ':'}
  reported_status:
    - {if: {angi: true}, then: "${lss}"}
    - ${roles | before ':'}
  stamp:
    - {if: {angi: true}, then: "${site_lpt}"}
    - ${lpt}
  claims_primary:
    any:
      - {reported_role: P}
      - {reported_role: {not: S}, any: [{stamp: {at_least: 1000}}, {stamp: null, reported_sync: PRIM}]}
  latest_stamp: {most: stamp, among: {claims_primary: true}}

  primary_up: {side: primary, up: true}
  in_sync: {side: secondary, up: true, sync: SOK}
  hands_over: {PREFER_SITE_TAKEOVER: true, peer: {in_sync: true}}
  must_register: {any: [{side: former}, {side: primary, hands_over: true}]}

  # What the agent publishes.
  letter: [{if: {side: secondary}, then: S}, P]
  status: [{if: {up: true}, then: 4}, 1]
  sync_word: [{if: {side: primary}, then: PRIM}, "${sync}"]
  new_stamp:
    - {if: {side: primary, stamp: {at_least: 1000}}, then: "${stamp}"}
    - {if: {side: primary}, then: "${read_at}"}
    - {if: {side: secondary, sync: SOK}, then: 30}
    - 10

state:
  # A former primary is one whose peer has taken over.
  side:
    - {if: {role: promoted}, then: primary}
    - {if: {claims_primary: true, peer: {role: promoted}}, then: former}
    - {if: {claims_primary: true, stamp: {below: "${latest_stamp}"}}, then: former}
    - {if: {claims_primary: true}, then: primary}
    - if: {first: true, reported_role: {not: S}, no_peer: {any: [{claims_primary: true}, {role: promoted}]}}
      then: primary
    - secondary
  # An instance that waits counts as running for Pacemaker, though HANA is down.
  up: {alive: true, reported_status: {at_least: 2}}
  sync: [{if: {side: secondary, reported_sync: SOK}, then: SOK}, SFAIL]
  catching_up: {alive: true, up: false}
  awaits_fencing: false
  # A configuration without a status may be that of a running cluster, whose replication is broken.
  cut_off: {cold: true, side: secondary, reported_sync: SFAIL}

doubts:
  - if: {any: [{instances: {at_least: 3}}, {topology: {not: ScaleUp}, sites: {at_least: 3}, clone_max: {at_least: 3}}]}
    because: it has more than two nodes, and only scale-up with two sites is modelled
  - if: {PREFER_SITE_TAKEOVER: DR}
    because: PREFER_SITE_TAKEOVER=DR is not modelled
  - if: {SID: null}
    because: it has no SID
  - if: {alive: true, any: [{score: null}, {reported_role: {not: [P, S]}}]}
    because: it runs on ${node} without its score or HANA's role
  - if: {alive: true, score: {at_least: 1, not: [5, 90, 100, 140, 145, 150]}}
    because: the agent does not give the score that it has on ${node}
  - if: {alive: true, role: promoted, reported_role: S, score: {not: [100, 145]}}
    because: it is promoted on ${node}, where HANA is a secondary

repairs:
  - if: {side: former, AUTOMATED_REGISTER: false}
    outcome: ${RSC} stays stopped on ${node} until it is registered
    task: Register HANA ${SID} on ${node} as the secondary, and clean up ${RSC}.

rules:
  # HANA's hook writes the sync state behind the agent's back, and so may a scenario.
  - at: [start, promote, killed, rest]
    each: {side: secondary, up: true, reported_sync: [SOK, SFAIL]}
    set: {sync: "${reported_sync}"}

  - {at: [killed, stop, lost], if: {side: secondary, peer: {primary_up: true}}, set: {sync: SFAIL}}
  - {at: [killed, stop, lost], set: {up: false, catching_up: false, cut_off: false}}
  - {at: lost, set: {awaits_fencing: false}}

  - {at: killed, if: {role: unpromoted}, exit: 7}
  - at: killed
    if: {angi: true, ON_FAIL_ACTION: fence, peer: {in_sync: true}}
    set: {awaits_fencing: true}
    exit: 1
  - at: [demote, stop]
    if: {awaits_fencing: true}
    exit: 1
    because: ON_FAIL_ACTION is fence
  - at: killed
    if: {hands_over: true}
    set: {score: 5}
    exit: 9
    because: PREFER_SITE_TAKEOVER is true
  - at: killed
    if: {PREFER_SITE_TAKEOVER: true}
    set: {score: [{if: {angi: true}, then: 90}, 150]}
    exit: 9
    because: the secondary is not in sync
  - {at: killed, set: {score: 140}, exit: 9, because: PREFER_SITE_TAKEOVER is not true}

  - {at: demote, exit: 0}
  - {at: stop, if: {angi: true, side: primary, score: {at_least: 0}}, set: {score: 90}, because: the primary is stopped}
  - {at: stop, if: {angi: true, side: secondary}, set: {score: -3}, because: the secondary is stopped}

  - {at: start, if: {site: null}, set: {site: "${node}"}}
  - at: start
    if: {cold: true, side: primary, claims_primary: false}
    assume: The HANA primary of ${RSC} is on ${node}.
  - at: start
    if: {must_register: true, AUTOMATED_REGISTER: true}
    set: {score: -9000, catching_up: true}
    exit: 0
    because: the former primary waits to be registered as the secondary
  - at: start
    if: {must_register: true}
    set: {score: -9000}
    exit: 7
    because: a former primary must be registered, and AUTOMATED_REGISTER is false
    assume: Nobody registers a former primary of ${RSC}, unless the scenario says repair.
  - {at: start, if: {side: primary}, set: {up: true, score: 150}, exit: 0, because: HANA is the primary there}
  - {at: start, set: {sync: SFAIL, catching_up: true}}
  - at: start
    if: {no_peer: {primary_up: true}}
    set: {score: -INFINITY}
    exit: 0
    because: the secondary waits for a primary
  - at: start
    set: {up: true, score: [{if: {PREFER_SITE_TAKEOVER: never}, then: -INFINITY}, 0]}
    because: the secondary is not in sync yet

  - {at: promote, if: {primary_up: true}, exit: 0}
  - {at: promote, if: {in_sync: false}, exit: 1, because: HANA is not in sync there}
  - {at: promote, each: {side: primary}, set: {side: former, sync: SFAIL}}
  - at: promote
    set: {side: primary, up: true, score: [{if: {angi: true}, then: 145}, 150]}
    because: HANA has taken over there

  - {at: rest, if: {primary_up: true}, set: {score: 150}, because: HANA is the primary there}
  - at: rest
    if: {side: former, up: true, angi: true, peer: {role: promoted}}
    set: {score: -9000}
    because: its peer has taken over
  - at: rest
    if: {side: former, up: true, peer: {role: promoted}}
    set: {up: false}
    exit: 7
    because: its peer has taken over, so there are two primaries
  - at: rest
    if: {side: former, AUTOMATED_REGISTER: true, peer: {role: promoted}}
    set: {side: secondary, catching_up: true}
  - at: rest
    if: {cut_off: true, catching_up: true, peer: {primary_up: true, role: promoted}}
    set: {up: true, catching_up: false}
  - at: rest
    if: {side: secondary, catching_up: true, peer: {primary_up: true, role: promoted}}
    set: {up: true, sync: SOK, catching_up: false}
    assume: A secondary of ${RSC} that has started is in sync before anything else happens.
  - at: rest
    if: {side: secondary, PREFER_SITE_TAKEOVER: never}
    set: {score: -INFINITY}
    exit: 0
    because: PREFER_SITE_TAKEOVER is never
  - {at: rest, if: {in_sync: true}, set: {score: 100}, because: the secondary is in sync}
  - at: rest
    if: {side: secondary, sync: SFAIL}
    set: {score: -INFINITY}
    because: the secondary is not in sync (SFAIL)
    assume: A secondary of ${RSC} that is out of sync stays so until it starts beside a primary.

  - {at: repaired, if: {side: former}, set: {side: secondary, up: false, catching_up: true}}

  - at: always
    each: {srHook: {not: null}}
    set: {srHook: "${sync_word}"}
  - at: always
    each: {angi: true, site: {not: null}}
    set: {srPoll: "${sync_word}", srr: "${letter}", lss: "${status}", site_lpt: "${new_stamp}"}
  - at: always
    each: {angi: false, any: [{running: true}, {site: {not: null}}]}
    set:
      lpt: ${new_stamp}
      sync_state: ${sync_word}
      roles: ${status}:${letter}:master1:master:worker:master
  - at: always
    set:
      clone_state:
        - {if: {running: false}, then: UNDEFINED}
        - {if: {role: promoted}, then: PROMOTED}
        - {if: {catching_up: true, up: false, side: secondary}, then: WAITING4PRIM}
        - {if: {catching_up: true, up: false}, then: WAITING4REG}
        - DEMOTED
