# Near the line of some lint, and on the right side of it.
version: 1
rules:
  - { id: one-secret, verdict: pass, read: .env.test }
  - { id: own-branches, verdict: pass, run: git push, when: { branch: "me/*" } }
  - { id: for-now, verdict: pass, run: make deploy, expires: 2999-01-01 }
  - { id: deploys, verdict: deny, run: make deploy, instead: ask a person to run make deploy }
  - { id: on-trial, verdict: ask, run: docker, trial: true }
  - { id: narrow, verdict: deny, run: docker push }
  - { id: wide, verdict: ask, run: docker }
  - { id: bounded, verdict: deny, run: pytest, unless: { run: timeout }, instead: timeout 60 pytest }
  - { id: scripts, verdict: ask, run: ["npm run db:*", "rake db:*"] }
  # demur: ignore[included-instead]
  - { id: no-stash, verdict: deny, run: git stash }
  - { id: folders, verdict: ask, run: [mkdir build, "* ** *prod*"] }
  - { id: no-cat, verdict: warn, run: cat }
  - { id: verbs, verdict: ask, run: curl -X DELETE api.example.com }
  - { id: trailers, verdict: deny, run: { regex: "^git .*Signed-off-by" }, examples: { match: 'git commit -m "Signed-off-by: x"' } }
  - { id: system, verdict: ask, write: [/etc/hosts, /data, /mnt/share] }
  - { id: tools, verdict: ask, tool: [WebSearch, TaskStop, FutureTool, "mcp__*", mcp__a__b] }
  - { id: background, verdict: warn, tool: Bash, when: { input: { run_in_background: true } } }
  - { id: override, verdict: deny, run: ansible, unless: { assigned: { REVIEWED: "1" } } }
  # demur: ignore[dodged]
  - { id: silenced-above, verdict: warn, run: less CHANGELOG.md }
  - id: silenced-within
    verdict: deny
    read: /dist # demur: ignore[never-matches, dodged]
  - include: builtin:default
