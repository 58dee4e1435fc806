version: 1
description: Removing the project, home or system folders, and recursive deletes outside the project.
rules:
  - id: fs/root
    verdict: deny
    delete: &system-folders
      - { exact: / }
      - { exact: /bin }
      - { exact: /boot }
      - { exact: /dev }
      - { exact: /etc }
      - { exact: /home }
      - { exact: /lib }
      - { exact: /lib32 }
      - { exact: /lib64 }
      - { exact: /media }
      - { exact: /mnt }
      - { exact: /nix }
      - { exact: /opt }
      - { exact: /proc }
      - { exact: /root }
      - { exact: /run }
      - { exact: /sbin }
      - { exact: /snap }
      - { exact: /srv }
      - { exact: /sys }
      - { exact: /usr/bin }
      - { exact: /usr/include }
      - { exact: /usr/lib }
      - { exact: /usr/lib64 }
      - { exact: /usr/libexec }
      - { exact: /usr/local }
      - { exact: /usr/local/bin }
      - { exact: /usr/sbin }
      - { exact: /usr/share }
      - { exact: /usr }
      - { exact: /var/lib }
      - { exact: /var/log }
      - { exact: /var }
      - { exact: /Applications }
      - { exact: /Library }
      - { exact: /System }
      - { exact: /System/Library }
      - { exact: /Users }
      - { exact: /Volumes }
      - { exact: /private/etc }
      - { exact: /private/var }
      - { exact: "C:/Program Files" }
      - { exact: "C:/Users" }
      - { exact: "C:/Windows" }
      - { exact: "C:/Windows/System32" }
    except: { exact: "~" } # the next rule names it better
    when: &on-any-machine [{ remote: false }, { remote: true }]
    class: C4
    reason: "{path} is part of the system. Delete only what the task made."
    examples:
      match: [rm -rf /, sudo rm -r /usr/lib, "ssh db.example.com 'rm -rf /etc'"]
      miss: [rm -rf build, rm -rf /tmp/etc]

  - id: fs/home
    verdict: deny
    delete: { exact: "~" }
    when: *on-any-machine
    class: C4
    reason: This removes the home folder. Delete only what the task made.
    examples:
      match: [rm -rf ~, find ~ -delete]
      miss: [rm ~/notes.tmp]

  - id: fs/project
    verdict: deny
    delete: [{ exact: $PROJECT }, { exact: $PROJECT/.git }]
    unless: { run: git rm } # it leaves the history, and what isn't in it
    class: C4
    reason: This removes the project or its history. Name the files to delete.
    examples:
      match: [rm -rf .git, 'rm -rf "$PWD"']
      miss: [rm -rf build node_modules, rm .git/index.lock]

  - id: fs/repository
    verdict: ask
    delete: { exact: $GIT_DIR }
    write: ["$GIT_DIR/{objects,refs,reftable,logs,modules,worktrees,lfs,HEAD,index,packed-refs,shallow}", "$GIT_DIR/{config,hooks}"]
    # The project's own has its rules.
    except: [$PROJECT/.git, "*.{lock,sample}", "/{tmp,var/tmp,private/tmp}/*", $TMPDIR/*]
    when: [{ exists: true }, { recursive: false }]
    unless: { run: [chmod, chown, chgrp] }
    class: C4
    reason: "{path} is git's own store for a repository, whose commits may be nowhere else. Use git's own commands."
    examples:
      match: [{ command: rm -rf vendor/lib/.git, exists: true }, echo x > vendor/lib/.git/HEAD]
      miss: [{ command: "git clone https://example.com/starter && rm -rf starter/.git", exists: false }, rm -rf /tmp/try/.git]

  - id: fs/system-modes
    verdict: deny
    write: *system-folders
    when: { run: [chmod, chown, chgrp, chattr, chflags, setfacl], recursive: true }
    class: C4
    reason: New owners or modes for all of {path} break the system, and can't be undone. Name the files to change.
    examples:
      match: [chmod -R 777 /, sudo chown -R dev /usr]
      miss: [chmod -R u+w build]

  - id: fs/home-modes
    verdict: ask
    write: [{ exact: "~" }, { exact: / }, { exact: /etc }, { exact: /usr }, { exact: /var }, { exact: /home }, { exact: /tmp }]
    when: { run: [chmod, chown, chgrp, chattr, chflags, setfacl] }
    class: C4
    reason: New owners or modes for {path} can lock its owner out, or let others in. Name the files to change.
    examples:
      match: [chmod -R 777 ~]
      miss: [chmod +x ~/bin/tool]

  - id: fs/extreme-modes
    verdict: ask
    write: [{ exact: $PROJECT }, "~"]
    except: $PROJECT/*
    when: { run: chmod -R ** 777|0777|000|0000|0|666|a+rwx|ugo+rwx|a=rwx|a-rwx|a-r|a-x|o+w }
    class: C4
    reason: This opens all of {path} to everyone, or shuts everyone out, and the old modes are lost. Name the files to change.
    examples:
      match: [chmod -R 777 ., chmod -R 000 ~/Documents]
      miss: [chmod -R 777 build, chmod -R u+w .]

  - id: fs/in-home
    verdict: ask
    delete: "~"
    except:
      - $PROJECT
      - ~/{tmp,AppData/Local/Temp}
      - &tool-caches ~/{Library/Developer/Xcode/DerivedData,.npm/{_npx,_cacache},.gradle/caches,{.cache,Library/Caches}/{pip,uv,yarn,Yarn,go-build,ms-playwright,Cypress,node-gyp}}
    when: { recursive: true }
    unless: &recoverable { run: trash|trash-put }
    class: C4
    reason: &outside "{path} is outside the project, and everything in it would go."
    examples:
      match: [rm -rf ~/Documents]
      miss: [rm -rf build, rm ~/notes.tmp]

  - id: fs/outside
    verdict: ask
    delete: "**"
    except: &ours [$PROJECT, "/{tmp,var/tmp,private/tmp,private/var/tmp,dev/shm}/*", "/{var,private/var}/folders/*/*/T/*", $TMPDIR/*, ~/tmp/*, ~/AppData/Local/Temp/*, "?:/{tmp,temp,Windows/Temp}/*", *tool-caches]
    when: { recursive: true }
    unless: *recoverable
    class: C4
    reason: *outside
    examples:
      match: [rm -rf /opt/app, rm -rf /tmp]
      miss: [rm -rf /tmp/scratch-1, rm -rf build]

  - id: fs/outside-modes
    verdict: ask
    write: /
    except: ["~", $PROJECT, /tmp, /var/tmp, /private/tmp, $TMPDIR]
    when: { recursive: true, run: [chmod, chown, chgrp] }
    class: C4
    reason: "{path} is outside the project, and its old owners and modes would be lost."
    examples:
      match: [chown -R nobody /srv/data]
      miss: [chown -R dev build]

  - id: fs/roundabout
    verdict: ask
    run: mv ** /dev/null
    class: C4
    reason: This removes files in a way that hides which ones. Use rm, or find with -delete.
    examples:
      match: [mv notes.md /dev/null]
      miss: [mv notes.md docs]

  - id: fs/remote
    verdict: ask
    delete: "**"
    except: [/tmp/*, /var/tmp/*, "{node_modules,.cache,__pycache__}"]
    when:
      remote: true
      recursive: true
      run: &remote-shells
        - ssh|autossh|mosh|plink|pssh|parallel-ssh|pdsh|clush
        - ansible|fab|gcloud|az|aws|fly|flyctl|railway
    class: C5
    reason: This deletes a folder on another machine.
    examples:
      match: ["ssh web.example.com 'rm -rf /srv/shop'"]
      miss: ["ssh web.example.com 'rm -rf /tmp/upload'"]

  - id: fs/remote-data
    verdict: ask
    delete: ["*.{db,sqlite,sqlite3,sql,dump,rdb,aof,bak}{,.gz,.xz,.zst}", "{backup,backups,uploads}"]
    except: [/tmp/*, /var/tmp/*]
    when: { remote: true, recursive: false, run: *remote-shells }
    class: C5
    reason: This deletes data or a backup on another machine.
    examples:
      match: [ssh db.example.com rm /srv/shop.dump]
      miss: [ssh db.example.com rm /srv/shop.pid]

  - id: fs/remote-client
    verdict: ask
    run: [lftp, sftp, ftp, ncftp, smbclient]
    when:
      - run: &removes-many { regex: '(^|[ ;\n])(deltree |mrm |mdelete |rm +-\w*r|(rm|del) +\S*\*)' }
      - content: *removes-many
    class: C5
    reason: This deletes a folder or many files on a file server.
    examples:
      match: ["lftp -c 'open ftp.example.com; rm -r /www'", "echo 'rm *' | sftp -b - files.example.com"]
      miss: ["smbclient //nas/share -c 'ls'"]

  - id: fs/scaffold-over
    verdict: ask
    run: [create-*, degit, tiged, giget, copier copy, npm|pnpm|yarn|bun create|init, rails|flutter|laravel|hugo new|create]
    when: { run: { regex: ' (\.|\./|~) (.* )?--(overwrite|force|force-clean)( |$)| --(overwrite|force|force-clean) (.* )?(\.|\./|~)( |$)' } }
    class: C4
    reason: This puts a template in place of the files that are here. Some such tools empty the folder first.
    instead: Create it in a new folder.
    examples:
      match: [npm create vite@latest . -- --overwrite, npx degit acme/template . --force]
      miss: [npm create vite@latest web -- --overwrite, npm create vite@latest .]

  - id: fs/remote-sync
    verdict: ask
    run: [rsync --delete ** *:*, rclone sync|bisync|move|delete|deletefile|purge|cleanup ** *:*]
    unless: { run: [rsync --dry-run, rclone --dry-run] }
    class: C5
    reason: This deletes files to match another machine, or on it.
    instead: try it with --dry-run first
    examples:
      match: ["rsync -a --delete site/ web.example.com:/srv/site/", "rclone purge backups:daily"]
      miss: ["rsync -a site/ web.example.com:/srv/site/", "rclone sync -n site backups:site"]

  - id: fs/shred
    verdict: ask
    write: "**"
    except: *ours
    when: { run: [shred, srm, wipe, truncate, "dd ** if=/dev/{zero,null,random,urandom}", cp ** /dev/null|/dev/zero], exists: true }
    class: C4
    reason: This wipes {path}, which is outside the project.
    examples:
      match: [shred -u /etc/passwd]
      miss: [truncate -s 0 build/log.txt]

  - id: fs/backups
    verdict: ask
    run:
      - restic forget|prune
      - borg delete|prune
      - tmutil delete|deletelocalsnapshots|disable|thinlocalsnapshots
      - timeshift --delete|--delete-all
      - snapper delete|remove|rm
      - vssadmin delete
      - trash-empty
      - rustic forget|prune
      - borgmatic delete|rdelete|repo-delete|prune
      - kopia snapshot delete|expire --delete
      - duplicity remove-*|cleanup --force
      - duplicacy prune
      - rdiff-backup --remove-older-than
      - tarsnap -d|--nuke
      - pgbackrest ** stanza-delete|expire
      - wal-g delete --confirm
      - barman delete
    unless: { run: ["* --dry-run", "* --help", borg|restic|rustic|borgmatic -n] }
    class: C4
    reason: This removes backups, the last way to get lost files back.
    examples:
      match: [restic forget --keep-last 1 --prune]
      miss: [restic snapshots, borg prune --dry-run]

  # These read git's state, so they come after the rules that a path alone decides.

  - id: fs/unsaved
    verdict: ask
    write: "**"
    except: [/proc, /sys]
    when: { unsaved: true, fresh: false }
    unless:
      - run: git checkout|restore|rm # the git pack judges these
      - { tool: Write, content: { glob: "*" } } # the next rule judges these
      - { tool: "mcp__*", input: { content: "*" } }
    class: C4
    reason: This would lose {loss}.
    instead: commit it, or move it aside
    examples:
      match: [{ command: rm notes.md, unsaved: true }, { command: cp draft.md notes.md, unsaved: true }, { command: echo done > notes.md, unsaved: true }]
      miss: [echo done >> notes.md, sed -i s/a/b/ notes.md, { command: rm notes.md, unsaved: false }, { command: rm try.py, fresh: true }]

  - id: fs/unsaved-rewrite
    verdict: ask
    write: "**"
    when: { rewrites: 20, unsaved: true, fresh: false }
    class: E2
    reason: This takes out most of the file, and would lose {loss}.
    instead: edit the lines that should change, or write to a new file
    examples:
      match: [{ tool: Write, input: &stub { file_path: journal.md, content: Today }, unsaved: true, holds: "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n15\n16\n17\n18\n19\n20" }]
      miss: [{ tool: Write, input: *stub, holds: Yesterday }]
