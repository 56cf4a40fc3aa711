#pragma once

#include <cstdlib>

#include "support/files.h"

namespace sharkcheck {

/// Where tests keep their builds of programs. ctest gives one folder to all the tests of a run.
inline fs::path test_cache() {
  if (const char* shared = std::getenv("TEST_CACHE")) return shared;
  static const ScratchFolder own;
  return own.path();
}

}  // namespace sharkcheck
