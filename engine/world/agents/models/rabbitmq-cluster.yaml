# Publishes the broker's name, by which the others join it. The first to start founds the cluster.
version: 1
agent: "ocf:*:rabbitmq-cluster"
release: resource-agents 4.18.0

attributes:
  broker: rmq-node-attr-${RSC}
permanent:
  last_known: rmq-node-attr-last-known-${RSC}

rules:
  - {at: start, if: {last_known: null}, set: {last_known: "rabbit@${node | before '.'}"}}
  - {at: start, set: {broker: "${last_known}"}, because: the broker runs there}
  - {at: stop, set: {broker: null}, because: the broker is stopped there}
