# Copy this to .gitlab-ci.yml, put sharkcheck's address in place of OWNER's, and name your program.
# Beyond C and C++, add python3, default-jdk-headless, nodejs or rustc to the packages.
sharkcheck:
  image: debian:12
  variables:
    CMAKE_CXX_COMPILER_LAUNCHER: ccache
    CCACHE_DIR: $CI_PROJECT_DIR/.ccache
    CCACHE_COMPILERCHECK: content
  script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git ccache
    - git clone --depth 1 https://github.com/OWNER/sharkcheck.git /opt/sharkcheck
    - /opt/sharkcheck/scripts/run check solution.cpp --time 30s --strict --junit sharkcheck.xml
  cache:
    key: sharkcheck
    paths: [.ccache]
    when: always
  artifacts:
    when: always
    paths: [sharkcheck-out]
    reports:
      junit: sharkcheck.xml
