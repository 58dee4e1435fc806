# demur: ignore[no-default]
version: 1
rules:
  - { id: trust-git, verdict: pass, run: git }
  - { id: read-anything, verdict: pass, read: ./ }
  - { id: old, verdict: pass, delete: /opt/old, expires: 2020-01-31 }
  - { id: in-ci, verdict: deny, run: npm publish, unless: { env: { CI: "true" } } }
  - include: base.yml
  - { id: too-late, verdict: pass, delete: /opt/cache }
