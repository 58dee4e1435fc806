# What policies, which know no host's protocol, must still know of the hosts.
lists:
  # The default comes first.
  names: claude codex gemini copilot opencode cursor
  # Permission modes, for the `mode` condition.
  modes: default acceptEdits plan auto dontAsk bypassPermissions

tables:
  # Where each keeps a user's settings. The first whose variable is set is the one in use.
  config_folders:
    claude: $CLAUDE_CONFIG_DIR ~/.claude
    codex: $CODEX_HOME ~/.codex
    gemini: $GEMINI_CLI_HOME/.gemini ~/.gemini
    copilot: $COPILOT_HOME ~/.copilot
    opencode: $XDG_CONFIG_HOME/opencode ~/.config/opencode
    cursor: ~/.cursor
