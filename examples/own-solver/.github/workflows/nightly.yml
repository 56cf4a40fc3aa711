# Fuzzes in shards, keeps what they found for the next night, and offers findings as a patch.
# Put sharkcheck's address in place of OWNER's.
name: Nightly

on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

# Each night starts from what the last one kept.
concurrency: nightly

env:
  SHARDS: 2 # As many as the matrix has; the merge fails if one is missing.
  SHARKCHECK_HARNESS: build/own-check

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/sharkcheck@main
        with:
          install-only: true
      - run: cmake -G Ninja -B build && cmake --build build --target own-check
      - uses: actions/cache/restore@v5
        with:
          path: sharkcheck-nightly/kept
          key: kept-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: kept-
      - run: build/own-check-scripts/nightly shard "$SHARD/$SHARDS" 1h --solver own --corpus regressions
        env:
          SHARD: ${{ matrix.shard }}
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
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/sharkcheck@main
        with:
          install-only: true
      - run: cmake -G Ninja -B build && cmake --build build --target own-check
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
      - id: merge
        run: build/own-check-scripts/nightly merge "$SHARDS"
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
      # `git apply` this patch, and commit it with the fix.
      - if: failure() && steps.merge.outcome == 'failure'
        run: |
          build/own-check-scripts/nightly promote regressions
          git add regressions
          git diff --cached --binary --output=regressions.patch
      - if: failure() && steps.merge.outcome == 'failure'
        uses: actions/upload-artifact@v7
        with:
          name: regressions
          path: regressions.patch
          overwrite: true
