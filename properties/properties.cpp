#include "properties/properties.h"

#include <numeric>

#include "game/writer.h"
#include "oracle/rules.h"
#include "properties/relations.h"
#include "properties/search/edits.h"
#include "properties/trial.h"

namespace sharkcheck {
namespace {

Random any_random() {
  return Random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>())));
}

void agreement(Trial& trial) {
  const Case start = *trial.cases();
  const GameTree& tree = trial.play(start).tree();
  trial.require(start, [&](CrossCheck& check) { return check.answers(tree); });
}

void sound_states(Trial& trial) {
  const Case start = *trial.cases();
  const Reference& reference = trial.play(start);
  trial.require(start, [&](CrossCheck& check) { return check.states(reference); });
}

void best_of_bites(Trial& trial) {
  const std::vector<Case> family = with_bites(rules::opening(*trial.cases()));
  trial.play(family[0]);
  trial.require(family[0],
                [&](CrossCheck& check) { return check_best_of_bites(check.solver(), family); });
}

void bounds(Trial& trial) {
  const Case start = *trial.cases();
  trial.play(start);
  trial.require(start, [&](CrossCheck& check) { return check_bounds(check.solver(), start); });
}

void rotation(Trial& trial) {
  const Position position = rules::opening(*trial.cases());
  const std::array<Case, 2> pair{position, rotated(position)};
  trial.play(position);
  trial.require(pair[0], [&](CrossCheck& check) {
    return check_same_value(check.solver(), pair[0], pair[1]);
  });
}

void renumbering(Trial& trial) {
  const Position position = rules::opening(*trial.cases());
  std::vector<uint8_t> numbers(kFishCount);
  std::iota(numbers.begin(), numbers.end(), 1);
  any_random().shuffle(numbers);
  numbers.resize(position.grid.fish_count());
  std::sort(numbers.begin(), numbers.end());
  const std::array<Case, 2> pair{position, renumbered(position, numbers)};
  trial.play(position);
  trial.require(pair[0], [&](CrossCheck& check) {
    return check_same_shape(check.solver(), pair[0], pair[1]);
  });
}

/// The second call finds a warm table holding this very case.
void variants(Trial& trial) {
  const Case start = *trial.cases();
  const Reference& reference = trial.play(start);
  bool hit = false;
  trial.require(start, [&](CrossCheck& check) {
    if (check.setups() == 1) return std::optional<Failure>();
    hit = hit || check.solver().solve(start).memo_hits > 0;
    std::optional<Failure> failure;
    for (size_t setup = 1; setup < check.setups() && !failure; ++setup) {
      failure = check.states(reference, setup);
      if (!failure) failure = check.answers(reference.tree(), setup);
    }
    return failure;
  });
  if (hit) trial.note_memo_hit();
}

/// Mostly a few cases, sometimes more than any vector has lanes; mixed sizes, or one tree many
/// times.
void batches(Trial& trial) {
  std::vector<Case> starts{*trial.cases()};
  Random random = any_random();
  const int length = 1 + random.below(random.one_in(16) ? 150 : 5);
  const bool repeats = random.one_in(8);
  std::vector<GameTree> trees{trial.play(starts[0]).tree()};
  while (static_cast<int>(starts.size()) < length) {
    Case next = starts[random.below(starts.size())];
    if (!repeats) mutate(next, random);
    if (!repeats && random.one_in(4)) next = random_position(random, random.below(kFishCount));
    starts.push_back(next);
    trees.push_back(repeats ? trees[0] : GameTree(next));
  }
  const uint64_t setup = random.next();
  trial.require(starts[0],
                [&](CrossCheck& check) { return check.batch(trees, setup % check.setups()); });
}

void round_trip(Trial& trial) {
  const Case start = *trial.cases();
  trial.play(start);
  trial.require_round_trip(start);
}

}  // namespace

const std::vector<Property>& properties() {
  static const std::vector<Property> all = {
      {"agreement", "score, route and tree size are the oracle's", agreement},
      {"invariants", "each state is sound, and is the one that the rules give", sound_states},
      {"best-of-bites", "a position is worth the best of its bites", best_of_bites},
      {"bounds", "score, route and tree size are within what a game allows", bounds},
      {"rotation", "turning a position by 90 degrees keeps its value", rotation},
      {"renumbering", "renumbering the fish in the same order keeps the tree", renumbering},
      {"variants",
       "a memo cold, warm, with one slot or a constant hash, and each instruction set, agree",
       variants},
      {"batches", "a batch of any length gives each case's own solution", batches},
      {"undo", "do/undo sequences match a copying model", undo_property},
      {"round-trip", "a case that is written reads back the same", round_trip},
  };
  return all;
}

}  // namespace sharkcheck
