version: 1
rules:
  - { id: publish, verdict: deny, run: npm publish } # demur: ignore[shadow]
