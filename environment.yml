# Everything that builds sharkcheck, and that it runs programs with, without root. For Linux.
name: sharkcheck
channels: [conda-forge, nodefaults]
dependencies:
  - cmake
  - ninja
  - pkg-config
  - clang
  - clangxx
  - compiler-rt
  - fmt
  - libhwy
  - nlohmann_json
  - pugixml
  - rapidcheck
  - libboost-devel
  - gettext
  - icu
  - glib
  - libseccomp
  - elfutils
  # What the pkg-config files of elfutils ask for.
  - zlib
  - zstd
  - liblzma-devel
  # For the ASM bytecode library inside it, which has no package of its own.
  - gradle
  # The tests and benchmarks.
  - gtest
  - gmock
  - benchmark
  # The languages. Remove those that you do not need.
  - gcc
  - gxx
  - python
  - openjdk
  - kotlin
  - nodejs
  - rust
  # What mends a C or C++ program, and what puts names in sanitizer reports and measures coverage.
  - python-clang
  - llvm-tools
