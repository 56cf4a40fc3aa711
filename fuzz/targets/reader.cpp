// Any bytes are text, which the reader must turn into legal cases or a clear error.

#include "fuzz/target.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace sharkcheck;
  Target& target = Target::instance();
  target.examiner().count();
  target.examiner().present({}, {data, size});
  const auto sighting = target.examiner().guard(kTextReader, [&] {
    return check_reader({reinterpret_cast<const char*>(data), size});
  });
  if (sighting) target.conclude({*sighting});
  return 0;
}
