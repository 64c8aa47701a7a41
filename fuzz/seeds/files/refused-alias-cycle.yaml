version: 1
steps: &loop [*loop]
