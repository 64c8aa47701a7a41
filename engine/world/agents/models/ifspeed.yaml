# Publishes a number that grows with a link's speed.
version: 1
agent: ocf:pacemaker:ifspeed
release: Pacemaker 3.0.1

parameters:
  name: ifspeed
attributes:
  speed: ${name}

values:
  usual: {most: known_speed, among: {}}

state:
  known_speed: ${speed}

doubts:
  - if: {alive: true, speed: null}
    because: it runs on ${node}, where ${name} is missing

rules:
  - at: start
    set:
      speed: [{if: {known_speed: {not: null}}, then: "${known_speed}"}, {if: {usual: null}, then: 10}, "${usual}"]
    because: the link is up
    assume: A link that ${RSC} has not measured is as fast as the others, or counts 10 if none is known.
  - {at: stop, set: {speed: null}, because: it is stopped there}
