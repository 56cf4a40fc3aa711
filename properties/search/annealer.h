#pragma once

#include <array>
#include <span>
#include <vector>

#include "properties/search/candidate.h"
#include "properties/search/edits.h"
#include "properties/search/survey.h"
#include "support/random.h"

namespace sharkcheck {

/// What an Annealer climbs toward.
struct Goal {
  /// Higher is better. Exactly one of the two is set; a survey costs as much as a dozen summaries.
  int (*of_summary)(const Summary&) = nullptr;
  int (*of_survey)(const Survey&) = nullptr;
  int heat = 70;        ///< How readily it steps down: the typical loss, in thousandths.
  int lifetime = 4000;  ///< Rounds after which a lineage starts afresh.
  Board (*start)(Random&) = random_live_board;
};

inline constexpr Goal kWidestTree{[](const Summary& summary) -> int { return summary.tree_size; }};

/// Many independent lineages that each take random steps, mostly uphill.
class Annealer {
 public:
  struct Step {
    Candidate candidate;
    int fitness = 0;
  };

  /// The candidates weighed in a round.
  static constexpr size_t kBatch = 256;

  Annealer(uint64_t seed, const Goal& goal);

  /// One round. Returns the steps taken, leaving out those that seem to change nothing.
  std::span<const Step> advance();

  /// Moves every lineage to the best board so far, and lowers the heat by a quarter.
  void cool();

  Effort work() const { return work_; }

 private:
  static constexpr size_t kOffspring = 8;

  struct Lineage {
    Step at;
    int rounds_left = 0;  ///< 0 while it has no board.
  };

  void choose(Lineage& lineage, std::span<const Board> boards, std::span<const Summary> summaries);
  int fitness_of(const Candidate& child, const Summary& parent);

  Random random_;
  Goal goal_;
  std::array<Lineage, kBatch / kOffspring> lineages_{};
  std::vector<Step> steps_;
  Step best_;
  Effort work_ = 0;
};

}  // namespace sharkcheck
