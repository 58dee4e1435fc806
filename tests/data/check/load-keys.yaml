version: 1
rules:
  - id: typo
    verdcit: deny
    run: make
  - name: other-tool
    action: deny
    command: make
  - id: twice
    verdict: deny
    run: make
    run: cmake
  - id: twice
    verdict: allow
    trial: maybe
    run: { regx: a }
  - id: nothing
    verdict: block
  - id: still-linted
    verdict: deny
    tool: bash
