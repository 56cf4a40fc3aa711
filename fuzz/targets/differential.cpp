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

/// Each input gets every solver's answers, and one of the dearer checks, chosen by its content.
std::optional<Failure> check_by_turns(CrossCheck& check, const Reference& reference,
                                      uint64_t turn) {
  if (auto failure = check.answers(reference.tree())) return failure;
  const size_t setup = turn % 2 == 0 ? 0 : turn / 2 % check.setups();
  return check.states(reference, setup);
}

void test_input(std::span<const uint8_t> input) {
  Target& target = Target::instance();
  static Reference reference;
  reference.reset(decode_case(input));
  const uint64_t turn = hash_bytes({reinterpret_cast<const char*>(input.data()), input.size()});
  feed_counters(reference.tree(), target.driver().cover(reference.tree()));
  target.conclude(target.driver().each_solver(reference.tree().start(), [&](CrossCheck& check) {
    return check_by_turns(check, reference, turn);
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
  if (sharkcheck::scramble(seed) % 4 == 0) {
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
