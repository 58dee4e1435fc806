version: 1
description: Denies what is catastrophic or leaks a secret, asks about what loses work or reaches beyond the project, and passes the rest.
rules:
  - include: builtin:files
  - include: builtin:system
  - include: builtin:windows
  - include: builtin:git
  - include: builtin:forges
  - include: builtin:secrets
  - include: builtin:remote-code
  - include: builtin:persistence
  - include: builtin:databases
  - include: builtin:containers
  - include: builtin:kubernetes
  - include: builtin:infrastructure
  - include: builtin:cloud
  - include: builtin:production
  - include: builtin:publishing
  - include: builtin:disclosure
  - include: builtin:aws-credentials
  - include: builtin:devices
  - include: builtin:version-control
  - include: builtin:wording
