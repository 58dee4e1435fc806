# demur: ignore[no-default]
version: 1
rules:
  - id: tools
    verdict: deny
    tool:
      - bash
      - Task
      - mcp__github
      - mcp__db__.*
      - Edit|Write
      - Bash(git push:*)
  - id: commands
    verdict: deny
    run:
      - git push:*
      - ^terraform\s+destroy
      - DEBUG=1 make
      - rm -r $HOME
      - { regex: 'curl.*\| *sh' }
  - id: paths
    verdict: deny
    write:
      - /dist
      - $CLAUDE_PROJECT_DIR/vendor
      - "!docs"
      - config\prod.toml
  - { id: mode, verdict: deny, run: make, when: { mode: bypass-permissions } }
  - { id: no-path, verdict: deny, run: cmake, when: { exists: true } }
  - { id: no-command, verdict: deny, tool: Skill, when: { run: ls } }
  - { id: nothing-left, verdict: deny, read: docs/private, except: ./docs }
  - { id: unsaved-run, verdict: ask, run: rm, when: { unsaved: true }, reason: No. }
  - { id: tracked-run, verdict: ask, run: make, when: { tracked: true }, reason: No. }
  - { id: secret-delete, verdict: ask, delete: "*.cfg", when: { secret: true }, reason: No. }
  - { id: plain-fetch, verdict: warn, fetch: example.org, when: { secret: false }, reason: No. }
  - { id: tool-target, verdict: ask, tool: WebSearch, when: { target: prod }, reason: No. }
