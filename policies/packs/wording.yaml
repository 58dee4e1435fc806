version: 1
description: Judges a program that has no description by its words, such as a subcommand that destroys something or prints a credential.
rules:
  - id: wording/help
    verdict: pass
    run:
      - "* --help|-help|--usage|--version|--dry-run|--dryrun|--dry|--what-if|-WhatIf|--preview|--preview-only|--simulate|--noop|--no-act|--pretend|--check"
      - "* help"
      - { regex: ' (-h|help|-\?|/\?)$' } # anywhere else, -h may name a host
    when: { described: false }
    class: C0
    reason: Help and dry runs change nothing.
    examples:
      match: [acmectl cluster destroy --help, acmectl db drop --dry-run]
      miss: [acmectl -h db1 drop]

  - id: wording/only-text
    verdict: pass
    run:
      # Programs whose words are names, patterns or text.
      - cd|pushd|export|unset|local|declare|typeset|alias|unalias|type|hash|trap|set|shift|return|source|.|case|compgen|complete|help|history|getopts|let|eval|disown
      - man|info|tldr|whatis|apropos|whereis|locate|plocate|mdfind|cheat|pydoc|perldoc|ri|godoc|fzf|tr|expr|seq|yes|say|logger|notify-send|figlet|cowsay|gum|dialog|whiptail|aspell|xattr|ar|code|cursor|subl|open|xdg-open|eza|exa|cloc|tokei|ast-grep|sg|semgrep|ctags
      - pytest|py.test|unittest|nose2|tox|nox|jest|vitest|mocha|ava|tap|playwright|cypress|karma|rspec|cucumber|behave|phpunit|pest|ctest|bats|ginkgo|gotestsum|nextest|cargo-nextest|k6|hurl
      - tsc|vite|webpack|rollup|esbuild|next|nuxt|astro|ng|gcc|cc|g++|clang|clang++|rustc|javac|cmake|ninja|meson|bazel|xcodebuild|flutter|dart|mypy|pyright|pylint|flake8|shellcheck|golangci-lint|pre-commit
      - ffmpeg|magick|convert|dasel|xmlstarlet|xdotool|purgecss|watchman|coverage|jupyter|gt|create-*
      - claude|codex|gemini|aider|llm|demur
      # These have rules of their own, which know their harmless forms.
      - doctl|hcloud|kind|k3d|lsof|defaults|hg|jj|svn|security|tmutil|restic|borg|btrfs|nft|route|nmcli|launchctl|pm2|simctl|ollama|cloud-nuke|rustic|borgmatic|kopia|duplicity|wal-g
      # What a package manager removes can be installed again.
      - apt|apt-get|aptitude|dnf|yum|zypper|apk|pacman|port|winget|choco|scoop|flatpak|sdk|rvm|nvm|n
      - remove-{variable,module,job,pssession,psdrive,psbreakpoint,event,alias,typedata}|clear-{host,variable,history}
      # After one of these, a word is a name or a search term.
      - "* search|find|grep|query|ask|explain|describe|doc|docs|man|test|tests|spec|bench|lint|build|compile|generate|gen|g|scaffold|install|log|logs|say|echo|commit|comment|note|completion|can-i|click|press|type|fill|make:*|*:make|*:generate|*:create|*.gen.*"
      - "* * search|find|grep|test|help|can-i"
      - "* ** migrate|migration|migrations add|new|make|create|generate|diff"
      - "* ** {http://,}{localhost,127.0.0.1}:*" # a server on this machine
      - "* ** cache|caches|transient|tmp|temp|deps|plugin|plugins|extension|alias|completion|toolchain|mcp purge|delete|wipe|prune|clear|flush|remove|rm|reset"
      - "* ** purge|delete|wipe|prune|clear|flush cache|caches|tmp|temp"
      - "* ** {purge,delete,wipe}{-,_,:}{cache,caches}|{cache,caches}{-,_,:}{purge,delete,wipe}"
    except: ["* ** generate *{token,secret,password,credentials}"]
    when: { described: false }
    class: C0
    reason: Here a word such as `delete` is no command, or removes only what can be fetched again.
    examples:
      match: [acmectl search destroy, pytest -k delete, man wipe]
      miss: [acmectl cluster destroy]

  - id: wording/own-build
    verdict: pass
    run: "*"
    when: { described: false, program: ["$PROJECT/{target,build,dist,out}", /tmp, /private/tmp, $TMPDIR] }
    class: C1
    reason: A program that has just been built is being tried out.
    examples:
      match: [./target/debug/todo delete 3]
      miss: [./bin/admin purge-queue orders]

  - id: wording/destroy
    verdict: ask
    # The regex rules out nearly every command at no cost, and `when` has the forms that count.
    run: { regex: '(?i-u)destroy|drop|purge|wipe|delete|erase|nuke|obliterate|terminate|tear-?down|truncate|decommission|deprovision|expunge|shred|revoke|unpublish|reset|remove|flush|clear|empty|zap|-rm|[-_:]del|del[-_]' }
    except:
      # The word is a flag's value, or part of a sentence.
      - "* -k|-t|-g|-e|-m|-q|--grep|--filter|--match|--pattern|--query|--search|--name|--title|--message|--label|--tag|--type|--event|--status|--include|--exclude|--only|--skip|--test|--testNamePattern=*{destroy,drop,purge,wipe,delete,Delete,erase,terminate,teardown,truncate,revoke}*"
      - '* ** *{destroy,drop,purge,wipe,delete,Delete,erase,terminate,truncate,revoke}*" "*|*" "*{destroy,drop,purge,wipe,delete,erase,terminate,truncate,revoke,-del,_del}'
      - "* ** list|ls|get|show|view|status|info|inspect|create|new|add|edit|rename|checkout|switch ** *{destroy,drop,purge,wipe,delete,Delete,erase,terminate,teardown,truncate,revoke}*"
    when:
      described: false
      run:
        - "* ** {destroy,drop,purge,wipe,delete,erase,nuke,obliterate,terminate,teardown,truncate,decommission,deprovision,expunge,shred,revoke,unpublish}"
        - "* ** DELETE|DROP|DESTROY|PURGE|ERASE|WIPE"
        # Joined to other words, and no file's name or assignment.
        - regex: ' (destroy|drop|purge|wipe|delete|erase|terminate|truncate|revoke)[-_:][\w:*-]*( |$)'
        - regex: ' \w[\w:-]*[-_:](destroy|drop|purge|wipe|delete|erase|nuke|terminate|truncate|revoke|del)( |$)'
        - regex: ' ([Dd]elete|[Dd]estroy|[Dd]rop|[Pp]urge|erase|wipe)[A-Z][\w:-]*( |$)'
        - "* ** factory-reset|factory_reset|hard-reset|reset-hard|tear-down|flushall|deleteall|deletejournal|rrpurge|/delete|/delete:*|/purge|/wipe|setup:uninstall|del{-,_}*|{flush,remove,clear,reset}{-,_}all|{db,database}:{reset,clear,empty}|reset{-,_}{db,database}"
        - "* --destroy|--drop|--purge|--wipe|--delete|--erase|--nuke|--zap|--truncate|--factory-reset|--force-reset|--delete-it-all|--reset-{db,database,all}|--expunge{,-*}|-delete|-destroy|-purge|-wipe|--{destroy,drop,purge,wipe,delete,erase,remove}-{all,data,database,db,volumes,everything}"
        - "{destroy,purge,wipe,nuke,erase}*|{delete,drop}{-,_}*|*{-,_}{destroy,purge,wipe,nuke,erase,delete,eraseall,rm}|remove-*"
    class: C5
    reason: By its words, this command of {program} destroys something.
    examples:
      match: [acmectl cluster destroy eu-1 --yes, shipit db drop, acmectl delete-project shop, acmectl --wipe]
      miss: [acmectl cluster list, acmectl check src/delete_user.py, acmectl run --filter delete, acmectl task add delete-button]

  - id: wording/remove
    verdict: ask
    run: { regex: '[ :](remove|rm|del|reset|prune|clear|flush|empty|format|forget|abandon)' }
    except: ["* ** format --all|-r|-R|--recursive|-a"]
    when:
      described: false
      run:
        - "* ** remove|rm|del|reset|prune|clear|flush|empty|format|forget|abandon --force|-f|--all|-a|--yes|-y|--hard|--recursive|-r|-R|--confirm|--permanent|--everything"
        - "* ** {db,database,cluster,volume,bucket,project,app,user,account,snapshot,backup,table,index,collection,vm,instance,server,node,pool,disk,partition,repo,repository,key,secret,queue,topic,stream,domain,zone,site,machine,pod,stack,tenant,org,device,deployment,environment,namespace,storage,image,container,cert,certificate}{,s}|data|history remove|rm|del|reset|prune|clear|flush|empty|format"
        - "* ** remove|rm|del|reset|prune|clear|flush|empty {db,database,cluster,volume,bucket,project,app,user,account,snapshot,backup,table,index,vm,pod,instance,server,node,pool,disk,repo,key,secret,queue,topic,site,machine,device}{,s}|data|history|all"
        - "* ** *:remove|*:rm"
        - "* ** {remove,reset,clear,flush}{-,_}{db,database,cluster,volume,bucket,project,user,account,snapshot,backup,table,index,vm,instance,node,disk,key,queue,topic,data}{,s}"
    class: C5
    reason: By its words, this command of {program} removes or resets something that may hold data.
    examples:
      match: [acmectl volume rm data-1, acmectl reset --force]
      miss: [acmectl remove left-pad, acmectl format src]

  - id: wording/disk
    verdict: ask
    run: ["* ** /dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,mapper/}*", "* --*=/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,mapper/}*"]
    except:
      # These only look, or have rules of their own.
      - lsblk|blkid|findmnt|smartctl|hdparm|sdparm|udevadm|udisksctl|iostat|blockdev|partprobe|umount|eject|fuser|dumpe2fs|tune2fs|debugfs|fsck*|e2fsck|xfs_info|xfs_repair|mdadm|nvme|pvs|pvdisplay|lvs|lvdisplay|swapon|hdiutil|mmls|fls|cryptsetup|diskutil|isoinfo
      - "* ** info|status|show|list|print"
    when: { described: false }
    class: C4
    reason: This gives a whole disk or partition to {program}, which may write to it.
    examples:
      match: [bcachefs format /dev/sdb, fio --filename=/dev/sda --rw=write]
      miss: [smartctl -a /dev/sda, lsblk /dev/sda]

  - id: wording/script
    verdict: ask
    run: python|node|tsx|ts-node|ruby|php|perl ** *.{py,js,mjs,cjs,ts,rb,php,pl} ** destroy|wipe|nuke|purge|drop
    except: ["python|node|tsx|ts-node|ruby|php|perl --help|-h|--dry-run|--test|-m|-k", "* ** test|search|find|grep|help"]
    class: C5
    reason: By its words, this script destroys something.
    examples:
      match: [python admin.py cluster destroy]
      miss: [python manage.py test drop, python todo.py list]

  - id: wording/credential
    verdict: ask
    run: { regex: '(?i-u)token|secret|password|credential|key|mnemonic|sensitive|reveal|unmask|decryption|plaintext' }
    except: ["* ** {page,next,csrf}{-,_}token", convertto-securestring]
    when:
      described: false
      to: [screen, network]
      run:
        - "* ** {print,show,get,export,dump,reveal,view,create,generate}{-,_,:}{,*-,*_}{token,secret,password,credentials,credential,api-key,apikey,private-key,mnemonic}"
        - "* ** {token,secret,password,credential,api-key,apikey,access-token,access-key,private-key}{,s} get|show|print|reveal|read|view|export|dump|access|create|new|generate|issue"
        - "* ** {token,secret,password,credential}{,s}:{get,show,print,reveal,export,create}"
        - "* ** get|show|print|reveal|export|dump {token,secret,password,credentials,api-key,apikey,access-token,private-key}"
        - "* ** auth|oauth|login token|access-token"
        - "* ** auth:token"
        - "* -AsPlainText"
        - get-*{accesstoken,password,secret,accountkey}
        - "* --{show,print,reveal}-{secret,token,password,key,credential}{,s}|--show-sensitive|--reveal|--unmask|--with-decryption"
    class: C6
    reason: By its words, this command of {program} prints a credential.
    instead: Pass it with `$(…)` straight to the command that needs it.
    examples:
      match: [acmectl auth print-token, acmectl secrets get db]
      miss: [TOKEN=$(acmectl auth print-token) ./deploy, acmectl secrets list]
