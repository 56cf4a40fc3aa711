// Linked into a copy of the differential target, to write every case that it runs to standard
// output, as bytes. The benchmark then gives the solvers alone the very same cases.

#include <cstdio>

#include "game/bytes.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the linker's names.
extern "C" int __real_LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

extern "C" int __wrap_LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto bytes = sharkcheck::encode_case(sharkcheck::decode_case({data, size}));
  std::fwrite(bytes.data(), 1, bytes.size(), stdout);
  return __real_LLVMFuzzerTestOneInput(data, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
