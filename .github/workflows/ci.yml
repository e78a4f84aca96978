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
      - if: runner.os == 'Linux'
        run: scripts/test-windows

  browser:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - run: scripts/test-web
      - run: scripts/package web
      - uses: actions/upload-artifact@v6
        with:
          name: page
          path: target/web
      - uses: actions/upload-artifact@v6
        with:
          name: packages-web
          path: target/packages
      - uses: actions/upload-pages-artifact@v5
        with:
          path: target/web

  # Choose "GitHub Actions" as the source of the repository's Pages, and set its variable PAGES to true.
  pages:
    if: vars.PAGES == 'true' && github.ref == 'refs/heads/main'
    needs: [lint, test, browser]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  package:
    if: startsWith(github.ref, 'refs/tags/')
    needs: [lint, test, browser]
    strategy:
      matrix:
        include:
          # The container has an older C library than the runner, so that the programs run on more systems.
          - { os: ubuntu-latest, container: "rust:1-bookworm" }
          - { os: windows-latest, container: "" }
          - { os: macos-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup update stable
      - uses: actions/download-artifact@v7
        with:
          name: page
          path: target/web
      - run: scripts/package
      - uses: actions/upload-artifact@v6
        with:
          name: packages-${{ matrix.os }}
          path: target/packages
          if-no-files-found: error

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: packages-*
      - run: |
          cat ./*/SHA256SUMS >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*/beatlane* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
