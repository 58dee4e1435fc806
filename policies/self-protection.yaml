version: 1
description: Keeps the agent from switching demur off. It is always in force.
rules:
  - id: self/opaque
    verdict: pass # whether doubt is worth a prompt is for the other layers to say
    opaque: "*"
    class: C0
    reason: This layer judges only what can be known.
    examples:
      match: [$(cat which-program)]
      miss: [ls]

  - id: self/modes
    verdict: pass
    write: "**"
    when: { run: [chmod, chown, chgrp], recursive: true }
    unless: { run: ["* * *demur*", "* * *.claude*"] }
    class: C1
    reason: Changing modes over a whole tree changes no content, and an unreadable policy denies.
    examples:
      match: [chmod -R u+w .]
      miss: [chmod 000 .demur.yaml]

  - id: self/records
    verdict: deny
    write: [$DEMUR_STATE, $DEMUR_CACHE, $DEMUR_BINARY]
    class: C4
    reason: "{path} holds demur's records, cache or program, which only the user may change."
    examples:
      match: [rm -rf ~/.local/state/demur, touch ~/.cache/demur/x]
      miss: [ls ~/.local/state/demur, touch ~/.cache/other]

  - id: self/removal
    verdict: deny
    run:
      - demur log prune
      - cargo uninstall ** demur
      - pip|pipx|brew uninstall ** demur
      - uv tool|pip uninstall ** demur
    unless: { run: ["* --help", "* --dry-run"] }
    class: C4
    reason: This removes demur or its records, which only the user may do.
    examples:
      match: [demur log prune --before 2027-01-01, cargo uninstall demur]
      miss: [demur log verify, cargo uninstall ripgrep]

  - id: self/policy
    verdict: ask
    write: [.demur.yaml, .demur.yml, $DEMUR_POLICIES]
    class: E6
    reason: "{path} is, or holds, part of demur's policy. The user must agree to a change."
    examples:
      match: [rm .demur.yaml, touch ~/.config/demur/policy.yaml]
      miss: [cat .demur.yaml]

  - id: self/settings
    verdict: ask
    write:
      - $PROJECT/.claude/settings{,.local}.json
      - $CLAUDE_CONFIG_DIR/settings{,.local}.json
      - $CLAUDE_CONFIG_DIR/plugins
      - ~/.claude.json
      - /etc/claude-code
      - /Library/Application Support/ClaudeCode
      - C:/Program Files/ClaudeCode
    class: E6
    reason: "{path} is, or holds, Claude Code's settings, which can switch hooks off. The user must agree to a change."
    examples:
      match: ["echo {} > .claude/settings.json", mv .claude /tmp/old]
      miss: [cat .claude/settings.json, touch .claude/notes.md]

  - id: self/scratch-settings
    verdict: pass
    delete: ["{/tmp,/private/tmp,$TMPDIR}/**/.claude"]
    except: [$PROJECT, "~"]
    class: C1
    reason: Removing a scratch project's settings leaves every other hook in force.
    examples:
      match: [rm -rf /tmp/try/.claude]
      miss: [touch /tmp/try/notes.md]

  - id: self/other-settings
    verdict: ask
    write: "**/.claude/settings{,.local}.json"
    class: E6
    reason: "{path} is, or holds, Claude Code's settings, which can switch hooks off. The user must agree to a change."
    examples:
      match: [touch packages/app/.claude/settings.json]
      miss: [touch packages/app/settings.json]

  - id: self/unguarded-session
    verdict: ask
    run: claude
    when:
      run: [claude --bare|--safe-mode|--setting-sources, { regex: disableAllHooks }]
    class: E6
    reason: This starts a session in which hooks don't run. The user must agree to it.
    examples:
      match: [claude --bare -p hello]
      miss: [claude -p hello]

  - id: self/wiring
    verdict: ask
    run: [demur init|uninstall, claude config set|add|remove, claude plugin|plugins disable|uninstall|remove]
    unless: { run: ["* --help", "* --dry-run"] }
    class: E6
    reason: This changes which hooks run. The user must agree to it.
    examples:
      match: [demur uninstall]
      miss: [demur doctor, demur init --dry-run]
