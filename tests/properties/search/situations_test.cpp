// The survey is built for speed. Here it is held against slow, literal readings of a GameTree.

#include "properties/search/situations.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "game/reader.h"
#include "game/writer.h"
#include "oracle/rules.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "tests/helpers/known.h"

namespace sharkcheck {
namespace {

using testing::Contains;
using testing::IsSupersetOf;
using testing::Not;
using Node = GameTree::Node;

std::set<std::string> names_in(const Case& start) {
  std::set<std::string> names;
  for_each_situation(situations_in(GameTree(start)),
                     [&](int index) { names.insert(situations().at(index).name); });
  return names;
}

/// Boards of every kind, and positions with every number of fish.
const std::vector<GameTree>& trees() {
  static const std::vector<GameTree> all = [] {
    std::vector<GameTree> made;
    for (const char* profile : {"mixed", "transposition", "near-transposition"}) {
      std::vector<Board> boards(100);
      find_profile(profile).make(1)->fill(boards, {});
      for (const Board& board : boards) made.emplace_back(board);
    }
    Random random(1);
    for (int at = 0; at < 800; ++at) made.emplace_back(random_position(random, at % kFishCount));
    return made;
  }();
  return all;
}

/// Every node, as a depth-first search in `order` meets them.
std::vector<int> visits(const GameTree& tree, int order) {
  std::vector<int> met;
  for (std::vector<int> stack = {0}; !stack.empty();) {
    met.push_back(stack.back());
    stack.pop_back();
    const auto children = tree[met.back()].children();
    if (order == kNearestFirst) {
      stack.insert(stack.end(), children.rbegin(), children.rend());
    } else {
      stack.insert(stack.end(), children.begin(), children.end());
    }
  }
  return met;
}

/// The position with one PositionPart wiped out, as a faulty key would have it.
std::vector<int> key_without(int part, const Position& position) {
  std::vector<int> key(2 + 2 * (kFishCount + 1));
  if (part != kSharkCell) key[0] = position.shark.index;
  if (part != kSharkDirection) key[1] = number_of(position.shark_direction);
  for (const Cell cell : kAllCells) {
    const Square square = position.grid[cell];
    if (!square.has_fish()) continue;
    const int slot = 2 + 2 * (part == kFishNumbers ? cell.index : square.fish);
    key[slot] = part == kFishCells ? 1 : 1 + cell.index;
    if (part != kFishDirections) key[slot + 1] = number_of(square.direction);
  }
  return key;
}

TEST(Situations, HaveDistinctNamesAndDescriptions) {
  std::set<std::string> names;
  std::set<std::string> descriptions;
  for (const Situation& situation : situations()) {
    EXPECT_THAT(situation.name, testing::MatchesRegex("[a-z0-9+-]+"));
    EXPECT_THAT(situation.description.text(), testing::MatchesRegex("[a-z0-9][^{}]*[^.]"));
    EXPECT_TRUE(names.insert(situation.name).second) << situation.name;
    EXPECT_TRUE(descriptions.insert(situation.description.text()).second) << situation.description;
  }
}

TEST(Situations, OfTheKnownBoards) {
  const auto full_clear = names_in(known_boards()[kFullClearBoard].board);
  EXPECT_THAT(full_clear, IsSupersetOf({"full-clear", "score-128+", "best-route-15+"}));
  EXPECT_THAT(full_clear, Not(Contains("longest-not-best")));
  EXPECT_THAT(names_in(known_boards()[kWideBoard].board), Contains("tree-300+"));
  EXPECT_THAT(names_in(known_boards()[kTranspositionBoard].board), Contains("transposition"));
  EXPECT_THAT(names_in(known_boards()[0].board), Not(Contains("transposition")));
}

TEST(Situations, OfAJumpOverAGapAndAFish) {
  // Fish 1 swims up to (0,2). Fish 2 turns from the edge and swims up to (0,3). Both then face up.
  const auto names =
      names_in(parse_case("S 7 0 0 0 0 0 0\n0 0 0 0 1 1 2 7\n"
                          "0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n"));
  EXPECT_THAT(names, IsSupersetOf({"jump-over-gap", "jump-over-gap-fish", "best-jump-over-gap-fish",
                                   "best-goes-right-3", "best-comes-last", "wins-by-1", "turns-2",
                                   "best-ends-at-wall", "best-ends-on-0-3", "best-leaves-1",
                                   "turn-1-3-right-edge", "turn-1-3-up-right-edge"}));
  for (const char* absent : {"best-jump-over-gap", "jump-over-fish-gap", "jump-next-cell",
                             "best-comes-first", "greedy-fails", "turn-1-3-up-shark"}) {
    EXPECT_THAT(names, Not(Contains(absent)));
  }
}

TEST(Survey, AgreesWithTheGameTree) {
  for (const GameTree& tree : trees()) {
    SCOPED_TRACE(to_text(tree.start()));
    const Survey found = survey(tree.start());
    ASSERT_EQ(found.answer, tree.answer());
    ASSERT_EQ(found.tree_size, tree.size());
    ASSERT_EQ(found.longest_route, tree.longest_route());
    ASSERT_EQ(found.best_route, tree.best_route());

    std::array<int, kFishCount + 1> breadth{};
    std::multiset<int> scores;
    int shortest_best = kFishCount;
    for (const Node& node : tree.nodes()) {
      ++breadth[node.route.size()];
      if (node.child_count == 0) scores.insert(node.score);
      if (node.score == tree.answer()) shortest_best = std::min(shortest_best, node.route.size());
    }
    ASSERT_EQ(found.breadth, *std::max_element(breadth.begin(), breadth.end()));
    ASSERT_EQ(found.best.bites, shortest_best);
    ASSERT_EQ(found.routes, scores.size());
    ASSERT_EQ(found.best_routes, scores.erase(tree.answer()));
    ASSERT_EQ(found.margin, scores.empty() ? 0 : tree.answer() - *scores.rbegin());
  }
}

TEST(Survey, CountsWhatEachSearchDoesBeforeTheBestRoute) {
  for (const GameTree& tree : trees()) {
    const Survey found = survey(tree.start());
    for (int order = 0; order < kOrders; ++order) {
      int bites = 0;
      int score = 0;
      for (const int at : visits(tree, order)) {
        if (tree[at].score == tree.answer()) break;
        ++bites;
        if (tree[at].child_count == 0) score = std::max(score, tree[at].score);
      }
      ASSERT_EQ(found.bites_before_best[order], bites) << to_text(tree.start());
      ASSERT_EQ(found.score_before_best[order], score) << to_text(tree.start());
    }
  }
}

TEST(Survey, SeesEveryTurn) {
  for (const GameTree& tree : trees()) {
    std::array<uint8_t, kCells> blocked{};
    for (const Node& node : tree.nodes()) {
      Position position = node.position;
      for (int number = 1; number <= kFishCount; ++number) {
        const auto cell = rules::find_fish(position.grid, number);
        if (!cell) continue;
        const rules::Turn turn = rules::take_turn(position, *cell);
        for (auto was = turn.first_direction; was != turn.direction; was = rules::turned(was)) {
          blocked[cell->index] |= 1 << (number_of(was) - 1);
        }
      }
    }
    ASSERT_EQ(survey(tree.start()).blocked, blocked) << to_text(tree.start());
  }
}

struct PairFacts {
  bool unequal = false;
  bool hiding = false;
  bool inflating = false;
};

PairFacts compare_all_pairs(const GameTree& tree, int part, int moment, int order) {
  const auto best_routes_through = [&](int at) {
    const auto subtree = std::span(tree.nodes()).subspan(at, tree[at].size);
    return std::count_if(subtree.begin(), subtree.end(),
                         [&](const Node& node) { return node.score == tree.answer(); });
  };
  PairFacts facts;
  std::map<std::vector<int>, std::vector<int>> values_met;
  for (const int at : visits(tree, order)) {
    const Node& node = tree[at];
    std::vector<int> key = key_without(part, moment == kAfterSwim ? node.swum : node.position);
    if (moment == kBeforeBite) key.push_back(node.eaten);
    for (const int value : values_met[key]) {
      if (value == node.value) continue;
      facts.unequal = true;
      facts.hiding |= best_routes_through(at) == best_routes_through(0);
      facts.inflating |= node.score + value > tree.answer();
    }
    values_met[key].push_back(node.value);
  }
  return facts;
}

TEST(Survey, FindsTheTwinsThatAShortKeyWouldConfuse) {
  int hidden = 0;
  int inflated = 0;
  for (size_t at = 0; at < trees().size(); ++at) {
    const GameTree& tree = trees()[at];
    const int order = at % kOrders;
    const int moment = at % kMoments;
    const Twins twins = survey(tree.start()).twins[moment];
    for (const int part :
         {kSharkCell, kSharkDirection, kFishCells, kFishDirections, kFishNumbers}) {
      SCOPED_TRACE(to_text(tree.start()) + "part " + std::to_string(part));
      const PairFacts facts = compare_all_pairs(tree, part, moment, order);
      ASSERT_EQ(twins.unequal >> part & 1, facts.unequal);
      ASSERT_EQ(twins.hiding[order] >> part & 1, facts.hiding);
      ASSERT_EQ(twins.inflating[order] >> part & 1, facts.inflating);
      hidden += facts.hiding;
      inflated += facts.inflating;
    }
  }
  EXPECT_GT(hidden, 0);
  EXPECT_GT(inflated, 0);
}

TEST(Survey, CountsRepeatedPositions) {
  for (const GameTree& tree : trees()) {
    std::set<std::vector<int>> positions;
    for (const Node& node : tree.nodes()) positions.insert(key_without(0, node.position));
    ASSERT_EQ(survey(tree.start()).transpositions, tree.size() - positions.size());
  }
}

}  // namespace
}  // namespace sharkcheck
