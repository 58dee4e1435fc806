# Git.
version: 1
programs:
  git:
    grammar: git
    leading: true
    abbreviations: true
    flags: [--no-pager -P, -p --paginate, --bare]
    options: [-C, -c, --git-dir, --work-tree, --namespace, --config-env]
    does:
      - { chdir: -C }
      - { code: -c, key: [core.sshCommand, core.pager, core.editor] }
      - { code: [$GIT_SSH_COMMAND, $GIT_EDITOR, $GIT_PAGER] }
    commands:
      push:
        flags: [-f --force, --force-with-lease, --force-if-includes, -u --set-upstream, --all, -n --dry-run]
        does: [{ push: 2.., default: HEAD }, { push: =*, if: --all }]
      switch:
        options: [-c --create, -C --force-create]
        does: [{ switch: [-c, -C, 1] }]
      rev-parse:
        does: [{ prints: repository, if: --show-toplevel }]
