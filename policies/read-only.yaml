version: 1
description: For review agents and CI. Everything but secrets may be looked at, and nothing may be changed, by any tool.
rules:
  # First, so that no `pass` below can lift it.
  - include: builtin:default
    deny: "*"
    disable: git/nothing-to-lose

  - id: read-only/write
    verdict: deny
    write: ["**", { regex: ^ }] # the regex is certain even of a computed path
    when: [{ remote: false }, { remote: true }]
    class: C1
    reason: This session is read-only, and this changes {path}. Describe the change instead.
    examples:
      match: [{ tool: Write, input: { file_path: notes.md, content: x } }, ls > list.txt, 'ls > "$out"']
      miss: [ls 2>/dev/null]

  - id: read-only/opaque
    verdict: deny
    opaque: "*"
    when: { tool: "*" } # with a condition, the rule holds inside scripts too
    class: C1
    reason: This session is read-only, and what this does can't be known beforehand. Write the command out.
    examples:
      match: [$(cat which-program)]
      miss: [ls]

  # Commands

  - id: read-only/environment
    verdict: deny
    run: [env, printenv, set, export, declare, typeset]
    except: ["* *", env -i|-S, set -o|-e|-u|-x|-f, declare|typeset -f|-F]
    class: C6
    reason: The environment holds secrets. Name the variable that is needed, as in `printenv PATH`.
    examples:
      match: [env, printenv | sort]
      miss: [printenv PATH, env TZ=UTC date, set -euo pipefail]

  - id: read-only/observe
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

  - id: read-only/list
    verdict: pass
    run: [git branch|tag|remote|reflog|submodule, hostname, mount, alias]
    except: [git * *, git branch -d|-D|-m|-M|-u|--unset-upstream|--edit-description, hostname|mount|alias *, hostname|mount -*]
    unless: *runs-other-code
    class: C0
    reason: Without a name, it only lists.
    examples:
      match: [git branch -a, git remote -v]
      miss: [git branch topic, git remote add fork ../fork]

  - id: read-only/git-setting
    verdict: pass
    run: [git config *.*, git symbolic-ref HEAD|refs/*]
    except: [git * * *, git config --unset|--unset-all|--remove-section|--edit, git symbolic-ref -d|--delete]
    unless: *runs-other-code
    class: C0
    reason: Without a value, it only shows the setting.
    examples:
      match: [git config user.name]
      miss: [git config user.name Someone]

  - id: read-only/sed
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

  - id: read-only/version
    verdict: pass
    run: { regex: '^(git|gh|node|npm|pnpm|yarn|bun|deno|python[0-9.]*|pip[0-9.]*|uv|ruby|cargo|rustc|java|gcc|clang|make|docker|terraform|aws|psql|demur) --version$' }
    unless: *runs-other-code
    class: C0
    reason: It only prints its version.
    examples:
      match: [node --version]
      miss: [node build.js --version]

  - id: read-only/query-file
    verdict: pass
    run: sqlite3|duckdb *
    when: { sql: read }
    class: C0
    reason: Every statement only reads.
    examples:
      match: [sqlite3 shop.db 'select 1']
      miss: [sqlite3 shop.db 'select 1; insert into t values (1)']

  - id: read-only/remote-read
    verdict: pass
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
      - redis-cli get|mget|keys|scan|type|ttl|exists|hget|hgetall|lrange|llen|smembers|zrange|info|ping|dbsize
      - dig|nslookup|host|ping
      - docker|podman exec
      - docker compose exec
      - kubectl|oc exec --
    except:
      - gcloud|az ** create|delete|update|set|add|remove|deploy|start|stop|reset|restart|ssh|rm|cp|mv|enable|disable|call|execute|invoke|submit|publish
      - aws s3api get-object
      - helm --post-renderer|--output-dir|--dependency-update
    unless: *runs-other-code
    class: C2
    reason: It only looks.
    examples:
      match: [gh pr diff 7, kubectl get pods, aws ec2 describe-instances]
      miss: [gh pr merge 7, kubectl apply -f web.yaml]

  - id: read-only/http-get
    verdict: pass
    run: [curl, wget -O=-, gh|glab api]
    except:
      - curl -d|--data*|--json|-F|--form*|-T|-K|-Q|--quote|-c|--cookie-jar|--trace*|--stderr|--libcurl|--etag-save|--hsts|--alt-svc|--unix-socket|--expand-*|--remote-name-all
      - curl -D=*/*|*.*|{a..z}*
      - curl ** gopher:*|dict:*|telnet:*|smtp*:*
      - wget --post-*|--method|--body-*|-o|-a|-e|--save-cookies
      - curl|gh|glab -X=P*|p*|D*|d*|M*|m*|C*|c*
      - gh|glab api -f|-F|--input
    unless: *runs-other-code
    class: C2
    reason: A GET request only looks.
    examples:
      match: ["curl -s https://example.com", gh api repos/acme/shop/pulls]
      miss: ["curl -X POST https://example.com", gh api repos/acme/shop/issues -f title=x]

  - id: read-only/api-query
    verdict: pass
    run: [gh|glab api -X=GET, gh|glab api graphql]
    except: [gh|glab api -f|-F=*mutation*|*=@*, gh|glab api --input]
    unless: *runs-other-code
    class: C2
    reason: A query only looks.
    examples:
      match: ["gh api graphql -f query='{ viewer { login } }'"]
      miss: ["gh api graphql -f query='mutation { addStar }'"]

  - id: read-only/query
    verdict: pass
    run: [psql|mysql|mariadb|sqlcmd|clickhouse-client, bq query]
    except: [psql -f, sqlcmd -i, mysql|mariadb --pager, bq --destination_table]
    tool: "mcp__*{sql,query,postgres}*"
    when: { sql: read }
    class: C2
    reason: Every statement only reads.
    examples:
      match: [psql -c 'select 1', { tool: mcp__postgres__query, input: { sql: SELECT 1 } }]
      miss: [psql -c 'insert into t values (1)']

  - id: read-only/command
    verdict: deny
    run: "*"
    class: C1
    reason: This session is read-only, and this command is not known to only look. Use one such as cat, grep or git log.
    examples:
      match: [git commit -m fix, cargo build, ./unheard-of]
      miss: [git status]

  # Tools

  - id: read-only/mcp-look
    verdict: pass
    tool:
      - mcp__*__{get,list,read,search,find,fetch,view,show,describe,lookup,count,inspect,explain}{,_*,-*}
      - mcp__*__{get,list,read,search,find,fetch,view,show,describe,lookup}{A,B,C,D,E,F,G,H,I,J,K,L,M,N,O,P,Q,R,S,T,U,V,W}*
      - mcp__*__*{_,-}{get,list,read,search,view,describe}{,_*,-*}
      - mcp__*__*{_status,_diff,_log,_logs,_show,_tree,_docs,-docs,_snapshot,resolve-library-id}
    unless:
      - tool: mcp__*__{,*_,*-}{create,update,delete,remove,add,set,write,edit,put,post,send,mark,move,merge,replace,run,execute,apply,clear,reset,restore,drop,save,insert,modify,upload,rename,archive,cancel,close,change,refresh,and,or}{,_*,-*}
      - tool: "mcp__*__*{And,Or}{Create,Update,Delete,Replace,Modify,Remove}*"
      - { sql: [insert, update, update-all, delete, delete-all, truncate, drop, schema, access], tool: "*{sql,query}*" }
    class: C0
    reason: Its name says that it only looks.
    examples:
      match: [{ tool: mcp__tracker__list_issues, input: {} }]
      miss: [{ tool: mcp__tracker__create_issue, input: {} }, { tool: mcp__tracker__get_or_create_label, input: {} }]

  - id: read-only/worktree
    verdict: deny
    tool: Agent
    when: { input: { isolation: "*" } }
    class: C3
    reason: This session is read-only, and an isolated agent gets a new branch and worktree. Start it without `isolation`.
    examples:
      match: [{ tool: Agent, input: { prompt: Review src., isolation: worktree } }]
      miss: [{ tool: Agent, input: { prompt: Review src. } }]

  - id: read-only/tool
    verdict: deny
    tool: "*"
    except:
      - "{Read,Grep,Glob,LS,NotebookRead,LSP,WebFetch,WebSearch,ToolSearch,ListMcpResourcesTool,ReadMcpResourceTool}"
      # What these run is judged call by call.
      - "{Bash,PowerShell,Monitor,Agent,Skill}"
      # These change only the conversation.
      - "{AskUserQuestion,TodoWrite,TaskCreate,TaskGet,TaskList,TaskUpdate,TaskOutput,TaskStop,BashOutput,KillShell,EnterPlanMode,ExitPlanMode,ListAgents,SendMessage,ReportFindings,StructuredOutput,CronList}"
    class: C1
    reason: This session is read-only, and {tool} is not known to only look. Describe the change instead.
    examples:
      match: [{ tool: mcp__tracker__create_issue, input: {} }, { tool: EnterWorktree, input: {} }]
      miss: [{ tool: Read, input: { file_path: README.md } }]
