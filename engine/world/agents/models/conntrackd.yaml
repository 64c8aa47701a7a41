# The daemon that copies a firewall's connection table. A stop leaves the score behind.
version: 1
agent: "ocf:*:conntrackd"
release: resource-agents 4.18.0
only_if: {promotable: true}

doubts:
  - if: {alive: true, score: {not: [100, 1000]}}
    because: the agent does not give the score that it has on ${node}

rules:
  - {at: [promote, demote], if: {alive: false}, exit: 7}
  - {at: [start, demote], set: {score: 100}, because: it is unpromoted}
  - {at: promote, set: {score: 1000}, because: it is promoted}
