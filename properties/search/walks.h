#pragma once

// A neighbour of a board is a board that one nudge() leads to, and that plays another game but
// keeps most of the tree. A walk starts at a rare board and goes from neighbour to neighbour, so it
// meets many new boards that are rare in the same way.

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "properties/search/recent_hashes.h"
#include "properties/search/search.h"
#include "properties/search/summary.h"

namespace sharkcheck {

struct Walk {
  Board at;
  int steps_left = 0;
  /// What makes a board rare. No step falls far below the highest merit on the way.
  std::function<int(const SummarizedBoard&)> merit;
  /// Nothing for a neighbour that is not worth giving. Of those that share a key, one is given.
  std::function<std::optional<uint64_t>(const SummarizedBoard& neighbour, const Summary& at)> key;
  int highest_merit = 0;
};

/// Several walks that take turns. When one ends, `start` begins another.
class Walks {
 public:
  using Start = std::function<Walk(Random&, uint64_t steps_so_far)>;

  /// Each step tries `nudges` changes of one board.
  Walks(uint64_t seed, size_t nudges, Start start)
      : random_(seed), nudges_(nudges), start_(std::move(start)) {}

  /// Takes one step, and appends the neighbours that are worth giving, which may be none.
  void advance(std::vector<SummarizedBoard>& found);

 private:
  std::vector<SummarizedBoard> neighbours_of(const Board& board, Summary& summary);

  Random random_;
  size_t nudges_;
  Start start_;
  std::array<Walk, 16> walks_{};
  uint64_t steps_ = 0;
  RecentHashes given_{size_t{1} << 16};
};

BoardSearch search_along(Walks walks);

}  // namespace sharkcheck
