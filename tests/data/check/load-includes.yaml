version: 1
rules:
  - include: missing.yaml
  - include: builtin:defualt
  - include: .demur.yaml
  - include: base.yml
    disable: [force-psuh]
