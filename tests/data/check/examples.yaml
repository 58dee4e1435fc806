# demur: ignore[no-default]
version: 1
rules:
  - { id: drafts, verdict: warn, run: gh release create --draft }
  - id: releases
    verdict: deny
    run: gh release
    instead: gh release list
    examples:
      match: [gh release create v1 --draft, gh repo view]
      miss: [gh release view]
  - id: pushes
    verdict: ask
    run: git push
    examples: { match: git push --force }
  - id: on-main
    verdict: warn
    run: git commit
    when: { branch: main }
    examples: { match: git commit }
  - id: cache
    verdict: pass
    run: rm -r /opt/cache
    examples: { match: rm -r /opt/cache }
  - id: dumps
    verdict: deny
    read: "*.dump"
    examples:
      match: [prod.dump, { tool: Read, input: { file: prod.dump } }]
  - include: base.yml
