#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// A source of boards that works in short rounds. Its seed alone decides what each round finds.
class Search {
 public:
  virtual ~Search() = default;

  /// Works for a millisecond or so, and appends what it found, which may be nothing.
  virtual void advance(std::vector<Board>& found) = 0;
};

/// No best route comes twice within this many full clears. Routes are few enough that a longer
/// memory would slow the stream more and more.
inline constexpr size_t kFullClearWindow = 4096;

/// Sifts unrelated boards for a route of `bites` fish or more.
std::unique_ptr<Search> search_long_routes(uint64_t seed, int bites);
/// Gives the bank's full clears, and then sifts for more.
std::unique_ptr<Search> search_full_clears(uint64_t seed);
/// The bank itself, one cover after another, from a place and in an order that the seed decides.
std::unique_ptr<Search> search_bank(uint64_t seed);
/// Anneals boards of the bank toward larger trees.
std::unique_ptr<Search> search_wide(uint64_t seed);
/// Walks among large trees whose one best route a search finds late.
std::unique_ptr<Search> search_fragile(uint64_t seed);
/// Changes boards of the bank, and gives those that play differently and keep much of their tree.
std::unique_ptr<Search> search_neighbours(uint64_t seed);

// These breed from an archive of situations.
std::unique_ptr<Search> search_transpositions(uint64_t seed);
std::unique_ptr<Search> search_near_transpositions(uint64_t seed);
std::unique_ptr<Search> search_every_situation(uint64_t seed);

}  // namespace sharkcheck
