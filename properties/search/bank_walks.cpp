// New games from old: walks that start at boards of the bank.

#include "properties/search/bank.h"
#include "properties/search/walks.h"

namespace sharkcheck {
namespace {

constexpr size_t kNudgesInStep = 31;
constexpr int kMostStepsWithin = 64;

int tree_size_of(const SummarizedBoard& at) { return at.summary.tree_size; }

Walk walk_from_any_board(Random& random, uint64_t steps_so_far) {
  // Short walks visit many families soon. Long ones get far from the bank, as a long run must.
  const uint64_t longest = std::min<uint64_t>(1 + steps_so_far / 256, 256);
  const auto key = [](const SummarizedBoard& neighbour, const Summary& at) {
    // Smaller trees come more cheaply from live boards.
    constexpr int kSmallestTree = 32;
    const bool wanted = neighbour.summary != at && neighbour.summary.tree_size >= kSmallestTree;
    return wanted ? std::optional(hash_of(neighbour.board)) : std::nullopt;
  };
  return {draw_from_bank(random), 1 + random.below(longest), tree_size_of, key};
}

Walk wide_walk(Random& random, uint64_t steps_so_far) {
  // Walks start from these in turn, so a tree of over 300 bites is among the first boards.
  constexpr std::array kStarts = {"tree-200+", "tree-256+", "tree-300+", "tree-350+"};
  constexpr int kSmallestTree = 150;
  // Within one walk, trees of the same size have nearly always the same shape.
  const auto key = [walk = random.next()](const SummarizedBoard& neighbour, const Summary& /*at*/) {
    const int size = neighbour.summary.tree_size;
    return size >= kSmallestTree ? std::optional(derive_seed(walk, size)) : std::nullopt;
  };
  const int situation = find_situation(kStarts[steps_so_far % kStarts.size()]);
  return {find_in_bank(situation, random).value(), 1 + random.below(kMostStepsWithin), tree_size_of,
          key};
}

Walk walk_within(int situation, Random& random) {
  const auto merit = [situation](const SummarizedBoard& at) {
    return meets(survey(at.board), situation) ? 1 : 0;
  };
  const auto key = [situation](const SummarizedBoard& neighbour,
                               const Summary& at) -> std::optional<uint64_t> {
    // A tree of the same size has nearly always the same shape, and a survey is dear.
    if (neighbour.summary.tree_size == at.tree_size) return std::nullopt;
    const Survey found = survey(neighbour.board);
    return meets(found, situation) ? std::optional(found.shape) : std::nullopt;
  };
  // The bank lacks a new situation until scripts/bank has run.
  const std::optional<Board> start = find_in_bank(situation, random);
  return {start ? *start : draw_from_bank(random), 1 + random.below(kMostStepsWithin), merit, key};
}

}  // namespace

BoardSearch search_neighbours(uint64_t seed) {
  return search_along({seed, kNudgesInStep, walk_from_any_board});
}

BoardSearch search_wide(uint64_t seed) { return search_along({seed, kNudgesInStep, wide_walk}); }

BoardSearch search_situations(uint64_t seed, const SituationSet& wanted) {
  std::vector<int> order;
  for_each_situation(wanted, [&](int situation) { order.push_back(situation); });
  Random seeds(seed);
  seeds.shuffle(order);
  const auto start = [order, turn = size_t{0}](Random& random, uint64_t /*steps_so_far*/) mutable {
    return walk_within(order[turn++ % order.size()], random);
  };
  return search_along({seeds.next(), kNudgesInStep, start});
}

}  // namespace sharkcheck
