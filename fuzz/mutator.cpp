#include "fuzz/mutator.h"

#include "game/bytes.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

void write(const Case& start, uint8_t* out) {
  const auto bytes = encode_case(start);
  std::copy(bytes.begin(), bytes.end(), out);
}

}  // namespace

void draw_directed_input(uint8_t* out, unsigned seed) {
  static const auto generator = find_profile("mixed").make(seed);
  Board board;
  generator->fill({&board, 1}, {});
  write(board, out);
}

void mutate_input(std::span<const uint8_t> input, uint8_t* out, unsigned seed) {
  Random random(seed);
  // Directed boards lead only to the positions that a game can reach.
  if (random.one_in(8)) return write(random_position(random, random.below(kFishCount)), out);
  Case start = decode_case(input);
  if (random.one_in(32)) {
    const GameTree tree(start);
    return write(tree[random.below(tree.size())].position, out);
  }
  do {
    mutate(start, random);
  } while (random.one_in(3));
  write(start, out);
}

void cross_inputs(std::span<const uint8_t> first, std::span<const uint8_t> second, uint8_t* out,
                  unsigned seed) {
  Random random(seed);
  write(cross_over(decode_case(first), decode_case(second), random), out);
}

}  // namespace sharkcheck
