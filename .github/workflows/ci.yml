name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && pip install mypy ruff
      - run: sudo apt-get update && sudo apt-get install --yes ripgrep zsh
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked
      - run: ruff check && ruff format --check && mypy
      - name: Test under the real client
        run: |
          # The tests go offline in a user namespace, which Ubuntu restricts by default.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          tests/e2e/run target/debug/demur

  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: rustup update stable
      - if: runner.os == 'macOS'
        run: brew install ripgrep
      - run: cargo clippy --locked --all-targets -- -D warnings
      - run: cargo test --locked --no-fail-fast
