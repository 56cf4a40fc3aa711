name: Push

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: push-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    container:
      image: debian:12
      # The tests kill processes, and something has to reap the orphans.
      options: --init
    steps:
      - name: Install git, so that the checkout is a clone
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates git
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/ccache
      - run: bash .ci/run

  campaign:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    container: debian:12
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/ccache
      - run: scripts/run replay corpus --strict --junit sharkcheck-out/replay.xml
      - run: scripts/run fuzz --time 2m --strict --keep-going --junit sharkcheck-out/fuzz.xml
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: campaign
          overwrite: true
          path: |
            sharkcheck-out/*.xml
            sharkcheck-out/findings

  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: ./
        with:
          time: 30s
          options: --strict
          programs: |
            examples/programs/right.cpp
            examples/programs/right.py

  actionlint:
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
      - uses: docker://rhysd/actionlint:1.7.7
      - uses: docker://rhysd/actionlint:1.7.7
        with:
          args: >-
            examples/own-solver/.github/workflows/pull-request.yml
            examples/own-solver/.github/workflows/nightly.yml
