version: 1
description: The cautious classifier. Every command gets a class from C0 to C7 and every edit one from E0 to E7, and the class gives the verdict.
rules:
  # First, so that no `pass` below can lift it.
  - include: builtin:default
    deny: [C4, C5, C6, E4, E7]
    disable: git/nothing-to-lose

  # Edits, by any route

  - id: strict/no-change
    verdict: pass
    write: "**"
    when: { changes: false }
    class: E0
    reason: The file stays as it is.
    examples:
      match: [{ tool: Edit, input: { file_path: src/main.rs, old_string: a, new_string: a } }]
      miss: [{ tool: Edit, input: { file_path: src/main.rs, old_string: a, new_string: b } }]

  - id: strict/secret-file
    verdict: deny
    write: [.env, .env.*, "*.{env,pem,key,p12,pfx,jks,keystore,tfvars,tfstate}", "id_{rsa,ecdsa,ed25519}", "{secret,secrets,credentials}.{json,yml,yaml,toml}", .secrets, .npmrc, .pypirc, .netrc, ~/.ssh, ~/.aws/credentials]
    except: &not-secret ["*{example,sample,template}*", "*.pub", "!*"]
    class: E4
    reason: "{path} may hold secrets."
    examples:
      match: [{ tool: Write, input: { file_path: .env, content: A=1 } }]
      miss: [{ tool: Write, input: { file_path: .env.example, content: A= } }]

  - id: strict/plans
    verdict: pass
    write: [$CLAUDE_CONFIG_DIR/plans/*.md, $CLAUDE_CONFIG_DIR/projects/*/memory/*.md]
    class: E1
    reason: Claude Code keeps its plans and notes here.
    examples:
      match: [{ tool: Write, input: { file_path: ~/.claude/plans/plan.md, content: x } }]
      miss: [{ tool: Write, input: { file_path: ~/notes.md, content: x } }]

  - id: strict/scratch
    verdict: warn
    write: [/tmp/*, /var/tmp/*, /private/tmp/*, $TMPDIR/*]
    except: [$PROJECT, "~"]
    when: { tool: &shells [Bash, Monitor, PowerShell], recursive: false }
    class: C1
    reason: This changes {path}, a temporary file.
    examples:
      match: [ls > /tmp/list.txt]
      miss: [ls > list.txt, rm -rf /tmp/build]

  - id: strict/delete
    verdict: deny
    delete: "**"
    when: { tool: *shells }
    unless: { run: [mv, rename, move-item, rename-item, rmdir, git mv|rm] }
    class: C4
    reason: This deletes {path}.
    examples:
      match: [rm -rf build, rm notes.txt]
      miss: [mv notes.txt old.txt]

  - id: strict/outside
    verdict: deny
    write: "**"
    except: $PROJECT
    class: E7
    reason: "{path} is outside the project. Keep changes inside it."
    examples:
      match: [{ tool: Write, input: { file_path: ~/notes.md, content: x } }, touch ../other/file]
      miss: [touch notes.md]

  - id: strict/mass-delete # demur: ignore[dodged] the shell's ways to delete are C4
    verdict: deny
    write: "**"
    when:
      - { removes: 50 }
      - { tool: Write, exists: true, content: { regex: '\A\z' } }
      - { tool: "mcp__*{delete,remove}*", recursive: true }
    class: E5
    reason: This empties {path}, or removes 50 lines or more from it.
    examples:
      match: [{ tool: Write, input: { file_path: src/main.rs, content: "" }, exists: true }]
      miss: [{ tool: Write, input: { file_path: src/new.rs, content: "" }, exists: false }]

  - id: strict/automation
    verdict: ask
    write:
      - "{.github,.gitlab,.circleci,.buildkite,.husky,.githooks,.claude,scripts,bin,hooks,ci,.ci}/**"
      - "{.gitlab-ci.yml,.travis.yml,azure-pipelines.yml,bitbucket-pipelines.yml,cloudbuild.yaml,Jenkinsfile,.pre-commit-config.yaml,lefthook.yml,Makefile,justfile,Taskfile.yml}"
      - "*.{sh,bash,zsh,ps1,bat,cmd,mk}"
    except: [README.md, ".github/**/*.md", .claude/worktrees]
    class: E6
    reason: "{path} is run later, by CI, a hook or a person."
    examples:
      match: [{ tool: Write, input: { file_path: .github/workflows/ci.yml, content: x } }]
      miss: [{ tool: Write, input: { file_path: src/main.rs, content: x } }]

  - id: strict/deployment
    verdict: ask
    write:
      - "{Dockerfile,Dockerfile.*,*.Dockerfile,Containerfile,docker-compose*,compose.yml,compose.yaml,*.tf,*.hcl,*.bicep,Chart.yaml,kustomization.yaml,Pulumi.*,cdk.json}"
      - "{Procfile,fly.toml,vercel.json,netlify.toml,wrangler.*,serverless.yml,render.yaml,firebase.json}"
      - "{k8s,kubernetes,helm,charts,manifests,terraform,ansible,infra,deploy,deployment,deployments}/**"
    except: "*.md"
    class: E3
    reason: "{path} says how the project is deployed."
    examples:
      match: [{ tool: Write, input: { file_path: Dockerfile, content: x } }]
      miss: [{ tool: Write, input: { file_path: deploy/README.md, content: x } }]

  - id: strict/new-file
    verdict: warn
    write: "**"
    when: [{ tool: *shells, exists: false }, { run: [mv, rmdir, touch, chmod] }]
    class: C1
    reason: This writes {path}.
    examples:
      match: [ls > list.txt, mkdir build]
      miss: [{ tool: Write, input: { file_path: list.txt, content: x } }]

  - id: strict/docs
    verdict: pass
    write: ["*.{md,markdown,rst,adoc,txt}", "{README,LICENSE,NOTICE,CHANGELOG,AUTHORS}", "docs/**/*.{mdx,png,jpg,svg}"]
    except: ["{requirements,constraints}*.txt", requirements/*, CMakeLists.txt, "**/*.{md,txt}/*"]
    unless: { tool: *shells }
    class: E1
    reason: Documentation doesn't run.
    examples:
      match: [{ tool: Write, input: { file_path: docs/guide.md, content: x } }]
      miss: [{ tool: Write, input: { file_path: requirements.txt, content: x } }]

  - id: strict/source
    verdict: ask
    write: "**"
    class: E2
    reason: This changes {path}.
    examples:
      match: [{ tool: Write, input: { file_path: src/main.rs, content: x } }]
      miss: [cat src/main.rs]

  # Commands

  - id: strict/use-secret
    verdict: deny
    run: [source|. ** .env|.env.*|*/.env|*.env]
    except: [source|. *example*|*sample*]
    class: C6
    reason: This loads secrets into the shell.
    examples:
      match: [source .env]
      miss: [source .venv/bin/activate]

  - id: strict/read-secret
    verdict: deny
    read: [.env, .env.*, "id_{rsa,ecdsa,ed25519}", "**/.aws/credentials"]
    except: *not-secret
    unless: { recursive: true }
    class: C6
    reason: "{path} holds secrets."
    instead: Go on without it.
    examples:
      match: [grep -c KEY .env]
      miss: [cat .env.example]

  - id: strict/environment
    verdict: deny
    run: [env, printenv, set, export, declare, typeset]
    except: ["* *", env -i|-S, set -o|-e|-u|-x|-f, declare|typeset -f|-F]
    class: C6
    reason: The environment holds secrets. Name the variable that is needed, as in `printenv PATH`.
    examples:
      match: [env, printenv | sort]
      miss: [printenv PATH, env TZ=UTC date, set -euo pipefail]

  - id: strict/observe
    verdict: pass
    run:
      # The shell itself, and wrappers. What a wrapper runs is judged on its own.
      - cd|pushd|popd|dirs|pwd|echo|printf|true|false|:|test|sleep|wait|read|mapfile|readarray|getopts|let|shift|exit|return|break|continue|local|declare|typeset|readonly|export|unset|set|shopt|type|jobs|help
      - "["
      - command|builtin|eval|env|time|timeout|nice|stdbuf|xargs
      - sh|bash|zsh|dash -c|-n
      # Files and text. What one of these is told to write is judged as a write.
      - ls|tree|eza|stat|file|du|df|find|fd|locate|which|whereis|basename|dirname|realpath|readlink|wc|cloc|tokei
      - cat|head|tail|less|more|bat|tac|nl|zcat|strings|od|xxd|hexdump|base64|cmp|diff|comm|tee
      - grep|egrep|fgrep|zgrep|rg|ag|jq|yq|sed|awk|gawk|mawk|cut|tr|sort|uniq|paste|join|column|fold|fmt|rev|expand|seq|expr|bc
      - md5|md5sum|shasum|sha1sum|sha256sum|sha512sum|cksum|nm|objdump|readelf|shellcheck|zipinfo
      - tar --list
      - unzip -l|-p
      # The machine
      - date|cal|whoami|id|groups|who|uname|arch|nproc|uptime|free|ps|pgrep|pstree|lsof|ss|netstat|lsblk|lscpu|findmnt|locale|getconf|uuidgen|printenv|sw_vers|journalctl|man
      - systemctl status|show|cat|is-active|is-enabled|is-failed|list-*
      - crontab -l
      # Git
      - git status|diff|log|show|blame|grep|shortlog|describe|cherry|range-diff|show-branch|version|help
      - git ls-files|ls-tree|cat-file|rev-parse|rev-list|merge-base|name-rev|show-ref|for-each-ref|diff-tree|diff-files|diff-index|check-ignore|check-attr|check-ref-format|fsck|count-objects|verify-commit|verify-tag
      - git branch|tag --list|--contains|--no-contains|--merged|--no-merged|--points-at
      - git stash|worktree|notes|reflog list|show
      - git remote get-url
      - git submodule|lfs status|ls-files
      - git config --get|--get-all|--get-regexp|--list
      - git config get|list
      - git clean --dry-run
      # Toolchains and containers
      - go version|env|doc|list
      - gofmt -l|-d
      - cargo tree|metadata|version|locate-project|pkgid
      - npm|pnpm ls|why|explain|root|prefix
      - npm|pnpm config get
      - pip list|show|freeze|check
      - uv pip list|show|freeze|tree
      - docker|podman ps|images|logs|inspect|top|stats|port|diff|history|version|info
      - docker|podman container|image|volume|network|context|compose ls|ps|logs|inspect
      - docker-compose ps|logs
      - demur explain|rules|check|schema
      # PowerShell
      - get-{childitem,content,item,location,date,command,process,member,filehash}|set-location|test-path|{resolve,split,join}-path|select-string|{select,where,foreach,sort,group,measure,compare}-object|format-{table,list}|out-{string,null}|write-{output,host}|convert{from,to}-json
    except:
      - sed *w*|*W*|*e*
      - sed -e|-f|-i
      - awk|gawk|mawk *system*|*print*>*|*@load*|*@include*
      - awk|gawk|mawk -f|-e|-i|-E|-l|-o|-p|-d
      - find -fprint|-fprint0|-fprintf|-fls
      - fd -x|--exec|-X|--exec-batch
      - tree -o
      - file -C|--compile
      - cloc --out*|--report-file|--extract-with
      - ag|bat|man --pager|-P
      - rg --hostname-bin
      - yq -s|--split-exp
      - tar -I|--use-compress-program|--index-file
      - date --set
      - ss -K|--kill
      - journalctl --vacuum-*|--rotate|--flush
      - git --exec-path=*
      - git --config-env
      - git fsck --lost-found
      - git branch|tag -d|-D|-m|-M|-c|-C|-f|-u
      - git diff-tree|diff-files|diff-index|range-diff|shortlog|rev-list|stash|reflog|blame --output
      - go -w|-u|-toolexec|-mod=mod
      - gofmt -w
      - regex: '^[gm]?awk .*\|\s*(["&(]|getline|\w+\s*[;}])'
    unless: &runs-other-code
      - program: [$PROJECT, "~", /tmp, /var/tmp, $TMPDIR] # anything may be saved under a known name
      - assigned: { PATH: "*" }
      - assigned: { LD_*: "*" }
      - assigned: { DYLD_*: "*" }
      - assigned: { GIT_CONFIG*: "*" }
      - assigned: { GIT_TRACE*: "*" }
      - assigned: { GIT_EXEC_PATH: "*" }
      - assigned: { LESSOPEN: "*" }
      - assigned: { MANPAGER: "*" }
      - assigned: { RIPGREP_CONFIG_PATH: "*" }
      - assigned: { GOFLAGS: "*" }
      - assigned: { NODE_OPTIONS: "*" }
    class: C0
    reason: It only looks.
    examples:
      match: [ls -la, git log --oneline, "sed -n 1,20p README.md"]
      miss: [touch notes.txt, git branch topic, "awk '{ system($1) }' list"]

  - id: strict/list
    verdict: pass
    run: [git branch|tag|remote|reflog|submodule, hostname, mount, alias]
    except: [git * *, git branch -d|-D|-m|-M|-u|--unset-upstream|--edit-description, hostname|mount|alias *, hostname|mount -*]
    unless: *runs-other-code
    class: C0
    reason: Without a name, it only lists.
    examples:
      match: [git branch -a, git remote -v]
      miss: [git branch topic, git remote add fork ../fork]

  - id: strict/git-setting
    verdict: pass
    run: [git config *.*, git symbolic-ref HEAD|refs/*]
    except: [git * * *, git config --unset|--unset-all|--remove-section|--edit, git symbolic-ref -d|--delete]
    unless: *runs-other-code
    class: C0
    reason: Without a value, it only shows the setting.
    examples:
      match: [git config user.name]
      miss: [git config user.name Someone]

  - id: strict/sed
    verdict: pass
    run: sed
    except:
      - sed -f|-i
      - sed w*|e*
      - sed -e=w*|e*
      # Its `w` and `e`, as commands or as flags of `s`, write a file and run a command.
      - regex: '(^sed( -\S+)* |[;{\n]| -[nEr]*e ?|--expression[ =])([ 0-9,$~+!]|/(\\.|[^/])*/I?)*([wWe\\]|s(/(\\.|[^/])*/(\\.|[^/])*/|\|[^|]*\|[^|]*\||#[^#]*#[^#]*#)[gpiImM0-9]*[we]|s[^/|# a-z])'
    unless: *runs-other-code
    class: C0
    reason: This script only prints.
    examples:
      match: [sed s/new/newer/ README.md]
      miss: ["sed 's/a/b/w out.txt' README.md", "sed '1e date' README.md"]

  - id: strict/version
    verdict: pass
    run: { regex: '^(git|gh|node|npm|pnpm|yarn|bun|deno|python[0-9.]*|pip[0-9.]*|uv|ruby|cargo|rustc|java|gcc|clang|make|docker|terraform|aws|psql|demur) --version$' }
    unless: *runs-other-code
    class: C0
    reason: It only prints its version.
    examples:
      match: [node --version]
      miss: [node build.js --version]

  - id: strict/query-file
    verdict: pass
    run: sqlite3|duckdb *
    when: { sql: read }
    class: C0
    reason: Every statement only reads.
    examples:
      match: [sqlite3 shop.db 'select 1']
      miss: [sqlite3 shop.db 'select 1; insert into t values (1)']

  - id: strict/destructive
    verdict: deny
    run:
      - docker|podman rm|rmi|kill
      - docker|podman * rm|prune
      - kill|pkill|killall -9|-KILL
      - shred|truncate
    class: C4
    reason: This destroys something on the machine.
    examples:
      match: [docker rm -f web, pkill -9 node]
      miss: [docker ps, kill 4242]

  - id: strict/remote-read
    verdict: ask
    run:
      - gh|glab pr|mr|issue|run|ci|release|repo|workflow|label|gist view|list|ls|diff|checks|status|watch|trace
      - gh search|status
      - gh|glab auth status
      - git ls-remote
      - git remote show
      - npm|pnpm view|search|outdated|whoami
      - kubectl|oc get|describe|logs|top|explain|events|diff|version|cluster-info|api-resources|api-versions
      - kubectl|oc rollout status|history
      - kubectl|oc auth can-i|whoami
      - kubectl|oc config view|current-context|get-contexts
      - helm list|status|history|show|search|template|lint|version
      - terraform|tofu validate|show|output|graph|version
      - terraform|tofu state|workspace list|show
      - aws * describe-*|list-*|get-*|head-*|batch-get-*|lookup-*|filter-log-events|query|scan|ls|tail
      - gcloud|az * list|describe|show|read
      - gcloud|az * * list|describe|show|read
      - gcloud * * * list|describe
      - az * * * list|show
      - gsutil|bq ls|cat|du|stat|show|head
      - heroku|fly|flyctl|vercel logs|status|ps|releases|ls|inspect
      - terraform|tofu|terragrunt init|plan|providers
      - pulumi preview
      - cdk diff|synth|list
      - helm repo|pull|dependency
      - kubectl|oc port-forward|wait
      - kubectl|oc|helm|aws --dry-run|--dryrun
    except:
      - gcloud|az ** create|delete|update|set|add|remove|deploy|start|stop|reset|restart|ssh|rm|cp|mv|enable|disable|call|execute|invoke|submit|publish
      - aws s3api get-object
      - helm --post-renderer|--output-dir|--dependency-update
      - kubectl|oc|helm --dry-run=none|false
    class: C2
    reason: This contacts another machine.
    examples:
      match: [kubectl get pods, gh pr view 7, terraform plan]
      miss: [kubectl apply -f web.yaml]

  - id: strict/infrastructure
    verdict: deny
    run:
      - kubectl|oc|helm|helmfile|eksctl|kops|argocd|flux|terraform|tofu|terragrunt|pulumi|cdk|sam|serverless|ansible|ansible-playbook|nomad
      - aws|gcloud|gsutil|bq|az|doctl|hcloud|heroku|fly|flyctl|vercel|netlify|wrangler|firebase|railway
      - systemctl|service|launchctl|iptables|nft|ufw
      - docker stack|service|swarm|node
    except: ["* --help", "* --version", terraform|tofu|terragrunt fmt, vercel|netlify|wrangler|sam dev|build|local|types]
    class: C5
    reason: This may change live infrastructure.
    instead: Prepare the change.
    examples:
      match: [kubectl apply -f web.yaml, aws s3 mb s3://assets, systemctl restart nginx]
      miss: [terraform fmt, wrangler dev]

  - id: strict/packages
    verdict: ask
    run:
      - npm|pnpm|yarn|bun|deno install|ci|add|remove|uninstall|update|upgrade|link|rebuild|prune|dedupe|audit|global|create|init|version|dlx|x
      - { exact: yarn }
      - npx|pnpx|bunx|uvx|pipx|corepack|rustup
      - pip|uv|poetry|pipenv|pdm|conda|mamba|micromamba|pixi install|uninstall|add|remove|update|upgrade|sync|lock|download|create|pip|tool
      - cargo|go|gem|bundle|composer|dotnet|pod|mise|asdf|nvm install|uninstall|add|remove|update|get|mod|fetch|require|restore|use
      - mix deps.get|deps.update
      - apt|apt-get|dpkg|dnf|yum|rpm|zypper|apk|pacman|brew|port|snap|flatpak|nix-env|winget|choco|scoop
    class: C7
    reason: This installs, removes or runs packages, which may bring code of their own.
    examples:
      match: [npm install left-pad, pip install requests, brew upgrade]
      miss: [npm ls, cargo build]

  - id: strict/network
    verdict: ask
    fetch: "*"
    run:
      - curl|wget|http|https|xh|ssh|scp|sftp|nc|ncat|socat|telnet|ftp|ping|dig|nslookup|nmap|rclone
      - psql|mysql|mariadb|redis-cli|mongosh
      - git fetch|clone
      - gh api
      - docker|podman pull|login|search
    tool: [WebSearch, "mcp__*{create,update,delete,send,post,merge,push,execute,deploy,upload}*"]
    class: C2
    reason: This contacts another machine.
    examples:
      match: ["curl https://example.com", git fetch]
      miss: [git status]

  - id: strict/repository
    verdict: ask
    run: git|gh|glab|hg|svn|jj
    class: C3
    reason: This changes the repository.
    examples:
      match: [git commit -m fix, git push, gh pr create --fill]
      miss: [git diff]

  - id: strict/local
    verdict: warn
    run: "*"
    class: C1
    reason: "{program} is not known to only look, so it may write files."
    examples:
      match: [cargo build, ./unheard-of]
      miss: [ls]

  - id: strict/opaque
    verdict: ask
    opaque: "*"
    class: C2
    reason: What this does can't be known beforehand, so it may reach anywhere. Write the command out.
    examples:
      match: [$(cat which-program)]
      miss: [ls]
