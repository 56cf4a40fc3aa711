#pragma once

#include <span>
#include <vector>

#include "properties/search/archive.h"
#include "properties/search/seen.h"

namespace sharkcheck {

/// A board that was worth a survey.
struct Find {
  Board board;
  SituationSet niches;
  Route best_route;
  bool novel;  ///< Its tree has a shape not seen lately.
};

/// Breeds boards from an archive of rare situations. Candidates are weighed by their summaries,
/// and only the promising ones are surveyed.
class Explorer {
 public:
  Explorer(uint64_t seed, const SituationSet& niches);

  /// Breeds one batch, and appends the boards that it surveyed.
  void explore(std::vector<Find>& finds);

  /// Surveys a board from elsewhere, and keeps it if it is of use.
  Find adopt(const Board& board);

  Effort work() const { return work_; }

 private:
  Random random_;
  Archive archive_;
  Seen shapes_;
  Effort work_ = 0;
};

}  // namespace sharkcheck
