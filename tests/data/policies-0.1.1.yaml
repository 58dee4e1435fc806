# Every policy in the docs of 0.1.1. They must go on working, so this file never changes.
version: 1
rules:
  - id: releases-from-ci
    verdict: deny
    run: npm publish
    unless: { run: npm publish --dry-run }
    reason: Releases go out from CI.
    instead: npm pack
    examples:
      match: [npm publish --tag next]
      miss: [npm publish --dry-run]

  - id: migrations
    verdict: ask
    write: db/migrations
    when: { exists: true }
    reason: "{path} may already be applied."

  - include: builtin:default
---
version: 1
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    except: [mcp__clock__get_time, ToolSearch]
    reason: "{tool} is not one of this app's tools."
---
# demur: ignore[no-default]
version: 1
rules:
  # demur: ignore[dodged]
  - id: prefer-the-read-tool
    verdict: warn
    run: cat CHANGELOG.md
    reason: It is long. Use the Read tool with a limit.
---
version: 1
rules:
  - id: protected-branches
    verdict: deny
    run: git push
    when: { branch: [main, "release/*"] }
    reason: "{branch} changes only through a pull request."
    examples:
      match: [git push origin HEAD:main, { command: git push, branch: main }]
      miss: [{ command: git push -u origin fix-login, branch: main }]
---
version: 1
rules:
  - id: commits-on-main
    verdict: warn
    run: git commit
    when: { branch: main }
    reason: This commits straight to main.
    instead: git switch -c my-change
    examples:
      match: [{ command: git commit -m fix, branch: main }]
      miss: [{ command: git switch -c fix && git commit -m fix, branch: main }]
---
version: 1
rules:
  - id: stage-by-name
    verdict: deny
    run: [git add --all|-A, git add ** .]
    reason: This stages whatever is lying around. Name the files.
    examples:
      match: [git add -A, git add .]
      miss: [git add src/main.rs]
---
version: 1
rules:
  - id: people-merge
    verdict: deny
    run: [gh pr merge, gh pr review --approve|-a]
    tool: mcp__github__merge_pull_request
    reason: A person approves and merges.
    examples:
      match: [gh pr merge 12 --squash, { tool: mcp__github__merge_pull_request }]
      miss: [gh pr create --fill]
---
version: 1
rules:
  - id: use-uv
    verdict: deny
    run: [pip install, pytest]
    unless: { run: [uv run, uv pip] }
    reason: This project's environment is uv's.
    instead: uv run pytest
    examples:
      match: [pip install requests, python -m pytest]
      miss: [uv run pytest -x, uv add requests]
---
version: 1
rules:
  - id: use-pnpm
    verdict: deny
    run: [npm install|i|ci, yarn add|install]
    reason: Another package manager would write a second lock file.
    instead: pnpm install
    examples:
      match: [npm i left-pad, yarn add react]
      miss: [pnpm add react]
---
version: 1
rules:
  - id: new-dependency
    verdict: ask
    run: ["pnpm|cargo|uv add *", "go get *"]
    reason: A new dependency needs a person's agreement.
    examples:
      match: [cargo add serde, pnpm add -D vitest]
      miss: [pnpm install, cargo build]
---
version: 1
rules:
  - id: releases-from-ci
    verdict: deny
    run: npm|pnpm|cargo publish
    unless: { run: "* --dry-run" }
    reason: Releases go out from CI.
    examples:
      match: [npm publish --tag next, cargo publish --dry-run=false]
      miss: [cargo publish --dry-run]
---
version: 1
rules:
  - id: no-sudo
    verdict: deny
    run: sudo|doas|su
    reason: Nothing in this project needs root. Ask the user to run it.
    examples:
      match: [sudo apt-get install jq]
      miss: [man sudo]
---
version: 1
rules:
  - id: snapshot-flag
    verdict: ask
    run: [jest|vitest -u|--update|--updateSnapshot, cargo insta accept]
    reason: This accepts whatever the tests now print.
    examples:
      match: [npx jest -u]
      miss: [npx jest]
  - id: snapshot-variable
    verdict: ask
    run: cargo test
    when: { assigned: { INSTA_UPDATE: always } }
    reason: This accepts whatever the tests now print.
    examples:
      match: [INSTA_UPDATE=always cargo test]
      miss: [cargo test]
---
version: 1
rules:
  - id: generated-files
    verdict: deny
    write: [src/generated, "*.pb.go"]
    reason: "{path} is generated. Change its source."
    instead: make generate
    examples:
      match:
        - { tool: Edit, input: { file_path: src/generated/api.ts } }
        - sed -i s/a/b/ api/user.pb.go
      miss: [cat src/generated/api.ts]
---
version: 1
rules:
  - id: lock-files
    verdict: deny
    write: [Cargo.lock, pnpm-lock.yaml, package-lock.json, uv.lock]
    reason: "Let the package manager change {path}."
    examples:
      match: [{ tool: Edit, input: { file_path: web/pnpm-lock.yaml } }, rm Cargo.lock]
      miss: [cargo update -p serde]
---
version: 1
rules:
  - id: migrations
    verdict: ask
    write: db/migrations
    except: "*.md"
    when: { exists: true }
    reason: "{path} may already be applied. Add a new migration."
    examples:
      match: [{ tool: Edit, input: { file_path: db/migrations/001_users.sql } }]
      miss: [{ command: touch db/migrations/002_teams.sql, exists: false }]
---
version: 1
rules:
  - id: keep-tests
    verdict: ask
    delete: [./tests, "*.test.ts"]
    except: __pycache__
    reason: "Deleting {path} hides a failure and doesn't fix it."
    examples:
      match: [rm tests/test_login.py, git rm src/cart.test.ts]
      miss: [rm -r tests/__pycache__]
---
version: 1
rules:
  - id: no-skipped-tests
    verdict: ask
    write: ["*.test.ts", "test_*.py"]
    when: { content: [.skip(, .only(, "@pytest.mark.skip"] }
    reason: This switches tests off.
    examples:
      match: [{ tool: Edit, input: { file_path: a.test.ts, new_string: "it.skip('pays')" } }]
      miss: [{ tool: Edit, input: { file_path: a.test.ts, new_string: "it('pays')" } }]
---
version: 1
rules:
  - id: ci-files
    verdict: ask
    write: [.github/workflows, CODEOWNERS, .gitlab-ci.yml]
    reason: "{path} decides what runs in CI, or who reviews it."
    examples:
      match: [{ tool: Write, input: { file_path: .github/workflows/test.yml } }]
      miss: [cat .github/workflows/test.yml]
---
version: 1
rules:
  - id: customer-data
    verdict: deny
    read: [data/customers, "*.dump"]
    reason: "{path} holds personal data. Use the fixtures."
    examples:
      match: [head data/customers/2026.csv, { tool: Read, input: { file_path: prod.dump } }]
      miss: [ls data/customers]
---
version: 1
rules:
  - id: stay-in-project
    verdict: ask
    write: "**"
    except: [./, /tmp, $TMPDIR, $CLAUDE_CONFIG_DIR]
    reason: "{path} is outside the project."
    examples:
      match: [touch ../other/notes.md, { tool: Write, input: { file_path: ~/notes.md } }]
      miss: [touch notes.md, echo x > /tmp/scratch]
---
version: 1
rules:
  - id: known-hosts
    verdict: deny
    fetch: "*"
    except: [localhost, 127.0.0.1, docs.rs, github.com, "*.github.com"]
    reason: "{host} is not on the team's list."
    examples:
      match: [curl https://github.com.example.net/x]
      miss: [curl localhost:3000/health, { tool: WebFetch, input: { url: "https://docs.rs/serde" } }]
---
version: 1
rules:
  - id: look-at-production
    verdict: pass
    run: kubectl get|describe|logs|top --context=prod*
    examples:
      match: [kubectl --context prod-eu logs web-1]
  - id: production-cluster
    verdict: deny
    run: [kubectl --context=prod*, helm --kube-context=prod*]
    reason: Production changes go through the deploy pipeline.
    examples:
      match: [kubectl scale deploy web --replicas 0 --context=prod-eu]
      miss: [kubectl --context prod-eu get pods, kubectl --context staging apply -f web.yaml]
---
version: 1
rules:
  - id: plan-only
    verdict: deny
    run: terraform|tofu apply|destroy|import
    when: { cwd: infra/production }
    reason: CI applies production's plans.
    instead: terraform plan
    examples:
      match: [cd infra/production && terraform apply, terraform -chdir=infra/production apply]
      miss: [cd infra/sandbox && terraform apply]
---
version: 1
rules:
  - id: production-profile
    verdict: deny
    run: aws
    when:
      - { run: aws --profile=prod* }
      - { env: { AWS_PROFILE: "prod*" } }
    reason: Use the sandbox account.
    examples:
      match: [aws s3 ls --profile prod, { command: aws s3 ls, env: { AWS_PROFILE: production } }]
      miss: [aws s3 ls --profile sandbox]
---
version: 1
rules:
  - id: read-only-sql
    verdict: ask
    run: psql|mysql
    tool: mcp__db__query
    when: { sql: [insert, update, update-all, delete, delete-all, truncate, drop, schema, access] }
    reason: This changes the database.
    examples:
      match:
        - psql -c 'update users set plan = 2 where id = 7'
        - { tool: mcp__db__query, input: { sql: alter table users add age int } }
      miss: [psql -c "select 'drop table users'"]
---
version: 1
rules:
  - id: tracker-read-only
    verdict: deny
    tool: mcp__jira__*
    except: ["mcp__jira__{get,list,search}_*"]
    reason: "{tool} would change the tracker."
    examples:
      match: [{ tool: mcp__jira__delete_issue }]
      miss: [{ tool: mcp__jira__get_issue }]
---
version: 1
rules:
  - id: keep-sandbox
    verdict: deny
    tool: Bash
    when: { input: { dangerouslyDisableSandbox: true } }
    reason: Commands run in the sandbox here.
    examples:
      match: [{ command: ls, input: { dangerouslyDisableSandbox: true } }]
      miss: [ls]
---
version: 1
rules:
  - id: reviewer-reads
    verdict: deny
    write: ./
    run: git commit|push
    when: { agent: code-reviewer }
    reason: A reviewer reports, and doesn't edit.
    examples:
      match: [{ command: sed -i s/a/b/ src/main.rs, agent: code-reviewer }]
      miss: [sed -i s/a/b/ src/main.rs]
---
version: 1
rules:
  - id: unattended-push
    verdict: deny
    run: git push
    when: { mode: [bypassPermissions, dontAsk] }
    reason: Leave the commits for a person to push.
    examples:
      match: [{ command: git push, mode: bypassPermissions }]
      miss: [git push]
---
version: 1
rules:
  - id: no-global-installs
    verdict: deny
    run: npm|pnpm install|add -g|--global
    trial: true
    reason: Install tools in the project.
    examples:
      match: [pnpm add -g typescript]
---
version: 1
rules:
  - id: shared-cache
    verdict: pass
    delete: /opt/build-cache
    examples:
      match: [rm -rf /opt/build-cache/web]
      miss: [rm -rf /opt/tools]
  - include: builtin:default
---
version: 1
rules:
  - id: releases-from-ci
    verdict: deny
    run: npm publish
    unless: { run: npm publish --dry-run }
    reason: Releases go out from CI.
    instead: npm pack
    examples:
      match: [npm publish --tag next]
      miss: [npm pack, npm publish --dry-run]
  - include: builtin:default
---
version: 1
programs:
  shipit:
    flags: [-n --dry-run]
    options: [-e --env, -o --output]
    commands:
      upload up:
        does: [{ read: all, recursive: true }, { fetch: "=https://cdn.example.com" }]
      clean:
        does: [{ delete: all, default: dist, recursive: true, unless: -n }]
      exec:
        options_end: 1
        does: [{ exec: all }]
rules:
  - id: no-production
    verdict: deny
    run: shipit upload --env=prod*
    reason: Production uploads go out from CI.
    examples:
      match: [shipit -e production up dist]
      miss: [shipit up dist --env staging]
  - include: builtin:default
---
version: 1
mcp:
  paths: [document]
  deletes: [discard]
rules:
  - include: builtin:default
---
version: 1
rules:
  - id: releases-from-ci
    verdict: deny
    run: npm publish
    reason: Releases go out from CI.
    trial: true
  - include: builtin:default
---
version: 1
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    except: [mcp__clock__get_time, ToolSearch]
    reason: "{tool} is not one of this app's tools."
    examples:
      match: [ls, { tool: WebSearch, input: { query: time } }]
      miss: [{ tool: mcp__clock__get_time }]
---
# A team's .demur.yaml: its exceptions, then its own rules, then the default.
version: 1
description: A typical policy for a web service's repository.
rules:
  - id: shared-cache
    verdict: pass
    delete: /opt/build-cache
    examples:
      match: [rm -rf /opt/build-cache/web]
      miss: [rm -rf /opt/tools]

  - id: releases-from-ci
    verdict: deny
    run: npm|pnpm|yarn publish
    unless: { run: "* --dry-run" }
    reason: Releases go out from CI.
    instead: npm pack
    examples:
      match: [npm publish --tag next]
      miss: [npm pack, npm publish --dry-run]

  - id: protected-branches
    verdict: deny
    run: git push
    when: { branch: [main, "release/*"] }
    reason: "{branch} changes only through a pull request."
    instead: Push a new branch and open a pull request.
    examples:
      match: [git push origin HEAD:main, { command: git push, branch: release/2 }]
      miss: [{ command: git push -u origin fix-login, branch: main }]

  - id: migrations
    verdict: ask
    write: db/migrations
    except: "*.md"
    when: { exists: true }
    reason: "{path} may already be applied. A change to the schema needs a new migration."
    examples:
      match: [sed -i s/int/bigint/ db/migrations/001_users.sql]
      miss:
        - { command: touch db/migrations/002_teams.sql, exists: false }
        - { tool: Edit, input: { file_path: db/migrations/README.md } }

  - id: generated-code
    verdict: deny
    write: src/generated
    reason: "{path} is generated from the API's schema."
    instead: npm run generate
    examples:
      match: [{ tool: Edit, input: { file_path: src/generated/client.ts } }]
      miss: [cat src/generated/client.ts]

  - id: production-database
    verdict: deny
    tool: mcp__db__*
    when: { input: { database: "prod*" } }
    reason: Use the staging database.
    examples:
      match: [{ tool: mcp__db__query, input: { database: prod-eu, sql: select 1 } }]
      miss: [{ tool: mcp__db__query, input: { database: staging, sql: select 1 } }]

  - id: ci-workflows
    verdict: warn
    write: .github/workflows
    trial: true # `demur log` shows what it would have stopped
    reason: "{path} runs with the repository's secrets."
    examples:
      match: [{ tool: Write, input: { file_path: .github/workflows/test.yml } }]

  - include: builtin:default
---
# For an agent that should have a few tools and no others. Unknown and future tools are denied too.
version: 1
description: Denies every tool but the ones listed.
rules:
  - id: only-our-tools
    verdict: deny
    tool: "*"
    except:
      - mcp__trading_agent__get_time
      - mcp__trading_agent__get_quote
      - ToolSearch # Claude Code loads an MCP tool's definition with it
    reason: "{tool} is not one of trading-agent's tools."
    examples:
      match:
        - ls
        - { tool: Read, input: { file_path: README.md } }
        - { tool: mcp__trading_agent__place_order, input: { symbol: ACME } }
      miss:
        - { tool: mcp__trading_agent__get_time }
        - { tool: ToolSearch, input: { query: time } }
