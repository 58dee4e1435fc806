# A version tag drafts a release with an archive and a wheel for each platform.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # Nothing is built until the tests have passed on Linux, macOS and Windows.
  test:
    uses: ./.github/workflows/ci.yml

  build:
    needs: test
    strategy:
      matrix:
        # Each is built natively: build/link.rs links statically only then, and it can be run.
        include:
          - { runner: ubuntu-24.04, platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: windows-latest, platform: windows-x86_64, suffix: .exe }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup update stable && pip install maturin
      - run: maturin build --release --out dist
      - name: Install the wheel, and prove that it guards a fresh project
        run: |
          pip install dist/*.whl
          git init "$RUNNER_TEMP/project"
          cd "$RUNNER_TEMP/project"
          demur init
          demur doctor
      - name: Check that the tag is the binary's version
        if: github.ref_type == 'tag'
        run: test "$(demur --version)" = "demur ${GITHUB_REF_NAME#v}"
      - name: Archive the binary
        env:
          ARCHIVE: dist/demur-${{ matrix.platform }}.tar.gz
          BINARY: demur${{ matrix.suffix }}
        run: tar -czf "$ARCHIVE" LICENSE README.md -C target/release "$BINARY"
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: sha256sum demur-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes demur-* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
