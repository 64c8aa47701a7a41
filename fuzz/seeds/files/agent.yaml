version: 1
agent: [ocf:*:db, lsb:db]
only_if: {promotable: true}
parameters: {hosts: "a,b"}
permanent: {score: "master-${RSC | lower}"}
values:
  place: {rank: {alive: true, no_peer: {role: promoted}}}
  best: [{if: {place: {below: 1}}, then: "${hosts | index node | times 10}"}, {most: score}]
state: {locked: {any: [{role: promoted}, {not: {first: true}}]}}
needs: [{that: {fencing: true}, because: it needs fencing, exit: 6, at: start}]
doubts: [{if: {score: {not: [null, 10]}}, because: odd}]
repairs: [{if: {locked: true}, outcome: locked, task: Unlock it.}]
rules:
  - {at: [start, rest], each: {self: false}, set: {score: "${best}"}, exit: 1, assume: "${RSC} is well."}
