name: Release

on:
  push:
    tags: ["v*"]

jobs:
  archive:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-latest, target: x86_64-unknown-linux-musl, packages: musl-tools }
          - { runner: ubuntu-latest, target: x86_64-pc-windows-gnu, packages: gcc-mingw-w64-x86-64 }
          - { runner: macos-latest, target: aarch64-apple-darwin }
          - { runner: macos-latest, target: x86_64-apple-darwin }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - if: matrix.packages
        run: sudo apt-get update -q && sudo apt-get install -qy ${{ matrix.packages }}
      - run: rustup target add ${{ matrix.target }}
      - run: .ci/release ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: target/archives/*

  draft:
    needs: archive
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --repo "$GITHUB_REPOSITORY" trikit-*
        env:
          GH_TOKEN: ${{ github.token }}
