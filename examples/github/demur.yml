# Checks each pull request that changes a policy. Copy this to .github/workflows/, and replace
# REPOSITORY_URL and COMMIT. Leave out `--fail-on loosened` if the comment is review enough.
# In a private repository, the SARIF upload needs GitHub's code scanning to be enabled.
name: demur

on:
  pull_request:
    paths: ["**/.demur.yaml"] # and any files that it includes

permissions:
  contents: read
  pull-requests: write
  security-events: write

jobs:
  policy:
    runs-on: ubuntu-latest
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      PULL_REQUEST: ${{ github.event.number }}
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          submodules: true # if a policy includes a file from one
          persist-credentials: false
      - run: cargo install --locked --git REPOSITORY_URL --rev COMMIT demur

      - name: Check
        run: demur check --strict --format sarif >demur.sarif
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('demur.sarif') != '' }}
        with:
          sarif_file: demur.sarif

      - name: Replay
        id: replay
        run: demur replay --against "$BASE" --format markdown --fail-on loosened >replay.md
      - name: Comment
        if: ${{ !cancelled() && steps.replay.outcome != 'skipped' }}
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          cat replay.md >>"$GITHUB_STEP_SUMMARY"
          gh pr comment "$PULL_REQUEST" --body-file replay.md --edit-last --create-if-none
        continue-on-error: true # a fork's token can't comment
