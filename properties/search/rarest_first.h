#pragma once

#include <optional>
#include <vector>

#include "properties/search/explorer.h"

namespace sharkcheck {

/// Holds finds until they are wanted, and gives them out so that all situations come up about
/// equally often, however rare.
class RarestFirst {
 public:
  /// Only the niches in `wanted` count.
  explicit RarestFirst(const SituationSet& wanted);

  void offer(const Find& find);

  /// A board not given lately, with the situation that was given least of those in stock.
  std::optional<Board> take();

 private:
  struct Slot {
    std::vector<Find> stock;
    uint64_t given = 0;
  };

  SituationSet wanted_;
  std::vector<Slot> slots_;  ///< By niche.
  SituationSet stocked_;
  SituationSet full_;
  Seen given_;
};

}  // namespace sharkcheck
