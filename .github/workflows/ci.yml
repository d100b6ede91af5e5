name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian has Chromium and its driver as ordinary packages.
    container: rust:1.100-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: target
          key: target-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      # The outside data belongs to other people, and is not published with the project.
      - run: .ci/run --without-outside-data

  # The NEON path on a real Arm processor, and the program on macOS.
  macos:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: target
          key: target-macos-${{ hashFiles('Cargo.lock', 'Cargo.toml') }}
      - run: rustup default 1.100
      - run: scripts/test
      # Emulation gives no times, so this log is where the speed of NEON can be read.
      - run: cargo bench --locked -p sudoku-solvers --bench library check_
