version: 1
rules:
  - id: a
    run: [a, b
    verdict: deny
