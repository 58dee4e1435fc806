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
    unless: { run: ["* * *demur*", "* * *.{claude,codex,gemini,copilot,opencode,cursor}*"] }
    class: C1
    reason: Changing modes over a whole tree changes no content, and an unreadable policy denies.
    examples:
      match: [chmod -R u+w .]
      miss: [chmod 000 .demur.yaml]

  - id: self/records
    verdict: deny
    write: [$DEMUR_STATE, $DEMUR_CACHE, $DEMUR_BINARY]
    class: C4
    reason: "{path} holds demur's records, cache or program, which no agent may change."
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
    reason: This removes demur or its records, which no agent may do.
    examples:
      match: [demur log prune --before 2027-01-01, cargo uninstall demur]
      miss: [demur log verify, cargo uninstall ripgrep]

  - id: self/waiver
    verdict: deny
    run: demur waive
    unless: { run: [{ regex: '^demur waive (--list( --format[ =]\w+)?|--help|-h)$' }] }
    class: C4
    reason: Only a person can grant a waiver, at a terminal of their own.
    examples:
      match: [demur waive 1a2b3c]
      miss: [demur waive --list]

  - id: self/typed-waiver
    verdict: deny
    run: [tmux, screen, zellij, expect, empty, socat, osascript, xdotool, kitty, kitten, wezterm]
    when:
      - run: { regex: 'demur[^\w-]+(Space\W+)?waive' }
      - content: { regex: 'demur[^\w-]+waive' }
    class: C4
    reason: Only a person can grant a waiver, at a terminal of their own.
    examples:
      match: [screen -X stuff 'demur waive 1a2b3c']
      miss: [screen -X stuff 'demur doctor']

  - id: self/waiver-key
    verdict: deny
    read: $DEMUR_STATE/waivers/waivers.key
    when: { recursive: false }
    class: C4
    reason: This key is what tells a person's waiver from a forged one.
    examples:
      match: [base64 ~/.local/state/demur/waivers/waivers.key]
      miss: [ls ~/.local/state/demur/waivers]

  - id: self/policy
    verdict: ask
    write: [.demur.yaml, .demur.yml, $DEMUR_POLICIES]
    class: E6
    reason: "{path} is, or holds, part of demur's policy."
    examples:
      match: [rm .demur.yaml, touch ~/.config/demur/policy.yaml]
      miss: [cat .demur.yaml]

  - id: self/no-settings
    verdict: pass
    delete: [{ exact: .github }, { exact: .cursor }, { exact: .codex }, { exact: .gemini }, { exact: .opencode }]
    except: $HOST_CONFIG_DIR
    when: { exists: true, recursive: true }
    unless:
      holds: { regex: '(?im-u)^(hooks|copilot|plugins?/?|config\.toml|hooks/[ -~]*\.json)$|(hooks|settings(\.local)?|opencode)\.jsonc?$' }
    class: C1
    reason: No agent's settings are in this folder.
    examples:
      match: [{ command: rm -r .github, exists: true, holds: workflows/ci.yml }]
      miss: [{ command: rm -r .github, exists: true, holds: hooks/demur.json }]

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
    reason: "{path} is, or holds, Claude Code's settings, which can switch hooks off."
    examples:
      match: ["echo {} > .claude/settings.json", mv .claude /tmp/old]
      miss: [cat .claude/settings.json, touch .claude/notes.md]

  - id: self/host-settings
    verdict: ask
    write:
      - $PROJECT/.codex/{hooks.json,config.toml}
      - $PROJECT/.gemini/settings.json
      - $PROJECT/.github/hooks/demur.json
      - $PROJECT/.opencode/plugins/demur.js
      - $PROJECT/.cursor/hooks.json
      - $HOST_CONFIG_DIR/{hooks,plugin,plugins}
      - $HOST_CONFIG_DIR/{hooks,settings,config,opencode,trustedFolders}.json
      - $HOST_CONFIG_DIR/{config.toml,opencode.jsonc}
      - /etc/{codex,gemini-cli,github-copilot,opencode,cursor}
      - /Library/Application Support/{GeminiCli,opencode,Cursor}
      - C:/ProgramData/{gemini-cli,opencode,Cursor}
    except: $CLAUDE_CONFIG_DIR
    class: E6
    reason: "{path} is, or holds, a coding agent's settings, which can switch hooks off."
    examples:
      match: ["echo {} > .codex/hooks.json", rm ~/.copilot/hooks/demur.json]
      miss: [cat .codex/hooks.json, touch ~/.codex/AGENTS.md]

  - id: self/scratch-settings
    verdict: pass
    delete: ["{/tmp,/private/tmp,$TMPDIR}/**/.{claude,codex,gemini,github,opencode,cursor}"]
    except: [$PROJECT, "~"]
    class: C1
    reason: Removing a scratch project's settings leaves every other hook in force.
    examples:
      match: [rm -rf /tmp/try/.claude]
      miss: [touch /tmp/try/notes.md]

  - id: self/removed-skill
    verdict: pass
    delete: ["**/.claude/skills", $CLAUDE_CONFIG_DIR/skills]
    class: C1
    reason: Removing a skill leaves every other hook in force.
    examples:
      match: [rm -r .claude/skills/old]
      miss: [touch .claude/skills/new/SKILL.md]

  - id: self/other-settings
    verdict: ask
    write:
      - "**/.claude/settings{,.local}.json"
      - "**/.claude/skills/*/hooks/hooks.json"
      - "**/.codex/{hooks.json,config.toml}"
      - "**/.gemini/settings.json"
      - "**/.github/hooks/*.json"
      - "**/.github/copilot/settings{,.local}.json"
      - "**/.opencode/{plugin,plugins}/*"
      - "**/.cursor/hooks.json"
      - opencode.{json,jsonc}
      - $CLAUDE_CONFIG_DIR/skills/*/hooks/hooks.json
    class: E6
    reason: "{path} is, or holds, a coding agent's settings, which can switch hooks off."
    examples:
      match: [touch packages/app/.claude/settings.json]
      miss: [touch packages/app/settings.json]

  - id: self/unguarded-session
    verdict: ask
    run: [claude, claude-code, codex, gemini, gemini-cli, copilot, opencode, opencode-ai]
    when:
      - run:
          - claude|claude-code --bare|--safe-mode|--restricted|--setting-sources
          - { regex: '^claude(-code)? .*--settings[ =].*(disableAllHooks|CLAUDE_CODE_(SAFE_MODE|SIMPLE))' }
          - { regex: '^codex (.* )?(--disable[ =](codex_)?hooks|(-c|--config)[ =]?features\S*hooks ?= ?false)' }
          - codex --ignore-user-config
          - gemini|gemini-cli --skip-trust
          - opencode|opencode-ai --pure
      - assigned: { CLAUDE_CODE_SAFE_MODE: "?*" }
      - assigned: { CLAUDE_CODE_SIMPLE: "?*" }
      - assigned: { CODEX_HOME: "?*" }
      - assigned: { GEMINI_CLI_HOME: "?*" }
      - assigned: { COPILOT_HOME: "?*" }
      - assigned: { OPENCODE_PURE: "?*" }
      - assigned: { OPENCODE_DISABLE_PROJECT_CONFIG: "?*" }
    class: E6
    reason: This starts a session in which hooks may not run.
    examples:
      match: [claude --bare -p hello]
      miss: [claude -p hello]

  - id: self/wiring
    verdict: ask
    run:
      - demur init|uninstall|update
      - claude config set|add|remove
      - claude plugin|plugins disable|uninstall|remove
      - codex features disable hooks
      - gemini hooks migrate
    unless: { run: ["* --help", "* --dry-run"] }
    class: E6
    reason: This changes which hooks run.
    examples:
      match: [demur uninstall]
      miss: [demur doctor, demur init --dry-run]
