# A tag such as v0.2.0 builds everything below, and attaches it to a draft release.
# A run that is started by hand only builds, and keeps the files as artifacts.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST_VERSION: "1.100"

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian 12 has an older C library than the runner, so its program runs on more systems.
          - { system: linux-x86_64, runner: ubuntu-24.04, container: "rust:1.100-bookworm" }
          - { system: linux-arm64, runner: ubuntu-24.04-arm, container: "rust:1.100-bookworm" }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: macos-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      # The build asks git for the commit, and in a container another user owns the checkout.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup default "$RUST_VERSION"
      - run: scripts/setup build
      - run: cargo build --release --locked
      - run: target/release/sudoku-lab bench --quick --out "$(mktemp -d)"
      - run: |
          mkdir dist
          tar -czf dist/sudoku-lab-${{ matrix.system }}.tar.gz LICENSE README.md -C target/release sudoku-lab
      - uses: actions/upload-artifact@v7
        with:
          name: program-${{ matrix.system }}
          path: dist/*.tar.gz
          if-no-files-found: error

  # One abi3 wheel for each system serves Python 3.10 and every later version.
  wheel:
    # The package's tests compare it with the program.
    needs: program
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux-x86_64, runner: ubuntu-24.04 }
          - { system: linux-arm64, runner: ubuntu-24.04-arm }
          - { system: macos-x86_64, runner: macos-15-intel }
          - { system: macos-arm64, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUST_VERSION }}
          manylinux: "2014"
          args: --release --locked --manifest-path solvers/python/Cargo.toml --out dist
      - uses: actions/download-artifact@v8
        with:
          name: program-${{ matrix.system }}
      - run: tar -xzf sudoku-lab-*.tar.gz sudoku-lab
      - run: SUDOKU_LAB=$PWD/sudoku-lab scripts/check-package dist/*.whl
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: dist/*.whl
          if-no-files-found: error

  sdist:
    needs: program
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: rustup default "$RUST_VERSION"
      - run: scripts/venv maturin sdist --manifest-path solvers/python/Cargo.toml --out dist
      - uses: actions/download-artifact@v8
        with:
          name: program-linux-x86_64
      - run: tar -xzf sudoku-lab-*.tar.gz sudoku-lab
      - run: SUDOKU_LAB=$PWD/sudoku-lab scripts/check-package dist/*.tar.gz
      - uses: actions/upload-artifact@v7
        with:
          name: sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: [wheel, sdist, program]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --notes 'See CHANGELOG.md.'
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
