// The history property: an answer never depends on earlier calls.
//
// A solver that keeps a table between calls marks it with a counter, or clears it now and then. So
// the same boards come again, or their near relatives, just when such a counter has gone round.

#include <rapidcheck.h>

#include <bit>

#include "properties/properties.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

/// Each step of a shrink may take 65,536 calls.
constexpr int kMostShrinksOfHistory = 100;

/// How many calls later a board comes again. Most counters go round at a power of two, or one
/// before it if they leave out 0.
rc::Gen<int> distances() {
  const auto evenly = [](int first, int last) {
    return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(first, last + 1));
  };
  const auto near = [&](const rc::Gen<int>& round_numbers) {
    return rc::gen::apply(std::plus(), round_numbers, rc::gen::element(0, 0, 0, -1, -1, 1));
  };
  const auto powers = rc::gen::map(evenly(2, 15), [](int bits) { return 1 << bits; });
  return rc::gen::noShrink(rc::gen::weightedOneOf<int>({{38, evenly(1, 2)},
                                                        {20, evenly(3, 300)},
                                                        {20, near(rc::gen::just(1 << 8))},
                                                        {14, near(powers)},
                                                        {3, near(rc::gen::element(100, 1000))},
                                                        {5, near(rc::gen::just(1 << 16))}}));
}

/// The board itself, one that plays the same, or one that differs a little and has another answer.
Board relative_of(const Board& board, Random& random) {
  constexpr int kTries = 8;
  if (random.one_in(2)) return random.one_in(8) ? equivalent_board(board, random) : board;
  Board relative;
  const int answer = answer_of(board);
  for (int tries = 0; tries < kTries; ++tries) {
    relative = board;
    nudge(relative, random);
    if (answer_of(relative) != answer) break;
  }
  return relative;
}

/// A game of one bite or four, the fewest there are, which writes over next to nothing that a
/// solver has kept.
GameTree cheap_game(Random& random) {
  // A solver may answer a game of one bite before it has counted the call.
  const bool is_live = random.one_in(4);
  GameTree tree;
  do {
    tree.grow(is_live ? random_live_board(random) : random_board(random));
  } while (tree.size() > kSide);
  return tree;
}

void history(CrossCheck& check, const Case& start) {
  const int distance = *distances();
  Random random(
      *rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>())));
  // A long wait is spent on several boards at once.
  std::vector<Board> boards = {std::get<Board>(start)};
  const int count = distance > 300 && random.one_in(2) ? 8 : 1;
  while (std::ssize(boards) < count) boards.push_back(directed_board(random.next()));
  const GameTree cheap = cheap_game(random);
  const auto wait = [&](uint64_t calls) {
    for (uint64_t call = 0; call < calls; ++call) RC_ASSERT(!check.answers(cheap));
  };

  // The call on which a counter goes round may be the one that is wrong.
  if (random.one_in(3)) {
    const uint64_t period = std::bit_ceil<uint64_t>(distance);
    wait((2 * period - 2 - check.calls() % period + random.below(3) - count / 2) % period);
  }
  // A short wait is repeated, so that the relatives differ in most of the squares in turn.
  for (int round = 0; round < (distance <= 2 ? kCells : 1); ++round) {
    for (const Board& board : boards) RC_ASSERT(!check.answers(GameTree(board)));
    wait(distance - count);
    for (const Board& board : boards)
      RC_ASSERT(!check.answers(GameTree(relative_of(board, random))));
  }
  RC_CLASSIFY(distance >= 255, "255 calls apart or more");
  RC_CLASSIFY(distance >= 65535, "65,535 or more");
}

}  // namespace

const PropertyCheck& history_property() {
  static const PropertyCheck property{.name = "history",
                                      .description = "an answer never depends on earlier calls",
                                      .kind = Kind::kScore,
                                      .body = history,
                                      .takes_positions = false,
                                      .most_shrinks = kMostShrinksOfHistory};
  return property;
}

}  // namespace sharkcheck
