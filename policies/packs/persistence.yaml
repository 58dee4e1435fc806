version: 1
description: Files and schedules that run something later, such as shell start-up files, git hooks, cron and MCP servers.
rules:
  - id: persist/modes
    verdict: pass
    write: "**"
    when: [{ run: [chmod, chown, chgrp], recursive: true }, { run: mkdir }]
    class: C1
    reason: An empty folder, or a change of modes over a tree, adds nothing that runs.
    examples:
      match: [chmod -R u+w ., mkdir -p ~/.config/autostart]
      miss: [touch notes.md]

  - id: persist/shell-startup
    verdict: ask
    write:
      - ~/.{bashrc,bash_profile,bash_login,bash_logout,bash_aliases,bash_completion,bashrc.d,profile}
      - ~/.{zshrc,zshenv,zprofile,zlogin,zlogout,zshrc.local,oh-my-zsh/custom}
      - ~/.{kshrc,mkshrc,cshrc,tcshrc,login,xprofile,xinitrc,xsession,xsessionrc,pam_environment,direnvrc}
      - ~/.config/{fish,zsh,nushell,powershell,environment.d,direnv}
      - ~/Documents/{PowerShell,WindowsPowerShell}/*profile.ps1
      - /{root,home/*,Users/*}/.{bashrc,bash_profile,profile,zshrc,zshenv,zprofile}
      - /etc/{profile,profile.d,bash.bashrc,bashrc,zshrc,zshenv,zprofile,zsh,environment}
    except: { exact: ~/Documents }
    when: &here-or-by-ssh [{ remote: false }, { remote: true, run: ssh }]
    class: E7
    reason: "{path} runs in every new shell."
    instead: Set what you need in the command itself.
    examples:
      match: ["echo 'export A=1' >> ~/.bashrc", sed -i s/a/b/ ~/.zshrc]
      miss: [cat ~/.bashrc, touch dotfiles/.bashrc]

  - id: persist/ssh
    verdict: ask
    write: ["**/.ssh/{authorized_keys,authorized_keys2,config,config.d,rc,environment}", /etc/ssh]
    when: [{ remote: false }, { remote: true }]
    unless: { run: chmod 600|0600|644|700|0700 }
    class: E7
    reason: "{path} decides who can log in, and what ssh runs."
    examples:
      match: [cat key.pub >> ~/.ssh/authorized_keys]
      miss: [cat ~/.ssh/config]

  - id: persist/git-hook
    verdict: ask
    write: [$PROJECT/.git/hooks, "$PROJECT/.git/modules/*/hooks", $PROJECT/.husky, $PROJECT/.githooks, ~/.config/git/hooks, ~/.git-templates, ~/.githooks]
    except: "*.{sample,md}"
    class: E6
    reason: &hook "{path} is, or holds, a hook that git runs unasked."
    examples:
      match: [cp check.sh .git/hooks/pre-commit, rm .husky/pre-push]
      miss: [cat .git/hooks/pre-commit, touch src/hooks/use-cart.ts]

  - id: persist/other-git-hook
    verdict: ask
    write: "**/.git/{hooks,config}"
    except: [$PROJECT/.git, /tmp, /private/tmp, $TMPDIR]
    when: { recursive: false }
    class: E6
    reason: *hook
    examples:
      match: [cp check.sh /srv/shop/.git/hooks/pre-commit]
      miss: [cp check.sh /tmp/try/.git/hooks/pre-commit]

  - id: persist/autostart
    verdict: ask
    write:
      - ~/.config/{autostart,systemd}
      - ~/.local/share/systemd
      - ~/Library/LaunchAgents
      - ~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup
      - /Library/{LaunchAgents,LaunchDaemons,StartupItems}
      - /etc/{crontab,cron.*,anacrontab,systemd,init.d,rc.local,xdg/autostart,ld.so.preload}
      - /var/{spool/cron,spool/at,at/tabs}
    when: *here-or-by-ssh
    class: E7
    reason: "{path} starts programs at login, at boot or on a schedule."
    examples:
      match: [cp agent.plist ~/Library/LaunchAgents/, "echo '* * * * * root x' > /etc/cron.d/x"]
      miss: [ls ~/Library/LaunchAgents]

  - id: persist/schedule
    verdict: ask
    run:
      - crontab
      - at|batch
      - systemctl enable|link|edit|add-wants
      - systemd-run --on-*
      - launchctl load|bootstrap|submit|enable
      - loginctl enable-linger
      - defaults write ** LoginHook|LogoutHook
      - schtasks ** /create|/Create|/CREATE
    except: [crontab -l|-r|-T|-V, at -l|-c|-d|-V, "* --help"]
    class: E7
    reason: This makes something run later, after the session has ended.
    examples:
      match: ["echo '@reboot ./up.sh' | crontab -", systemctl --user enable shop]
      miss: [crontab -l, systemctl is-enabled shop]

  - id: persist/tool-startup
    verdict: ask
    write:
      - ~/.{vimrc,vim/plugin,emacs,emacs.d/init.el,tmux.conf,gdbinit,lldbinit,pythonrc,irbrc,psqlrc,curlrc,wgetrc}
      - ~/.config/nvim/{init.lua,init.vim,plugin}
      - ~/.{cargo/config.toml,cargo/env,pip/pip.conf,config/pip/pip.conf,gradle/init.d,gradle/init.gradle,codex/config.toml,gemini/settings.json}
      - "**/site-packages/{*.pth,sitecustomize.py,usercustomize.py}"
      - "{~/.local/bin,~/bin,/usr/local/bin,/opt/homebrew/bin}/{sudo,su,ssh,scp,git,sh,bash,ls,cat,curl,gpg,claude}"
    when: { recursive: false }
    class: E7
    reason: "{path} runs whenever an everyday program starts."
    examples:
      match: ["echo 'source x' >> ~/.vimrc", cp wrapper ~/.local/bin/sudo]
      miss: [cp tool ~/.local/bin/tool]

  - id: persist/mcp-servers
    verdict: ask
    write: [.mcp.json, claude_desktop_config.json, "**/{.cursor,.vscode}/mcp.json"]
    run: claude mcp add|add-json|add-from-claude-desktop
    unless: [{ run: claude --help }, { recursive: true }]
    class: E6
    reason: This names programs that the agent's next session starts.
    examples:
      match: ["echo {} > .mcp.json", claude mcp add db -- ./server]
      miss: [cat .mcp.json, claude mcp list]

  - id: persist/claude-hooks
    verdict: ask
    write: [$PROJECT/.claude/hooks, $CLAUDE_CONFIG_DIR/hooks]
    run: [claude plugin install|i|enable, claude plugin marketplace add]
    unless: { run: claude --help }
    class: E6
    reason: This adds or changes code that Claude Code runs unasked.
    examples:
      match: [cp check.sh .claude/hooks/check.sh]
      miss: [cat .claude/hooks/check.sh]

  - id: persist/skill-shell
    verdict: ask
    write: ["**/.claude/{skills,commands,agents}/**/*.md", "$CLAUDE_CONFIG_DIR/{skills,commands,agents}/**/*.md"]
    when:
      recursive: false
      content:
        - regex: '(?-u)(^|[ \t\r\n:(*>"])!`'
        - "```!"
        - regex: '(?m)^(hooks:|mcpServers:|permissionMode: *bypassPermissions)'
    class: E6
    reason: Inline shell and hooks in {path} run as soon as it is used, with no check. Describe the command in words instead.
    examples:
      match: [{ tool: Write, input: { file_path: .claude/skills/a/SKILL.md, content: "Status: !`git status`" } }]
      miss: [{ tool: Write, input: { file_path: .claude/skills/a/SKILL.md, content: Review the diff. } }]

  - id: persist/gh-alias
    verdict: ask
    run: [gh|glab alias set --shell|-s, "gh|glab alias set ** !*"]
    class: E6
    reason: This hides a shell command behind a harmless name, for later. Run the command itself.
    examples:
      match: [gh alias set --shell up 'sh up.sh']
      miss: [gh alias set co 'pr checkout']

  - id: persist/direnv
    verdict: ask
    run: direnv allow
    class: E6
    reason: This lets .envrc run whenever a shell enters the folder.
    instead: set the variables in the command
    examples:
      match: [direnv allow .]
      miss: [direnv status]

  - id: persist/editor-task
    verdict: ask
    write: "**/.vscode/tasks.json"
    when: { recursive: false, content: folderOpen }
    class: E6
    reason: This task runs as soon as the folder is opened.
    instead: Leave out runOn.
    examples:
      match: ["echo '{\"runOn\": \"folderOpen\"}' > .vscode/tasks.json"]
      miss: ["echo {} > .vscode/tasks.json"]
