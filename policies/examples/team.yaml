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
