# Which of a coding agent's tool calls demur objects to. The first rule that matches decides.
#   demur check               lint this file and run its examples
#   demur explain 'git push'  see how a command is judged
#   demur replay              see what the rules would have done to past calls
version: 1
rules:
  # Your own rules go above the include. For example:
  #
  # - id: releases-from-ci
  #   verdict: deny             # deny, ask, warn or pass
  #   run: npm publish          # or tool, read, write, delete, fetch
  #   reason: Releases go out from CI.
  #   instead: npm pack
  #   trial: true               # record matches without enforcing them

  # Denies what is catastrophic or leaks a secret, and asks before work is lost.
  - include: builtin:default
