# Fails a pull request for what it breaks, and not for what its base gets wrong too.
# Put sharkcheck's address in place of OWNER's.
name: Pull request

on: pull_request

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: OWNER/sharkcheck@main
        with:
          harness: build/own-check
          build: cmake -G Ninja -B build && cmake --build build --target own-check
          # What is checked out is the merge, and its first parent is the base.
          baseline: HEAD^1
          options: |
            --solver=own
            --corpus=regressions
