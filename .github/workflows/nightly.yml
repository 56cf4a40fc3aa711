name: Nightly

on:
  schedule:
    - cron: '17 18 * * *'
  workflow_dispatch:
    inputs:
      time:
        description: How long each shard fuzzes, up to 5h
        default: 1h

permissions:
  contents: read

# Each night starts from what the last one kept.
concurrency: nightly

env:
  SHARDS: 4 # As many as the matrix has; the merge fails if one is missing.

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 330
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - uses: actions/cache/restore@v5
        with:
          path: sharkcheck-nightly/kept
          key: kept-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: kept-
      - run: scripts/nightly shard "$SHARD/$SHARDS" "$TIME"
        env:
          SHARD: ${{ matrix.shard }}
          TIME: ${{ inputs.time || '1h' }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: sharkcheck-nightly/shards
          if-no-files-found: error
          overwrite: true
          retention-days: 14

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: debian:12
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - uses: actions/cache/restore@v5
        with:
          path: sharkcheck-nightly/kept
          key: kept-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: kept-
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          merge-multiple: true
          path: sharkcheck-nightly/shards
      - run: scripts/nightly merge "$SHARDS"
      # A night with findings or a lost shard is kept too.
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: sharkcheck-nightly/kept
          key: kept-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: corpus-and-findings
          path: sharkcheck-nightly/kept
          overwrite: true

  parsers:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container: debian:12
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/fuzz-parsers 120

  canary:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    container: debian:12
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/nightly canary

  faults:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/nightly faults

  long-tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      options: --init
    strategy:
      fail-fast: false
      matrix:
        script: [test -L nightly, test-sanitized]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/${{ matrix.script }}

  threads:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    container:
      image: debian:12
      # TSan turns address randomisation off, which Docker forbids by default.
      options: --init --security-opt seccomp=unconfined
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/test-sanitized tsan

  toolchains:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: scripts/test-toolchains

  trixie:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - run: sudo scripts/test-debian trixie

  docker:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: docker build -t sharkcheck .
      - run: docker run --rm --init -v "$PWD:/work" sharkcheck check --strict examples/programs/[Rr]ight.*

  package:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: debian:12
    steps:
      - name: Install git, so that the checkout is a clone
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          git config --global --add safe.directory "$GITHUB_WORKSPACE/.git"
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: ./.github/actions/ccache
      - run: scripts/test-package --fetch
      - name: Build with g++
        run: |
          cmake --preset gcc -DSHARKCHECK_TESTS=OFF -DSHARKCHECK_WERROR=ON
          cmake --build --preset gcc
