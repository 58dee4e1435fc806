version: 1
rules:
  - id: a
    verdict: deny
    run: “npm publish”
