# The distributed lock manager, which cannot recover from a lost node without fencing.
version: 1
agent: ocf:pacemaker:controld
release: Pacemaker 3.0.1

parameters:
  allow_stonith_disabled: false

needs:
  - that: {any: [{fencing: true}, {allow_stonith_disabled: true}]}
    because: it needs fencing, unless allow_stonith_disabled is set
    exit: 6
    at: start
