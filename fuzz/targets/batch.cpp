// Cases one after another, which solve_batch() must answer as if each were alone.

#include <algorithm>

#include "fuzz/mutator.h"
#include "fuzz/target.h"
#include "game/bytes.h"
#include "support/random.h"

using sharkcheck::kCaseBytes;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace sharkcheck;
  std::vector<GameTree> trees;
  for (size_t at = 0; at < size; at += kCaseBytes)
    trees.emplace_back(decode_case({data + at, size - at}));
  if (trees.empty()) return 0;
  // A solver that takes no positions still gets the boards.
  const auto board = std::find_if(trees.begin(), trees.end(),
                                  [](const GameTree& tree) { return is_board(tree.start()); });
  Target& target = Target::instance();
  target.conclude(
      target.driver().each_solver((board == trees.end() ? trees[0] : *board).start(),
                                  [&](CrossCheck& check) { return check.batch(trees); }));
  return 0;
}

/// Changes one case, or the length. A longer batch repeats its cases, as equal trees fill a
/// solver's lanes and stacks all at the same moment.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  using namespace sharkcheck;
  if (room < kCaseBytes) return size;
  Random random(seed);
  const size_t had = std::min(size, room) / kCaseBytes;
  size_t length = std::max<size_t>(had, 1);
  if (had > 0 && random.one_in(4)) {
    length = 1 + random.below(std::min(room / kCaseBytes, 2 * had + 1));
    for (size_t at = had * kCaseBytes; at < length * kCaseBytes; ++at)
      data[at] = data[at - had * kCaseBytes];
  } else if (uint8_t* one = data + random.below(length) * kCaseBytes;
             had == 0 || random.one_in(4)) {
    draw_directed_input(one, seed);
  } else {
    mutate_input({one, kCaseBytes}, one, seed);
  }
  return length * kCaseBytes;
}
