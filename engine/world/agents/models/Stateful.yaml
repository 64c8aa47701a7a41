# Pacemaker's own promotable test agent.
version: 1
agent: ocf:pacemaker:Stateful
release: Pacemaker 3.0.1
only_if: {promotable: true}

doubts:
  - if: {any: [{alive: true, role: promoted, score: {not: 10}}, {alive: true, role: unpromoted, score: {not: 5}}]}
    because: the agent does not give the score that it has on ${node}
  - if: {running: false, online: true, score: {not: null}}
    because: it has a score on ${node}, where it is stopped

rules:
  - {at: [promote, demote], if: {alive: false}, exit: 7}
  - {at: [start, demote], set: {score: 5}, because: it is unpromoted}
  - {at: promote, set: {score: 10}, because: it is promoted}
  - {at: stop, set: {score: null}, because: it is stopped}
