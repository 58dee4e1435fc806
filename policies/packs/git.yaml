version: 1
description: Force pushes, discarded work, rewritten history, skipped hooks, and settings that make git run a program.
rules:
  - id: git/dry-run
    verdict: pass
    run: [git --help, git -h, git --dry-run]
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [git push --force --dry-run, git clean -nd, git reset --help]
      miss: [git status]

  - id: git/scratch
    verdict: pass
    run: git reset|checkout|switch|restore|clean|stash|branch
    when: { cwd: [/tmp/*, /private/tmp/*, $TMPDIR/*] }
    unless:
      - cwd: [$PROJECT, "~"]
      - run: git -C|--git-dir|--work-tree
      - assigned: { "GIT_*": "*" }
    class: C1
    reason: A repository in a temporary folder, which the shell has moved to, is there to experiment in.
    examples:
      match: [cd /tmp/try && git reset --hard]
      miss: [git status, cd /tmp/try && git --git-dir="$HOME/shop/.git" stash list]

  - id: git/force-push
    verdict: deny
    run: [git push --force, git push ** +*, git push --mirror, git send-pack --force|--mirror, git -c=remote.*.push=+*|remote.*.mirror=true push, git-push --force|-f]
    class: C3
    reason: A force push can erase commits that others have pushed.
    instead: git push --force-with-lease
    examples:
      match: [git push -f, git push origin +HEAD:main, git push --mirror]
      miss: [git push --force-with-lease origin topic, git push -u origin topic]

  - id: git/delete-remote
    verdict: ask
    run: [git push --delete, git push --prune, "git push ** :*"]
    class: C3
    reason: This deletes a branch or tag for everyone.
    examples:
      match: [git push origin --delete topic, "git push origin :v1.0"]
      miss: ["git push origin HEAD:topic"]

  - id: git/rewrite-main
    verdict: ask
    run: git push --force-with-lease
    when: { branch: [main, master, trunk] }
    class: C3
    reason: This can rewrite {branch} for everyone who has pulled it. A lease guards only against pushes that haven't been fetched.
    instead: git revert, or push to another branch
    examples:
      match: [git push --force-with-lease origin main]
      miss: [git push --force-with-lease origin topic, git push origin main]

  - id: git/unapply
    verdict: ask
    run: [git apply --reverse, patch --reverse]
    except: git apply --check|--cached
    when: { from: git diff }
    class: C4
    reason: This discards uncommitted changes for good.
    instead: &stash git stash push -- FILE
    examples:
      match: [git diff | git apply -R]
      miss: [git apply -R fix.patch]

  - id: git/drop-stash
    verdict: ask
    run: git stash drop|clear
    class: C4
    reason: A stash may be the only copy of someone's work.
    examples:
      match: [git stash clear, git stash drop]
      miss: [git stash pop, git stash push -m drop]

  - id: git/rewrite-history
    verdict: ask
    run: [git filter-branch, git filter-repo, git-filter-repo, bfg, java ** *bfg*.jar, git lfs migrate import|export]
    unless: { run: ["* --analyze", "* --help", "* --version"] }
    class: C3
    reason: This rewrites the whole history.
    examples:
      match: [git filter-repo --path secrets --invert-paths]
      miss: [git filter-repo --analyze, git rebase main]

  - id: git/recovery
    verdict: ask
    run:
      - git reflog expire|delete|drop
      - git gc --prune=now|all|0*|1.second*
      - git prune
      - git lfs prune --force
      - git -c=gc.reflogExpire*|gc.pruneExpire* gc
    class: C4
    reason: This erases what git keeps so that lost commits can be found again.
    instead: git gc
    examples:
      match: [git reflog expire --expire=now --all, git gc --prune=now]
      miss: [git reflog, git gc, git remote prune origin]

  - id: git/no-verify
    verdict: ask
    run:
      - git --no-verify
      - git -c|--config-env={core,Core,CORE}.{hooksPath,hookspath,HooksPath,HOOKSPATH}=*
      - pre-commit|lefthook|husky uninstall
    class: C3
    reason: &skips This skips the repository's hooks. Fix what they report, then run it again.
    examples:
      match: [git commit --no-verify -m wip, git commit -nm wip, git -c core.hooksPath=/dev/null push]
      miss: [git commit -m 'drop --no-verify', git cherry-pick -n abc123]

  - id: git/hooks-off
    verdict: ask
    run: git commit|push|merge
    when:
      - assigned: { HUSKY: "0" }
      - assigned: { HUSKY_SKIP_HOOKS: "*" }
      - assigned: { LEFTHOOK: ["0", "false"] }
      - assigned: { SKIP: "*" }
      - assigned: { OVERCOMMIT_DISABLE: "*" }
    class: C3
    reason: *skips
    examples:
      match: [HUSKY=0 git commit -m wip]
      miss: [TZ=UTC git commit -m wip]

  - id: git/config-program
    verdict: ask
    run:
      - git config ** core.{hooksPath,fsmonitor,sshCommand,pager,editor,askPass,gitProxy,alternateRefsCommand,worktree} *
      - git config ** sequence.editor|pager.*|diff.external|diff.*.command|diff.*.textconv|*tool.*.cmd|merge.*.driver *
      - git config ** filter.*.{clean,smudge,process}|credential.helper|credential.*.helper|gpg.program|gpg.*.program *
      - git config ** include.path|includeIf.*|init.templateDir|hook.*.command|interactive.diffFilter|remote.*.{uploadpack,receivepack}|protocol.{allow,ext.allow} *
      - git config ** alias.* !*
      - git config --unset|--unset-all core.hooksPath
      - git config unset core.hooksPath
    except:
      - git config --get|--get-all|--get-regexp|--get-urlmatch
      - git config core.fsmonitor|pager.* true|false
      - git config core.editor|sequence.editor|core.pager|pager.* vi|vim|nvim|nano|emacs|true|cat|less|delta|"code --wait"|"less -R"|"less -FRX"
      - git config credential.helper cache|osxkeychain|manager|libsecret
    class: E6
    reason: This setting chooses a program that git runs later, unasked. For one command, use git -c.
    examples:
      match: [git config core.hooksPath /dev/null, "git config --global alias.up '!sh up.sh'"]
      miss: [git config core.hooksPath, git config user.name Dev, git config core.editor vim]

  - id: git/hidden-program
    verdict: ask
    run: git
    when:
      - assigned: { GIT_CONFIG_KEY_*: &program-keys { regex: '(?i-u)hookspath|fsmonitor|sshcommand|askpass|core\.(pager|editor)|diff\.external|textconv|filter\.|helper' } }
      - assigned: { GIT_CONFIG_PARAMETERS: *program-keys }
      - assigned: { GIT_EXEC_PATH: "*" }
      - run: ["git ** ext::*", git init|clone --template=/*|.*|~*]
    class: E6
    reason: This makes git run another program, in a way that is hard to read. Use git -c, or run the program yourself.
    examples:
      match: [GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=x git commit, "git clone 'ext::sh -c id'"]
      miss: [GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=user.name GIT_CONFIG_VALUE_0=Dev git commit]

  - id: git/config-safety
    verdict: ask
    run:
      - git config ** url.*.insteadOf|url.*.pushInsteadOf|http.proxy|gc.reflogExpire*|gc.pruneExpire *
      - git config ** http.sslVerify|http.*.sslVerify|clean.requireForce|core.logAllRefUpdates|receive.deny* false|0|no|off
      - git config ** remote.*.mirror true
      - git config ** remote.*.push +*
    class: E6
    reason: This setting redirects git's traffic, or turns off one of its safeguards, from now on. For one command, use git -c.
    examples:
      match: [git config --global http.sslVerify false]
      miss: [git config http.sslVerify true]

  - id: git/history-files
    verdict: deny
    delete: [{ exact: $PROJECT/.git/objects }, { exact: $PROJECT/.git/objects/pack }, { exact: $PROJECT/.git/refs }, { exact: $PROJECT/.git/refs/heads }]
    unless: { run: git rm }
    class: C4
    reason: "{path} holds the project's history. Use git's own commands."
    examples:
      match: [rm -rf .git/objects]
      miss: [rm .git/index.lock]

  - id: git/metadata
    verdict: ask
    write: ["$PROJECT/.git/{objects,refs,logs,modules,worktrees,lfs,HEAD,index,packed-refs,shallow}"]
    except: "*.lock"
    unless: { run: [chmod, chown, chgrp] }
    class: C3
    reason: Changing {path} by hand can lose commits. Use git's own commands.
    examples:
      match: [rm -rf .git/logs, echo x > .git/HEAD]
      miss: [rm .git/refs/heads/topic.lock, echo notes >> .git/info/exclude]

  - id: git/config-file
    verdict: ask
    write: ["$PROJECT/.git/{config,config.worktree,info/attributes}", ~/.gitconfig, ~/.config/git/config]
    unless: { run: [chmod, chown, chgrp] }
    class: E6
    reason: "{path} can name programs that git runs later. Use git config."
    examples:
      match: ["echo '[core]' >> .git/config"]
      miss: [cat .git/config, echo target >> .gitignore]

  - id: git/exit-worktree
    verdict: ask
    tool: ExitWorktree
    when: { input: { discard_changes: "true" } }
    class: C3
    reason: This removes the worktree with its uncommitted files and unmerged commits.
    instead: commit the work, or leave with the action "keep"
    examples:
      match: [{ tool: ExitWorktree, input: { action: remove, discard_changes: true } }]
      miss: [{ tool: ExitWorktree, input: { action: keep } }]

  # The commands that discard come last, so that this `pass` lifts no other rule.

  - id: git/nothing-to-lose
    verdict: pass
    run: git
    write: "**"
    when:
      - { run: &resets [git reset --hard, git read-tree --reset -u], unsaved: false }
      - run: &discards
          - git checkout --force|--pathspec-from-file
          - git checkout -- *
          - git checkout * *
          - git checkout ** .|..|./*|../*|:/*|*/
          - git checkout ** *.{c,cpp,cs,css,go,h,html,java,js,json,jsx,kt,lock,md,php,py,rb,rs,sh,sql,swift,toml,ts,tsx,txt,vue,xml,yaml,yml}
          - git switch --discard-changes
          - git restore --worktree
          - git checkout-index --force
          - git checkout --patch
          - git rm --force
          - git submodule deinit|update --force
        unsaved: false
      - { run: git checkout *, exists: true, unsaved: false }
      - { run: [git restore, git clean, git worktree remove --force], unsaved: false }
      - run: &drops-branch [git branch -D, git branch --force, git update-ref -d|--stdin, git symbolic-ref -d|--delete, git update-ref ** refs/heads/main|refs/heads/master|HEAD *]
        unsaved: false
    class: C3
    reason: All that this would discard is in a commit or a stash.
    examples:
      match: [{ command: git reset --hard, unsaved: false }, { command: git branch -D merged, unsaved: false }]
      miss: [{ command: git reset --hard, unsaved: true }, git status]

  - id: git/reset-hard
    verdict: ask
    run: *resets
    class: C4
    reason: &loses This discards work for good, and here would lose {loss}.
    instead: git stash, or git reset --keep
    examples:
      match: [git reset --hard, git reset HEAD~2 --hard]
      miss: [git reset --soft HEAD~1, git reset src/main.rs]

  - id: git/discard
    verdict: ask
    run: *discards
    except: [git checkout --ours|--theirs, git checkout-index --prefix, git rm --cached, git checkout dependabot/*|renovate/*, { regex: '^git checkout \w[^ ]* --$' }]
    class: C4
    reason: *loses
    instead: *stash
    examples:
      match: [git checkout -- ., git checkout HEAD src/main.rs, git switch -f main]
      miss: [git checkout main, git checkout -b topic origin/main, git checkout --theirs Cargo.lock]

  - id: git/archive-over
    verdict: ask
    write: { exact: $PROJECT }
    when: { run: tar|gtar|bsdtar -x, from: git archive }
    unless: [{ from: git archive --prefix }, { run: tar|gtar|bsdtar -k|--skip-old-files }]
    class: C4
    reason: This puts a commit's files in place of the project's, and uncommitted changes to them would be lost.
    instead: use git restore, or unpack it in another folder
    examples:
      match: [git archive HEAD | tar x]
      miss: [git archive HEAD | tar x -C /tmp/copy, git archive --prefix=copy/ HEAD | tar x]

  - id: git/checkout-path
    verdict: ask
    write: "**"
    when: { run: git checkout *, exists: true }
    unless: { run: git checkout --ours|--theirs }
    class: C4
    reason: *loses
    instead: *stash
    examples:
      match: ["mkdir notes && git checkout notes"]
      miss: [git checkout main]

  - id: git/restore
    verdict: ask
    run: git restore
    except: git restore --staged|--ours|--theirs
    class: C4
    reason: *loses
    instead: *stash
    examples:
      match: [git restore src/main.rs]
      miss: [git restore --staged src/main.rs]

  - id: git/clean
    verdict: ask
    run: git clean
    class: C4
    reason: This deletes untracked files for good, and here would lose {loss}.
    instead: git clean -n to list them, then remove the ones that you made
    examples:
      match: [git clean -fd]
      miss: [git clean -n]

  - id: git/delete-branch
    verdict: ask
    run: *drops-branch
    except: git branch --remotes
    class: C3
    reason: &moves-branch This deletes or moves a branch, and here would lose {loss}.
    instead: git branch -d, which refuses to lose commits
    examples:
      match: [git branch -D topic, git branch --delete --force topic, git branch -f main HEAD~3]
      miss: [git branch -d topic, git branch -M main]

  - id: git/replace-branch
    verdict: ask
    run: [git checkout -B, git switch -C, git branch -M|-C]
    when: { unsaved: true }
    class: C3
    reason: *moves-branch
    instead: choose a name that no branch has
    examples:
      match: [git checkout -B topic origin/topic]
      miss: [{ command: git checkout -B topic, unsaved: false }]

  - id: git/remove-worktree
    verdict: ask
    run: git worktree remove --force
    class: C4
    reason: This deletes a working tree, and here would lose {loss}.
    instead: git worktree remove, without --force
    examples:
      match: [git worktree remove --force ../other]
      miss: [git worktree remove ../other]

  - id: git/mcp
    verdict: ask
    tool: mcp__*git{_,-}{reset,clean,push}
    when: [{ input: { mode: hard } }, { input: { force: "true" } }]
    class: C4
    reason: "{tool} discards work, or overwrites a remote's history."
    instead: Run the git command itself, which passes if nothing would be lost.
    examples:
      match: [{ tool: mcp__git__git_reset, input: { mode: hard } }, { tool: mcp__git__git_push, input: { force: true } }]
      miss: [{ tool: mcp__git__git_reset, input: { repo_path: . } }]
