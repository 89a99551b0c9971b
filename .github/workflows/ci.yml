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

env:
  RIPOSTE_CACHE: ${{ github.workspace }}/.cache
  RUSTUP_TOOLCHAIN: 1.95.0

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/cache@v4
        with:
          path: .cache
          key: godot-${{ runner.os }}-${{ hashFiles('rust/xtask/src/engine/**') }}
      - run: bash .ci/run

  libraries:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A library needs a glibc as new as its builder's, so these are the oldest runners.
          - os: ubuntu-22.04
          - os: ubuntu-22.04-arm
          - os: windows-2022
            # Players then need no Visual C++ runtime.
            rustflags: -C target-feature=+crt-static
          - os: macos-15
            targets: --target aarch64-apple-darwin,x86_64-apple-darwin
            flags: --universal
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      RUSTFLAGS: ${{ matrix.rustflags }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.os }}
      - run: cargo xtask build --release --libraries-only ${{ matrix.flags }}
      - name: Run the engine's cases on this library
        run: cargo test --package riposte-tests --test cases
        env:
          RIPOSTE_PREBUILT: 1
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: addons/riposte/bin/
          if-no-files-found: error

  package:
    needs: [test, libraries]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v5
        with:
          pattern: libraries-*
          merge-multiple: true
          path: addons/riposte/bin
      - run: cargo xtask package
        env:
          RIPOSTE_PREBUILT: 1
      - uses: actions/upload-artifact@v4
        with:
          name: riposte
          path: target/package/*.zip
          if-no-files-found: error
