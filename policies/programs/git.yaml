# Git. Every subcommand is listed, because one that isn't is looked up as an alias.
version: 1
programs:
  git:
    grammar: git
    leading: true
    abbreviations: true
    flags: [-P --no-pager, -p --paginate, --bare, --no-optional-locks, --no-replace-objects, --literal-pathspecs, --no-advice, --exec-path, -v --version, -h --help]
    options: [-C, -c, --git-dir, --work-tree, --namespace, --config-env, --attr-source]
    does:
      - { chdir: -C }
      - code: -c
        key: &runs-a-program [core.sshCommand, core.pager, core.editor, core.askPass, core.fsmonitor, core.gitProxy, core.alternateRefsCommand, sequence.editor, pager.*, diff.external, diff.*.command, diff.*.textconv, difftool.*.cmd, mergetool.*.cmd, merge.*.driver, filter.*.clean, filter.*.smudge, filter.*.process, credential.helper, credential.*.helper, gpg.program, gpg.*.program, interactive.diffFilter, remote.*.uploadpack, remote.*.receivepack, uploadpack.packObjectsHook]
      - { code: [$GIT_SSH_COMMAND, $GIT_SSH, $GIT_EDITOR, $GIT_SEQUENCE_EDITOR, $GIT_PAGER, $GIT_EXTERNAL_DIFF, $GIT_ASKPASS, $GIT_PROXY_COMMAND, $EDITOR, $VISUAL, $PAGER] }
    commands:
      # Other repositories
      clone:
        flags: [--bare, --mirror, -q --quiet, -n --no-checkout, --recursive --recurse-submodules, --single-branch]
        options: [-b --branch, -o --origin, -c --config, -u --upload-pack, -j --jobs, --depth, --filter, --reference, --template, --separate-git-dir, --shallow-since]
        does: [{ fetch: 1, hosts: true }, { mkdir: 2 }, { code: -u }, { code: -c, key: *runs-a-program }]
      fetch: &fetch
        flags: [-f --force, -p --prune, -q --quiet, -t --tags, --all, -r --rebase, --ff-only, --dry-run, --no-verify]
        options: [--upload-pack, --depth, --deepen, --filter, -j --jobs, -s --strategy, -X --strategy-option, -o --server-option]
        does: [{ fetch: 1, hosts: true }, { code: --upload-pack }]
      pull: *fetch
      ls-remote: *fetch
      push:
        flags: [-f --force, --force-with-lease, --force-if-includes, -u --set-upstream, --all --branches, --mirror, --tags, --follow-tags, -d --delete, --prune, -n --dry-run, --no-verify, --verify, --atomic, --porcelain, --progress, -q --quiet, -v --verbose]
        options: [-o --push-option, --repo, --receive-pack --exec]
        does:
          - { fetch: [1, --repo], hosts: true }
          - { push: 2.., default: HEAD, unless: [--all, --mirror] }
          - { push: =*, if: [--all, --mirror] }
          - { code: --receive-pack }
      remote: { flags: [-v --verbose], commands: { remove rm: {} } }
      submodule:
        flags: [-q --quiet]
        commands:
          foreach: { flags: [--recursive], options_end: 1, does: [{ code: all }] }
          add: { options: [-b --branch, --name, --depth], does: [{ fetch: 1, hosts: true }] }
          deinit: &deinit { flags: [-f --force, --all, --init, --recursive, --remote] }
          update: *deinit

      # The working tree
      add stage:
        flags: [-A --all, -u --update, -f --force, -n --dry-run, -p --patch, -N --intent-to-add, -v --verbose]
        options: [--chmod, --pathspec-from-file]
      rm:
        flags: [-r, -f --force, --cached, -n --dry-run, -q --quiet, --ignore-unmatch]
        does: [{ delete: all, recursive: -r, unless: [--cached, -n] }]
      mv: { flags: [-f --force, -k, -n --dry-run, -v --verbose], does: [{ move: all-but-last, to: last, replaces: -f, unless: -n }] }
      checkout:
        flags: [-f --force, -q --quiet, -p --patch, -m --merge, -t --track, --no-track, --no-guess, --progress, --no-progress, -d --detach, "-2 --ours", "-3 --theirs"]
        options: [-b, -B, --orphan, --conflict, --pathspec-from-file]
        does:
          - { switch: [-b, -B, --orphan] }
          - { switch: 1, unless: [-b, -B, --orphan, --, -p, --ours, --theirs] }
          - { write: before--, existing: true, unless: [-b, -B, --orphan, --] }
          - { write: after-- }
      switch:
        flags: [-f --force --discard-changes, -d --detach, -m --merge, -q --quiet, -t --track, --no-track, --no-guess, --progress, --no-progress]
        options: [-c --create, -C --force-create, --orphan]
        does: [{ switch: [-c, -C, --orphan, 1] }]
      restore:
        flags: [-S --staged, -W --worktree, -p --patch, -q --quiet, "-2 --ours", "-3 --theirs", -m --merge]
        options: [-s --source, --pathspec-from-file]
        does: [{ write: all, unless: -S }, { write: all, if: -W }]
      reset: { flags: [--hard, --soft, --mixed, --merge, --keep, -q --quiet, -p --patch] }
      clean: { flags: [-f --force, -d, -x, -X, -n --dry-run, -i --interactive, -q --quiet], options: [-e --exclude] }
      stash: { flags: [-u --include-untracked, -a --all, -q --quiet, -p --patch], options: [-m --message] }
      worktree:
        flags: [-f --force, -n --dry-run]
        commands:
          add: { flags: [-d --detach], options: [-b, -B, --reason], does: [{ mkdir: 1 }] }
      read-tree: { flags: [--reset, -u, -m, -n --dry-run] }
      checkout-index: { flags: [-f --force, -a --all, -u --index, -q --quiet], options: [--prefix] }
      apply:
        flags: [-R --reverse, --check, --stat, --numstat, --summary, --cached, --index, "-3 --3way"]
        does: [{ patch: all, default: "-", unless: [--check, --stat, --numstat, --summary, --cached] }]

      # History
      commit:
        flags: [-a --all, -n --no-verify, --verify, --amend, --no-edit, -e --edit, -s --signoff, -q --quiet, -v --verbose, -p --patch, -i --include, -o --only, --allow-empty, --allow-empty-message, --dry-run, --no-gpg-sign]
        options: [-m --message, -F --file, -C --reuse-message, -c --reedit-message, -t --template, --author, --date, --fixup, --squash, --cleanup, --trailer]
        attached: [-S --gpg-sign, -u --untracked-files]
        does: [{ feed: -m }, { prints: arguments }]
      merge: { flags: [--no-verify, --no-verify-signatures, --no-ff, --ff-only, --squash, --abort, --continue, --no-edit], options: [-m --message, -F --file, -s --strategy, -X --strategy-option] }
      rebase:
        flags: [-i --interactive, --no-verify, --abort, --continue, --skip, --root, --autosquash, --autostash, -f --force-rebase]
        options: [-x --exec, --onto, -s --strategy, -X --strategy-option]
        does: [{ code: -x }]
      am: { flags: [-n --no-verify, --abort, --continue, "-3 --3way"], does: [{ patch: all, default: "-" }] }
      cherry-pick: &cherry-pick { flags: [-n --no-commit, -x, --abort, --continue], options: [-m --mainline, -X --strategy-option] }
      revert: *cherry-pick
      bisect: { commands: { run: { options_end: 1, does: [{ exec: all }] } } }
      branch:
        flags: [-d --delete, -D, -f --force, -m --move, -M, -c --copy, -C, -r --remotes, -a --all, -l --list, -v --verbose, -q --quiet, --show-current, --merged, --no-merged]
        options: [-u --set-upstream-to, --sort, --format, --points-at]
        does: [{ prints: branch, if: --show-current }]
      tag: { flags: [-d --delete, -f --force, -a --annotate, -s --sign, -l --list], options: [-m --message, -F --file, -u --local-user, --sort, --format] }
      notes: { options: [-m --message, -F --file, --ref] }
      update-ref: { flags: [-d, --stdin, --no-deref], options: [-m] }
      reflog: { flags: [-n --dry-run, --all], options: [--expire, --expire-unreachable] }
      gc: { flags: [--aggressive, --auto, --force], attached: [--prune] }
      prune: { flags: [-n --dry-run, -v --verbose], options: [--expire] }
      filter-branch:
        flags: [-f --force, --prune-empty]
        options: [--tree-filter, --index-filter, --env-filter, --msg-filter, --commit-filter, --parent-filter, --tag-name-filter, --subdirectory-filter, --setup, -d]
        does: [{ code: --tree-filter }, { code: --index-filter }, { code: --env-filter }, { code: --msg-filter }, { code: --commit-filter }, { code: --setup }]
      config:
        fold_case: true
        flags: [--global, --system, --local, --worktree, --add, --replace-all, --unset, --unset-all, --get, --get-all, --get-regexp, --get-urlmatch, -l --list, -e --edit, --bool, --show-origin]
        options: [-f --file, -t --type, --default, --comment]
        does: [{ read: -f, if: [-l, --get, --get-all, --get-regexp] }]

      # Looking
      diff:
        flags: [--no-index, --cached --staged, --stat, --numstat, --shortstat, --name-only, --name-status, --quiet, -p --patch]
        options: [--output, -S, -G]
        does:
          - { read: all, existing: true, unless: --no-index }
          - { read: all, recursive: true, if: --no-index }
          - { write: --output }
          - { prints: summary, if: [--stat, --numstat, --shortstat, --name-only, --name-status, --quiet], unless: -p }
      show:
        flags: [--stat, --numstat, --shortstat, --name-only, --name-status, --quiet, -s --no-patch, -e, -t, -p --patch]
        options: [--output]
        does:
          - { read: before--, after: ":" }
          - { read: after--, unless: [--stat, --name-only, --name-status, -s] }
          - { write: --output }
      cat-file: { flags: [-e, -t, -s, -p], does: [{ read: all, after: ":", unless: [-e, -t, -s] }] }
      log whatchanged:
        flags: [-p -u --patch, --oneline, --all, --stat]
        options: [-n --max-count, -S, -G, -L, --grep, --author, --since, --until, --output]
        does: [{ read: all, if: -p }, { write: --output }]
      blame annotate: { options: [-L], does: [{ read: last }] }
      grep:
        flags: [-l --files-with-matches --name-only, -c --count, -q --quiet, -n --line-number, -i --ignore-case, -E, -F, -P, -w, -v, --cached, --no-index, --untracked]
        options: [-e, -f, -A, -B, -C, -m --max-count]
        attached: [-O --open-files-in-pager]
        does:
          - { read: 2.., existing: true, unless: --no-index }
          - { read: 2.., default: ., recursive: true, if: --no-index }
          - { code: -O }
          - { prints: summary, if: [-l, -c, -q] }
      difftool: { options: [-x --extcmd, -t --tool], does: [{ code: -x }] }
      archive: { options: [-o --output, --format, --prefix, --remote, --exec], does: [{ write: -o }, { fetch: --remote, hosts: true }] }
      rev-parse:
        flags: [--show-toplevel, --abbrev-ref, --short, --verify]
        does: [{ prints: repository, if: --show-toplevel }, { prints: branch, if: --abbrev-ref }, { prints: name, if: [--short, --verify] }]
      describe: &describe { does: [{ prints: name }] }
      merge-base: *describe
      credential: { commands: { approve: { does: [{ login: stdin }] } } }

      status: {}
      ls-files: { flags: [-o --others] }
      init: {}
      lfs: {}
      filter-repo: {}
      archimport: {}
      backfill: {}
      bugreport: {}
      bundle: {}
      check-attr: {}
      check-ignore: {}
      check-mailmap: {}
      check-ref-format: {}
      cherry: {}
      column: {}
      commit-graph: {}
      commit-tree: {}
      count-objects: {}
      credential-cache: {}
      credential-store: {}
      daemon: {}
      diagnose: {}
      diff-files: {}
      diff-index: {}
      diff-tree: {}
      fast-export: {}
      fast-import: {}
      fetch-pack: {}
      fmt-merge-msg: {}
      for-each-ref: {}
      for-each-repo: {}
      format-patch: {}
      fsck: {}
      hash-object: { flags: [-w, --stdin], options: [-t, --path] }
      help: {}
      hook: {}
      index-pack: {}
      instaweb: {}
      interpret-trailers: {}
      ls-tree: {}
      mailinfo: {}
      mailsplit: {}
      maintenance: {}
      merge-file: {}
      merge-tree: {}
      mergetool: {}
      mktag: {}
      mktree: {}
      multi-pack-index: {}
      name-rev: {}
      pack-objects: {}
      pack-refs: {}
      patch-id: {}
      prune-packed: {}
      range-diff: {}
      receive-pack: {}
      refs: {}
      repack: {}
      replace: {}
      replay: {}
      request-pull: {}
      rerere: {}
      rev-list: {}
      send-email: {}
      send-pack: {}
      shortlog: {}
      show-branch: {}
      show-index: {}
      show-ref: {}
      sparse-checkout: {}
      stripspace: {}
      subtree: {}
      svn: {}
      symbolic-ref: {}
      unpack-objects: {}
      update-index: {}
      update-server-info: {}
      upload-pack: {}
      var: {}
      verify-commit: {}
      verify-pack: {}
      verify-tag: {}
      version: {}
      write-tree: {}
