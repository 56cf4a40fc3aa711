#pragma once

#include <cstdint>
#include <vector>

#include "properties/search/candidate.h"
#include "properties/search/niches.h"

namespace sharkcheck {

/// A few unrelated boards for each niche, to breed from.
class Archive {
 public:
  /// Only the niches in `wanted` are kept.
  explicit Archive(const SituationSet& wanted);

  /// `novel` says that the board's tree has a shape not seen before.
  void add(const Candidate& candidate, const SituationSet& found, bool novel, Random& random);

  /// Half the time a board that is one step short of an empty niche, and otherwise one from the
  /// niche that has had the least attention. The archive must not be empty.
  const Candidate& pick(Random& random);

  bool empty() const { return filled_.none(); }

 private:
  struct Niche {
    std::vector<Candidate> members;
    /// Grows with each pick and each novel board, so a niche that fills by itself is never picked.
    uint64_t attention = 0;
  };

  Niche& most_neglected();

  SituationSet wanted_;
  std::vector<Niche> niches_;
  SituationSet filled_;
  SituationSet frontier_;  ///< Filled stepping stones whose next niche is empty.
  uint64_t least_attention_ = 0;
};

}  // namespace sharkcheck
