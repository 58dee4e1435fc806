# demur: ignore[no-default]
version: 1
rules:
  - { id: pushes, verdict: ask, run: git push }
  - { id: force, verdict: deny, run: git push origin --force }
  - { id: source, verdict: warn, write: src }
  - { id: keys, verdict: deny, delete: [src/keys/*.pem, vault] }
  - { id: tracker, verdict: deny, tool: "mcp__jira__*", except: mcp__jira__get }
  - { id: close, verdict: deny, tool: mcp__jira__close }
  - { id: sites, verdict: ask, fetch: "*.example.com" }
  - { id: admin, verdict: deny, fetch: "https://api.example.com/admin" }
