// Any bytes are a case, and every solver must treat it as the rules do.

#include "fuzz/mutator.h"
#include "fuzz/target.h"
#include "game/bytes.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

/// A solver's edges are all covered within some hundred runs. These count as coverage too, and
/// lead libFuzzer on to rare games. It reads them eight at a time.
struct alignas(8) Counters {
  std::array<uint8_t, kMostSituations> situation;
  std::array<uint8_t, kFullScore + 8> score;
  std::array<uint8_t, 128> tree_size;
};
static_assert(sizeof(Counters) % 8 == 0);
__attribute__((used, section("__libfuzzer_extra_counters"))) Counters counters;

void feed_counters(const GameTree& tree, const SituationSet& seen) {
  for_each_situation(seen, [](size_t index) { counters.situation[index] = 1; });
  counters.score[tree.answer()] = 1;
  counters.tree_size[std::min<size_t>(tree.size() / 4, counters.tree_size.size() - 1)] = 1;
}

/// Watching a solver's states costs several times what its answer does, and a fault that changes
/// only states is seldom rare. So one input in this many, chosen by its content, is watched.
constexpr uint64_t kInputsPerWatch = 32;
/// Likewise for measuring situations, which the directed boards meet without being steered.
constexpr uint64_t kInputsPerSurvey = 4;

void test_input(std::span<const uint8_t> input) {
  Target& target = Target::instance();
  static GameTree tree;
  static Reference reference;
  tree.grow(decode_case(input));
  const uint64_t hash = hash_bytes({reinterpret_cast<const char*>(input.data()), input.size()});
  // The smallest games are watched always, as that costs next to nothing.
  const bool watched = hash % kInputsPerWatch == 0 || tree.size() <= kSide;
  const uint64_t turn = hash / kInputsPerWatch;
  if (watched) reference.reset(tree.start());
  if (!Target::solvers_steer) {
    const bool surveyed = hash % kInputsPerSurvey == 0;
    feed_counters(tree, surveyed ? target.driver().cover(survey(tree)) : SituationSet());
  }
  target.conclude(target.driver().each_solver(tree.start(), [&](CrossCheck& check) {
    std::optional<Failure> failure = check.answers(tree);
    if (failure || !watched) return failure;
    return check.states(reference, turn % 2 == 0 ? 0 : turn / 2 % check.setups());
  }));
}

}  // namespace
}  // namespace sharkcheck

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  sharkcheck::test_input({data, size});
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t room, unsigned seed) {
  if (room < sharkcheck::kCaseBytes) return size;
  // Once libFuzzer has an input for every counter it has nothing left to steer by, while the
  // directed search goes on finding new boards of the rare kinds.
  if (sharkcheck::scramble(seed) % (sharkcheck::Target::solvers_steer ? 16 : 2) == 0) {
    sharkcheck::draw_directed_input(data, seed);
  } else {
    sharkcheck::mutate_input({data, size}, data, seed);
  }
  return sharkcheck::kCaseBytes;
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,
                                            const uint8_t* second, size_t second_size, uint8_t* out,
                                            size_t room, unsigned seed) {
  if (room < sharkcheck::kCaseBytes) return 0;
  sharkcheck::cross_inputs({first, first_size}, {second, second_size}, out, seed);
  return sharkcheck::kCaseBytes;
}
