# DRBD scores each node by how good its disk is. drbd.conf is not in the CIB, so it is taken to have
# what LINBIT asks for: fencing with the fence-peer handlers, or DRBD's own quorum.
version: 1
agent: ocf:linbit:drbd
release: drbd-utils 9.34.0
only_if: {promotable: true}

parameters:
  drbd_resource:
  adjust_master_score: 0 10 1000 10000
meta:
  notify: false

values:
  unsure_score: ${adjust_master_score | word 1}
  behind_score: ${adjust_master_score | word 2}
  alone_score: ${adjust_master_score | word 3}
  best_score: ${adjust_master_score | word 4}
  client_alone_score: ${alone_score | plus -1}
  client_best_score: ${best_score | plus -1}
  scored_current: {score: {at_least: "${alone_score}", not: "${client_best_score}"}}

  connected: {count: {alive: true}}
  complete: {any: [{connected: {at_least: "${clone_max}"}}, {no_peer: {alive: false}}]}
  source: {alive: true, disk: current}
  primary: {role: promoted, alive: true}
  full_score:
    - {if: {any: [{role: promoted}, {complete: true}]}, then: "${best_score}"}
    - ${alone_score}
  merit:
    - {if: {disk: current}, then: "${full_score}"}
    - {if: {disk: unsure}, then: "${unsure_score}"}
    - {if: {disk: behind, peer: {source: true}}, then: "${behind_score}"}
    - {if: {disk: none, peer: {source: true}}, then: "${full_score | plus -1}"}
  new_score: [{if: {merit: {at_least: 1}}, then: "${merit}"}]

state:
  # An unsure disk is consistent, and cannot tell whether it is the newest.
  disk:
    - {if: {running: true, score: ["${client_alone_score}", "${client_best_score}"]}, then: none}
    - {if: {any: [{role: promoted}, {running: true, scored_current: true}]}, then: current}
    - {if: {running: true, score: {at_least: 1, is: "${unsure_score}"}}, then: unsure}
    - {if: {any: [{running: true}, {peer: {role: promoted}}]}, then: behind}
    - {if: {online: false, cold: false, no_peer: {running: true, scored_current: false}}, then: behind}
    - current
  syncing: false
  # A configuration without a status may be that of a running cluster, and then its constraint counts.
  as_given: {cold: true}

needs:
  - {that: {notify: true}, because: it needs notify=true, fix: notify=true}

doubts:
  - if: {primary: true, not: {score: {at_least: "${client_alone_score}"}}}
    because: it is promoted on ${node} without the score of a disk that is up to date
  - if:
      alive: true
      score:
        not: [null, "${unsure_score}", "${behind_score}", "${alone_score}", "${best_score}",
              "${client_alone_score}", "${client_best_score}"]
    because: adjust_master_score does not have the score that it has on ${node}

rules:
  - {at: start, set: {syncing: true}}
  - {at: [killed, stop, lost], each: {}, set: {as_given: false}}
  - at: start
    if: {disk: current, no_peer: {alive: true}, peer: {disk: [current, unsure]}, clone_max: {at_least: 2}}
    set: {disk: unsure}
  - at: start
    if: {disk: [current, unsure], peer: {alive: true, disk: [current, unsure]}}
    each: {disk: unsure, any: [{self: true}, {alive: true}]}
    set: {disk: current}

  - at: promote
    if: {disk: {not: current}, not: {disk: unsure, score: {at_least: 1}}, no_peer: {source: true}}
    exit: 1
    because: neither its disk nor a connected one is up to date
  - {at: promote, if: {disk: unsure}, set: {disk: current}}
  - {at: promote, each: {alive: false, disk: [current, unsure]}, set: {disk: behind}}
  - {at: killed, if: {disk: current, peer: {primary: true}}, set: {disk: behind}}
  - {at: [killed, stop], set: {score: null}, because: DRBD is down there}

  - {at: rest, if: {primary: true}, each: {alive: false, disk: [current, unsure]}, set: {disk: behind}}
  - at: rest
    if: {disk: [behind, unsure], syncing: true, peer: {source: true}}
    set: {disk: current}
    assume: A disk of ${RSC} that has started catches up before anything else happens.
  - at: rest
    if: {as_given: false, complete: true, disk: current, no_peer: {alive: true, disk: [behind, unsure]}}
    remove_constraint: drbd-fence-by-handler-${drbd_resource}-${clone}

  - at: always
    each: {alive: true, disk: [current, none]}
    set: {score: "${new_score}"}
    because:
      - {if: {disk: none}, then: it is a diskless client}
      - {if: {full_score: "${best_score}"}, then: its disk is up to date}
      - its disk is up to date, but a peer is missing
  - at: always
    each: {alive: true, disk: [behind, unsure]}
    set: {score: "${new_score}"}
    because:
      - {if: {disk: behind}, then: its disk is behind}
      - it cannot tell whether its disk is the newest
    assume: DRBD has fencing or quorum set up for ${RSC}, so a disk that is behind is not promoted alone.
