#include "harness/solvers/upkeep/cover.h"

#include <algorithm>
#include <numeric>

#include "properties/search/situations.h"
#include "solvers/mutants/catalogue.h"
#include "support/interrupt.h"
#include "support/parallel.h"

namespace sharkcheck {
namespace {

/// A tree of this size counts as one more board: slow programs pay for both.
constexpr double kBitesInABoard = 100;

/// Takes the best of `left` again and again, as long as one has any worth.
template <class Worth>
std::vector<size_t> take_greedily(const std::vector<Contribution>& cases, std::vector<size_t> left,
                                  std::vector<int>& met, Worth worth_of_goal) {
  std::vector<size_t> taken;
  while (!left.empty()) {
    auto best = left.end();
    double best_worth = 0;
    for (auto index = left.begin(); index != left.end(); ++index) {
      double worth = 0;
      for (const size_t goal : cases[*index].goals) worth += worth_of_goal(goal);
      worth /= 1 + cases[*index].tree_size / kBitesInABoard;
      if (worth > best_worth) std::tie(best, best_worth) = std::pair(index, worth);
    }
    if (best == left.end()) break;
    for (const size_t goal : cases[*best].goals) ++met[goal];
    taken.push_back(*best);
    left.erase(best);
  }
  return taken;
}

}  // namespace

size_t goal_count() { return situations().size() + mutants().size(); }
bool is_mutant_goal(size_t goal) { return goal >= situations().size(); }

std::string goal_name(size_t goal) {
  return is_mutant_goal(goal) ? mutants()[goal - situations().size()].solver.name
                              : situations()[goal].name;
}

std::vector<Contribution> weigh_cases(const std::vector<Case>& cases, int jobs) {
  std::vector<Contribution> weighed(cases.size());
  parallel_for(cases.size(), jobs, [&](size_t index) {
    if (interrupted()) return;
    const GameTree tree(cases[index]);
    Contribution& result = weighed[index] = {tree.start(), tree.size()};
    const SituationSet seen = situations_in(tree);
    size_t goal = 0;
    for (; goal < situations().size(); ++goal) {
      if (seen[goal]) result.goals.push_back(goal);
    }
    for (const Mutant& mutant : mutants()) {
      if (is_board(tree.start()) &&
          mutant.solver.make()->solve(tree.start()).score != tree.answer()) {
        result.goals.push_back(goal);
      }
      ++goal;
    }
  });
  return weighed;
}

std::vector<int> count_goals(const std::vector<Contribution>& cases) {
  std::vector<int> counts(goal_count());
  for (const Contribution& weighed : cases) {
    for (const size_t goal : weighed.goals) ++counts[goal];
  }
  return counts;
}

CorpusStats summarize_corpus(const std::vector<Contribution>& cases) {
  CorpusStats stats;
  for (const Contribution& weighed : cases) {
    ++(is_board(weighed.start) ? stats.boards : stats.positions);
    stats.widest_tree = std::max(stats.widest_tree, weighed.tree_size);
  }
  const std::vector<int> counts = count_goals(cases);
  for (size_t goal = 0; goal < counts.size(); ++goal) {
    if (!is_mutant_goal(goal)) stats.covered[goal] = counts[goal] > 0;
    if (is_mutant_goal(goal) && counts[goal] == 0) stats.survivors.push_back(goal_name(goal));
  }
  return stats;
}

std::vector<size_t> choose_cover(const std::vector<Contribution>& cases, size_t required) {
  std::vector<size_t> chosen(required);
  std::vector<size_t> others(cases.size() - required);
  std::iota(chosen.begin(), chosen.end(), 0);
  std::iota(others.begin(), others.end(), required);
  const std::vector<int> available = count_goals(cases);
  std::vector<int> met = count_goals({cases.begin(), cases.begin() + required});

  // Rare goals weigh more, since the common ones get met along the way.
  std::vector<size_t> taken = take_greedily(cases, others, met, [&](size_t goal) {
    return met[goal] < kTimesWanted ? 1.0 / available[goal] : 0.0;
  });
  std::reverse(taken.begin(), taken.end());
  for (const size_t index : taken) {
    const auto& goals = cases[index].goals;
    if (std::all_of(goals.begin(), goals.end(),
                    [&](size_t goal) { return met[goal] > kTimesWanted; })) {
      for (const size_t goal : goals) --met[goal];
    } else {
      chosen.push_back(index);
    }
  }

  std::fill(met.begin(), met.end(), 0);
  return take_greedily(cases, chosen, met, [&](size_t goal) {
    constexpr double kFirstKill = 1e6;
    constexpr double kAnything = 1e-6;
    if (met[goal] >= kTimesWanted) return kAnything;
    return is_mutant_goal(goal) && met[goal] == 0 ? kFirstKill : 1.0;
  });
}

}  // namespace sharkcheck
