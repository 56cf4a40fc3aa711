// A case followed by a do/undo script, which every undo machine must follow as a copying model
// does.

#include "fuzz/mutator.h"
#include "fuzz/target.h"
#include "game/bytes.h"

using sharkcheck::kCaseBytes;

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t room);

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace sharkcheck;
  const std::span input(data, size);
  const Case start = decode_case(input);
  const Script script(input.begin() + std::min(size, kCaseBytes), input.end());
  Target& target = Target::instance();
  target.conclude(target.driver().each_solver(
      start, [&](CrossCheck& check) { return check.script(start, script); }));
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  if (room <= kCaseBytes) return size;
  if (size >= kCaseBytes && seed % 2 == 0) {
    return kCaseBytes + LLVMFuzzerMutate(data + kCaseBytes, size - kCaseBytes, room - kCaseBytes);
  }
  sharkcheck::mutate_input({data, size}, data, seed);
  return std::max(size, kCaseBytes);
}
