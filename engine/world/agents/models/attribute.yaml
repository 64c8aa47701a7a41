# Marks the node on which it runs.
version: 1
agent: ocf:pacemaker:attribute
release: Pacemaker 3.0.1

parameters:
  name: opa-${RSC}
  active_value: 1
  inactive_value: 0
attributes:
  mark: ${name}

doubts:
  - if: {alive: true, mark: {not: "${active_value}"}}
    because: it runs on ${node}, where ${name} is not its active_value

rules:
  - {at: start, set: {mark: "${active_value}"}, because: "${RSC} runs there"}
  - {at: stop, set: {mark: "${inactive_value}"}, because: "${RSC} has stopped there"}
