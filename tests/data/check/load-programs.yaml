version: 1
programs:
  acme:
    does:
      - { code: all, matching: '^!.+' }
      - { read: all, matching: '(a' }
      - { write: all, matching: '(\p{Greek})' }
rules:
  - include: builtin:default
