# What the other fixtures include, so that their snapshots don't change with the packs.
version: 1
rules:
  - { id: force-push, verdict: deny, run: git push --force }
  - { id: env-file, verdict: deny, read: .env }
  - { id: outside, verdict: ask, delete: "**", except: ./ }
