# Any promotable agent without a model of its own. Its scores stay as the CIB has them.
version: 1
agent: "*"
only_if: {promotable: true}

values:
  scored: {online: true, score: {at_least: 1}}
  # The lowest, so that a newcomer unseats nobody.
  lowest: {least: score, among: {scored: true}}

state:
  # An agent that leaves its running instances without a score would give a new one none either.
  gives_scores:
    any: [{scored: true}, {peer: {scored: true}}, {running: false, no_peer: {running: true}}]

rules:
  - at: start
    if: {score: null, any: [{gives_scores: true}, {peer: {scored: true}}]}
    set:
      score:
        - {if: {any: [{lowest: null}, {peer: {scored: true, given: true}}]}, then: 1}
        - ${lowest}
    assume: A new instance of ${RSC} gets the lowest promotion score of the others, or 1 if all are new.
    code: promotion-scores-assumed
