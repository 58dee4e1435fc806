# Native rules, and what the hook must make of calls once `init --from-settings` has converted them.
# A call is a Bash command, or `Tool: input`. A string as input is a `file_path`.
# `skipped` lists the native rules that must be reported as not converted.

- permissions: { deny: ["Bash(git fetch:*)", "Bash(terraform plan *)"] }
  deny: [git fetch, git fetch origin, cd src && git fetch, timeout 5 git fetch, A=1 git fetch, terraform plan -out x, Monitor: { command: git fetch }]
  pass: [git fetcher, git status, echo git fetch, terraform planet]

- permissions: { deny: ["Bash(ls*)", "Bash(git\u00a0fetch *)"] }
  skipped: ["Bash(git\u00a0fetch *)"]
  deny: [ls, ls -l, lsof, echo a | ls]
  pass: [echo ls, als]

- permissions: { deny: ["Bash(git fetch --prune*)", "Bash(tar -xf*)", "Bash(ls /e*)", "Bash(git log -- *)"] }
  deny: [git fetch --prune, git -C src fetch origin --prune-tags, tar -xf a.tar, ls /etc src, git log -- a]
  pass: [git fetch, tar -tf a.tar, ls etc, git log a]

- permissions: { deny: ["Bash(npm run build)", 'Bash(git commit -m "a b")'] }
  deny: [npm run build, npm run "build", npm run build > log, "git commit -m 'a b'"]
  pass: [npm run build --watch, npm run builder, git commit -m a]

- permissions: { deny: ["Bash(git * main)", "Bash(* --version)", "Bash(docker * prune *)"] }
  deny: [git merge main, git merge --no-ff main, node --version, docker image prune -a]
  pass: [git merge maintenance, git main, node --versions, docker prune -a]

- permissions: { deny: ["Bash(rm -rf *)", "Bash(kubectl -n prod get:*)", "Bash(./deploy.sh *)"] }
  deny: [rm -rf build, rm -fr build, kubectl -n prod get pods, ./deploy.sh now]
  pass: [rm -r build, kubectl -n test get pods, kubectl -n prod getter]

- permissions: { deny: ["Bash(ls ~/Documents*)", "Bash(du $HOME)", "Bash(cd $OLDPWD *)", "Bash(wc src/*.rs)"] }
  deny: [ls ~/Documents, cd src && ls ~/Documents/a, du $HOME, du $HOME | sort, cd $OLDPWD && ls, wc src/main.rs, wc src/*.rs]
  pass: [ls ~/project, echo ls ~/Documents, du $HOME/project, du src, wc README.md]

- permissions: { deny: ["Bash(*DROP TABLE*)", "Bash(*/etc/hosts*)", "Bash(./tools/*)", 'Bash(find * -exec touch {} \;)', "Bash(echo #1)"] }
  deny: ['say "DROP TABLE a"', head /etc/hosts, ./tools/lint --fix, 'find . -exec touch {} \;', "echo #1"]
  pass: [say drop table, hosts, ./lint, ls tools/lint, echo]

- permissions: { deny: ["Bash(npm run test:*)", "Bash(make a:b *)", "Bash(echo a.b+[c]? *)", "Bash(echo \\(a\\))"] }
  deny: [npm run test, make a:b, "echo 'a.b+[c]?' x", "echo '(a)'"]
  pass: ["npm run test:unit", make a, echo axb+cd x]

- permissions: { deny: ["Bash(STAGE=prod make *)", "Bash(ls | wc)", "Bash(curl * | sh)"] }
  skipped: ["Bash(curl * | sh)"]
  deny: [STAGE=prod make all, ls | wc]
  pass: [make all, STAGE=test make all, ls, wc]

- permissions: { ask: ["Bash(git tag *)", "Bash(git branch -d *)"], deny: ["Bash(git tag -d *)", "Bash(git branch *)"] }
  deny: [git tag -d v1, git branch -d old]
  ask: [git tag v1]

- permissions: { ask: ["Bash(git push *)", "Bash(git push *)", "Bash(git push:*)", "Bash(git push --tags *)"], allow: ["Bash(rm *)", "Bash(git status)"] }
  ask: [git push, git push --tags]
  deny: [rm -rf ~]
  pass: [git status]

- permissions: { deny: ["Bash(run_in_background:true)", "Bash(timeout:*)", "Bash(command:ls *)"] }
  skipped: ["Bash(command:ls *)"]
  deny: [Bash: { command: ls, run_in_background: true }, Bash: { command: ls, timeout: 5000 }, timeout 5 ls]
  pass: [ls, Bash: { command: ls, run_in_background: false }]

- permissions: { deny: ["PowerShell(Get-Date *)"] }
  deny: [PowerShell: { command: Get-Date -Format o }]
  pass: [PowerShell: { command: Get-Location }]

- permissions: { deny: [Bash, "WebSearch(*)", Edit] }
  deny: [ls, Monitor: { command: ls }, WebSearch: { query: a }, Edit: /home/dev/project/a]
  pass: [Read: /home/dev/project/README.md, Write: /home/dev/project/a]

- permissions: { deny: ["Read(./notes.txt)", "Read(*.log)"] }
  deny: [Read: /home/dev/project/notes.txt, Read: /home/dev/project/a/notes.txt, cat notes.txt, Write: /home/dev/project/notes.txt, Edit: /home/dev/project/a/b.log]
  pass: [Read: /home/dev/project/notes.txt.bak, rm -r build, grep -r main src]

- permissions: { deny: ["Read(private/**)", "Edit(project/)", "Edit(db/migrations/**)", "Read(docs/*.md)"] }
  deny: [Read: /home/dev/project/private/a, Read: /home/dev/project/x/private/a/b, Write: /home/dev/project/project/a, echo a > db/migrations/1.sql, Read: /home/dev/project/docs/a.md]
  pass: [Write: /home/dev/project/a, Read: /private/a, Write: /home/dev/project/x/db/migrations/1.sql, Read: /home/dev/project/db/migrations/1.sql, Read: /home/dev/project/docs/old/a.md, rm -r build]

- permissions: { deny: ["Edit(/dist/**)", "Read(//opt/vault/**)", "Read(~/Documents/*.txt)", "Read(**/keys/*.json)"] }
  deny: [Write: /home/dev/project/dist/a, Read: /opt/vault/a, Read: /home/dev/Documents/notes.txt, cat docs-link/notes.txt, Read: /home/dev/project/a/keys/b.json]
  pass: [Write: /home/dev/project/a/dist/a, Read: /home/dev/project/opt/vault/a, Read: /home/dev/Documents/a.md, rm -r build]

- permissions: { deny: ["Read(./build/**)", "Read(/src/keys.json)"] }
  deny: [grep -r x build, cat src/keys.json, Grep: { pattern: x, path: build }, Write: /home/dev/project/build/a]
  pass: [rm -r build, echo a > src/keys.json, grep -r x ., Grep: { pattern: x }]

- permissions: { ask: ["Read(README.md)", "Edit(src/**)"] }
  ask: [Read: /home/dev/project/README.md, Edit: /home/dev/project/src/main.rs, NotebookEdit: { notebook_path: /home/dev/project/src/a.ipynb }]
  pass: [Write: /home/dev/project/README.md, Read: /home/dev/project/src/main.rs]

- permissions: { deny: ["Read(!early.csv)", "Read(vault/**)", "Read(*.csv)", "Read(!sample.csv)", 'Read(a\*b)'] }
  skipped: ["Read(!early.csv)"]
  deny: [Read: /home/dev/project/early.csv, Read: /home/dev/project/vault/sample.csv, Read: /home/dev/project/a*b]
  pass: [Read: /home/dev/project/sample.csv, Read: /home/dev/project/axb]

- permissions: { deny: ["Write(src/**)", "Glob(src/**)", "Read(../a)", "Read(*.{a,b})", "Read([a)", "Bash(", "Bash()", "bash(ls)", "Bash(echo 'a)", "WebFetch(https://example.com)", "WebSearch(cats)"] }
  skipped: ["Write(src/**)", "Glob(src/**)", "Read(../a)", "Read(*.{a,b})", "Read([a)", "Bash(", "Bash()", "bash(ls)", "Bash(echo 'a)", "WebFetch(https://example.com)", "WebSearch(cats)"]
  pass: [Write: /home/dev/project/src/a.rs, ls]

- permissions: { deny: ["WebFetch(domain:example.com)", "WebFetch(domain:*.example.org)"] }
  deny: [WebFetch: { url: "https://example.com/a" }, WebFetch: { url: "https://a.b.example.org" }, "curl https://example.com"]
  pass: [WebFetch: { url: "https://www.example.com" }, WebFetch: { url: "https://example.org" }, WebFetch: { url: "https://example.com.example.net" }]

- permissions: { ask: ["WebFetch(domain:*)"] }
  ask: [WebFetch: { url: "https://example.com" }]
  pass: ["curl https://example.com"]

- permissions: { deny: [mcp__db, "mcp__mail__*", mcp__chat__post, "mcp__*__purge_*", "mcp__sql__query(database:prod*)"] }
  deny: [mcp__db__query: {}, mcp__mail__send: {}, mcp__chat__post: {}, mcp__cdn__purge_all: {}, mcp__sql__query: { database: prod1 }]
  pass: [mcp__db2__query: {}, mcp__chat__post_draft: {}, mcp__sql__query: { database: test }]

- permissions: { deny: ["Agent(Explore)", "Task(model:opus)", "Agent(tools:reviewer)", "Skill(deploy *)"], ask: ["Agent(isolation:*)"] }
  deny: [Agent: { subagent_type: Explore }, Agent: { model: opus }, Agent: { subagent_type: "tools:reviewer" }, Skill: { skill: deploy, args: now }]
  ask: [Agent: { isolation: worktree }]
  pass: [Agent: { subagent_type: Plan }, Skill: { skill: review }]

- permissions: { ask: ["*"], deny: ["Cron*"] }
  deny: [CronCreate: {}]
  ask: [ls, mcp__db__query: {}]

- permissions: { deny: ["Bash(echo a\n- id: injected #: {path})", "Bash(yes *)", "Bash(null *)", "Bash(123 *)", "Bash(echo b - id: #: {path})"] }
  skipped: ["Bash(echo a - id: injected #: {path})"]
  deny: [yes, "null a", "123"]
  pass: [echo a]
