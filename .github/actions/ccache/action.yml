name: ccache
description: Keeps this repository's compiled files between runs in a Debian container

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        apt-get update -qq
        apt-get install -qq -y --no-install-recommends ccache
        {
          echo CMAKE_CXX_COMPILER_LAUNCHER=ccache
          echo CCACHE_DIR=/tmp/ccache
          echo CCACHE_COMPILERCHECK=content
          echo CCACHE_MAXSIZE=500M
        } >>"$GITHUB_ENV"
    - uses: actions/cache@v5
      with:
        path: /tmp/ccache
        key: ccache-${{ github.job }}-${{ github.sha }}
        restore-keys: |
          ccache-${{ github.job }}-
          ccache-
