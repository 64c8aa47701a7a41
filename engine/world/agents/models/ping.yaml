# Counts the hosts that answer a ping.
version: 1
agent: ocf:pacemaker:ping
release: Pacemaker 3.0.1

parameters:
  name: pingd
  host_list:
  multiplier: 1
  failure_score:
attributes:
  connectivity: ${name}

values:
  full: ${host_list | count | times multiplier}
  unusual: [{if: {running: true, connectivity: {not: "${full}"}}, then: "${connectivity}"}]
  # One node that misses a host may itself be at fault.
  missing: {count: {reduced: {not: null}}}

state:
  # What a node that misses some hosts had. A restart does not bring them back.
  reduced: ${unusual}
  measured: {running: true, connectivity: {not: null}}

doubts:
  - if: {alive: true, connectivity: null}
    because: it runs on ${node}, where ${name} is missing

rules:
  - at: start
    if: {reduced: {not: null}}
    set: {connectivity: "${reduced}"}
    exit: 0
    because: some hosts did not answer before
  - at: start
    if: {measured: false, missing: {at_least: 2}, no_peer: {measured: true, reduced: null}}
    set: {connectivity: {most: reduced, among: {reduced: {not: null}}}}
    exit: 0
    because: some hosts answer no other node either
    assume: The hosts that answer the pings of ${RSC} on no node do not answer on one that joins.
    code: ping-fails
  - at: start
    set: {connectivity: "${full}"}
    because: every host answers
    assume: Every host answers the pings of ${RSC}.
    code: ping-succeeds
  - {at: [rest, stop], if: {running: true}, set: {reduced: "${unusual}", measured: true}}
  - at: rest
    if: {connectivity: {below: "${failure_score}"}}
    exit: 1
    because: ${name} is below failure_score
  - {at: stop, set: {connectivity: null}, because: it is stopped there}
