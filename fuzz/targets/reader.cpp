// Any bytes are text, which the reader must turn into legal cases or a clear error.

#include "fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace sharkcheck;
  Target& target = Target::instance();
  target.conclude(target.driver().read_text({reinterpret_cast<const char*>(data), size}));
  return 0;
}
