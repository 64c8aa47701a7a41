# Watches HANA's storage. It tests it only on a primary whose secondary could take over.
version: 1
agent: "ocf:*:SAPHanaFilesystem"
release: SAPHanaSR-angi 1.3.4

parameters:
  SID:
  ON_FAIL_ACTION: fence
permanent:
  site: hana_${SID | lower}_site
properties:
  srr: hana_${SID | lower}_site_srr_${site}
  srHook: hana_${SID | lower}_site_srHook_${site}
  srPoll: hana_${SID | lower}_site_srPoll_${site}

values:
  in_sync: {any: [{srHook: SOK}, {srHook: [null, SWAIT], srPoll: SOK}]}

state:
  broken: false

rules:
  - at: killed
    if: {ON_FAIL_ACTION: {not: ignore}, srr: P, peer: {in_sync: true}}
    set: {broken: true}
    exit: 1
  - {at: stop, if: {broken: true}, exit: 1, because: "the primary's storage has failed"}
  - {at: lost, set: {broken: false}}
