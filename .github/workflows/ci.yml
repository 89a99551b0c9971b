name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

env:
  RIPOSTE_CACHE: ${{ github.workspace }}/.cache
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v5
        with:
          path: .cache
          key: godot-${{ runner.os }}-${{ hashFiles('rust/xtask/src/engine/**') }}
      - run: bash .ci/run

  package:
    if: github.ref_type == 'tag' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    env:
      # The Rust that `cargo xtask platforms` has been run with.
      RUSTUP_TOOLCHAIN: 1.94.0
      # That of Godot 4.6's official templates.
      EMSCRIPTEN_VERSION: 4.0.20
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - name: Install MinGW and Zig
        run: |
          sudo apt-get update
          sudo apt-get install --yes g++-mingw-w64-x86-64-posix
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install ziglang==0.15.2 cargo-zigbuild
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - name: Install Emscripten
        run: |
          cd "$RUNNER_TEMP"
          git clone --depth 1 --branch "$EMSCRIPTEN_VERSION" https://github.com/emscripten-core/emsdk
          emsdk/emsdk install "$EMSCRIPTEN_VERSION"
          emsdk/emsdk activate "$EMSCRIPTEN_VERSION"
          echo "$RUNNER_TEMP/emsdk/upstream/emscripten" >> "$GITHUB_PATH"
      - run: cargo xtask package --all
      - name: Check that the tag names the zip's version
        if: github.ref_type == 'tag'
        run: ls "target/package/riposte-${GITHUB_REF_NAME#v}.zip"
      - uses: actions/upload-artifact@v7
        with:
          name: package
          path: target/package/*.zip
          if-no-files-found: error

  cases:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v8
        with:
          name: package
          path: target/package
      - name: Take the libraries from the zip
        run: unzip -j target/package/*.zip '*libriposte.*' -d addons/riposte/bin
      - name: Run the engine's cases on them
        run: cargo test --package riposte-tests --test cases
        env:
          RIPOSTE_PREBUILT: 1

  publish:
    if: github.ref_type == 'tag'
    needs: [test, cases]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: package
      - name: Publish the zip that was tested
        run: gh release create "$GITHUB_REF_NAME" riposte-*.zip --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
