name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: scripts/lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test

  build:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [lint, test]
    strategy:
      matrix:
        include:
          # The oldest runner, so that the binary runs with an older C library.
          - { os: ubuntu-22.04, name: linux-x86_64, binary: beatlane }
          - { os: ubuntu-22.04, name: linux-x86_64-headless, binary: beatlane, flags: --no-default-features }
          - { os: windows-latest, name: windows-x86_64, binary: beatlane.exe }
          - { os: macos-latest, name: macos-arm64, binary: beatlane }
    runs-on: ${{ matrix.os }}
    env:
      FOLDER: beatlane-${{ github.ref_name }}-${{ matrix.name }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable && scripts/setup
      - run: cargo build --release --locked ${{ matrix.flags }}
      - name: Pack
        run: |
          mkdir "$FOLDER"
          cp -r "target/release/${{ matrix.binary }}" README.md LICENSE docs "$FOLDER"
          fonts=$(find "${CARGO_HOME:-$HOME/.cargo}/registry/src" -name LICENSE-Inter.txt -print -quit)
          cp "$fonts" "$FOLDER"
          if [[ $RUNNER_OS == Windows ]]; then 7z a "$FOLDER.zip" "$FOLDER"; else tar czf "$FOLDER.tar.gz" "$FOLDER"; fi
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.name }}
          path: |
            beatlane-*.zip
            beatlane-*.tar.gz
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes beatlane-*
        env:
          GH_TOKEN: ${{ github.token }}
