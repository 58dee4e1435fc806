# demur: ignore[no-default]
version: 1
rules:
  - id: text
    verdict: deny
    tool: Bash
    when: { input: { command: "npm publish*" } }
    examples: { match: npm publish --tag next }
  - id: regex
    verdict: deny
    run: { regex: "^git push.*--force" }
  - id: only-bash
    verdict: deny
    run: terraform destroy
    when: { tool: Bash }
  - id: only-cat
    verdict: deny
    run: cat secrets.toml
  - id: only-edit
    verdict: ask
    tool: Edit
    when: { input: { file_path: "*.lock" } }
    examples: { match: { tool: Edit, input: { file_path: uv.lock } } }
  - id: only-webfetch
    verdict: deny
    fetch: pastebin.com
    when: { tool: WebFetch }
  - id: unanchored
    verdict: deny
    run: { regex: "helm uninstall" }
