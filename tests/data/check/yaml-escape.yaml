version: 1
rules:
  - id: a
    verdict: deny
    run: { regex: "a\.b" }
