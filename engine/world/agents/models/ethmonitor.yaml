# Watches a network link. Its monitor succeeds even while the link is down.
version: 1
agent: "ocf:*:ethmonitor"
release: resource-agents 4.18.0

parameters:
  interface:
  name: ethmonitor-${interface}
  multiplier: 1
attributes:
  link: ${name}

state:
  down: {link: 0}

doubts:
  - if: {alive: true, link: null}
    because: it runs on ${node}, where ${name} is missing

rules:
  - {at: start, if: {down: true}, set: {link: 0}, exit: 0, because: the link was down before}
  - at: start
    set: {link: "${multiplier}"}
    because: the link is up
    assume: What ${RSC} measures is healthy, unless the CIB shows otherwise.
  - {at: stop, set: {down: {link: 0}, link: null}, because: it is stopped there}
