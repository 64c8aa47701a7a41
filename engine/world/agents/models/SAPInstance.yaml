# SAP's central services (ASCS) and their enqueue replication server (ERS). They are two resources,
# or in the older form one promotable clone, whose promoted role is the ASCS.
version: 1
agent: "ocf:*:SAPInstance"
release: resource-agents 4.18.0
only_if: {any: [{promotable: false}, {ERS_InstanceName: {not: null}}]}

parameters:
  InstanceName:
  ERS_InstanceName:
  IS_ERS: false
meta:
  migration-threshold:
attributes:
  runs_ers: runs_ers_${SID}
shared:
  locks_taken: sap-locks-taken-${SID}

values:
  SID: ${InstanceName | before '_'}
  instance: ${InstanceName | after '_' | before 'SCS'}
  # The first enqueue server must restart beside the ERS, so it is not allowed a second failure.
  ensa1_ascs: {promotable: false, IS_ERS: false, instance: [null, A], migration-threshold: 1}

doubts:
  - if: {IS_ERS: true, alive: true, runs_ers: {not: 1}}
    because: it runs on ${node}, where runs_ers_${SID} is not 1
  - if: {promotable: true, alive: true, score: {not: [10, 50, 100, INFINITY]}}
    because: the agent does not give the score that it has on ${node}

rules:
  - {at: start, if: {IS_ERS: true}, set: {runs_ers: 1, locks_taken: null}, because: the ERS runs there}
  - {at: stop, if: {IS_ERS: true}, set: {runs_ers: 0, locks_taken: null}, because: the ERS has stopped there}
  - {at: start, if: {ensa1_ascs: true, runs_ers: 1}, set: {locks_taken: true}}
  - at: rest
    if: {IS_ERS: true, locks_taken: true}
    exit: 7
    because: an ERS ends itself once the ASCS has taken its lock table (ENSA1)

  # The rest is for the older form.
  - {at: [start, stop, rest], if: {promotable: false}, exit: 0}
  - {at: start, set: {score: 50}, because: it has just started}
  - {at: rest, set: {score: 100}, because: it runs well}
  - {at: killed, if: {role: promoted}, set: {score: 10}, exit: 9, because: the ASCS has failed there}
  - {at: stop, set: {score: 0}, because: it is stopped}
  - at: demote
    each: {self: false, alive: true}
    set: {score: INFINITY}
    exit: 0
    because: the ASCS must follow the copy of its lock table
  - {at: promote, each: {alive: true}, set: {score: 100}, because: the ASCS runs again}
