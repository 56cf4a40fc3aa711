name: sharkcheck
description: Check a solution of the Teenage Shark puzzle (Baekjoon 19236) against the rules

inputs:
  programs:
    description: Source files, executables or folders to check, one a line
  command:
    description: A shell command to check, which reads a board and prints the answer
  harness:
    description: The relative path of your own harness, which `build` makes. Its `verify` is run
  build:
    description: A shell command that is run once, before `command` or `harness`
  baseline:
    description: A commit, such as HEAD^1 on a pull request. Only what is right there may fail the job
  time:
    description: How long to search, for all programs together. By default 30s, and no limit for a harness
  options:
    description: More options for `check` or `verify`, one a line, such as --time-limit=2s
  out:
    description: The folder for findings, junit.xml and report.html
    default: sharkcheck-out
  artifact:
    description: The name under which that folder is uploaded after a failure; empty for no upload
    default: sharkcheck-findings
  install-only:
    description: If true, nothing is checked, and later steps can use find_package(sharkcheck)
    default: 'false'

runs:
  using: composite
  steps:
    - id: prepare
      shell: bash
      run: '"$GITHUB_ACTION_PATH/scripts/action" prepare >>"$GITHUB_OUTPUT"'
    - id: cache
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/sharkcheck-ccache
        key: sharkcheck-${{ steps.prepare.outputs.key }}
    - name: Build sharkcheck
      shell: bash
      env:
        CXX: clang++
        CMAKE_CXX_COMPILER_LAUNCHER: ccache
        CCACHE_DIR: ${{ runner.temp }}/sharkcheck-ccache
        CCACHE_COMPILERCHECK: content
      run: '"$GITHUB_ACTION_PATH/scripts/run" --version'
    # Saved before the check, so that a wrong program does not cost the next run its cache.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/sharkcheck-ccache
        key: sharkcheck-${{ steps.prepare.outputs.key }}
    - name: Install sharkcheck
      if: inputs.harness != '' || inputs.install-only == 'true'
      shell: bash
      env:
        INPUT_PROGRAMS: ${{ inputs.programs }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_HARNESS: ${{ inputs.harness }}
        INPUT_INSTALL_ONLY: ${{ inputs.install-only }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" install >>"$GITHUB_ENV"'
    - id: check
      name: Check
      if: inputs.install-only != 'true'
      shell: bash
      env:
        INPUT_PROGRAMS: ${{ inputs.programs }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_HARNESS: ${{ inputs.harness }}
        INPUT_BUILD: ${{ inputs.build }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_TIME: ${{ inputs.time }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_OUT: ${{ inputs.out }}
        PULL_REQUEST_BASE: ${{ github.event.pull_request.base.sha }}
      run: '"$GITHUB_ACTION_PATH/scripts/action" check'
    - id: upload
      if: failure() && steps.check.outcome == 'failure' && inputs.artifact != ''
      continue-on-error: true
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ inputs.out }}
    # A name can be used once in a run, and another job, as of a matrix, may have taken it.
    - if: failure() && steps.upload.outcome == 'failure'
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}-${{ github.job }}-${{ steps.prepare.outputs.suffix }}
        path: ${{ inputs.out }}
