#pragma once

#include <vector>

#include "properties/search/situations.h"
#include "sharkcheck/game/board.h"

// What a set of cases is good for: the situations that it has, and the mutants whose answers it
// shows to be wrong. These goals are numbered, the situations first.

namespace sharkcheck {

/// By how many cases a goal should be met. One board with a situation shows a fault there only by
/// luck.
inline constexpr int kTimesWanted = 3;

size_t goal_count();
bool is_mutant_goal(size_t goal);
std::string goal_name(size_t goal);

struct Contribution {
  Case start;
  int tree_size = 0;
  std::vector<uint16_t> goals;
};

/// Only full boards count against mutants, as only they can be given to a program.
std::vector<Contribution> weigh_cases(const std::vector<Case>& cases, int jobs);

/// Few cases that meet every goal as often as it is wanted, or as all of them together do. They
/// include the first `required` cases, and none of the others can be spared. The most deadly come
/// first. Returns indices.
std::vector<size_t> choose_cover(const std::vector<Contribution>& cases, size_t required);

/// How many of `cases` meet each goal.
std::vector<int> count_goals(const std::vector<Contribution>& cases);

struct CorpusStats {
  size_t boards = 0;
  size_t positions = 0;
  int widest_tree = 0;
  SituationSet covered;
  std::vector<std::string> survivors;  ///< Mutants that no board catches.
};

CorpusStats summarize_corpus(const std::vector<Contribution>& cases);

}  // namespace sharkcheck
