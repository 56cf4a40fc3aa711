#pragma once

// The searches from which the profiles are made.

#include <cstdint>

#include "properties/search/generator.h"
#include "properties/search/situations.h"

namespace sharkcheck {

/// No best route comes twice within this many full clears. Routes are few enough that a longer
/// memory would slow the stream more and more.
inline constexpr size_t kFullClearWindow = 4096;

/// The bank itself, one cover after another, from a place and in an order that the seed decides.
BoardSearch search_bank(uint64_t seed);

/// Sifts unrelated boards for a route of `bites` fish or more.
BoardSearch search_long_routes(uint64_t seed, int bites);
/// Gives the bank's full clears, and then sifts for more.
BoardSearch search_full_clears(uint64_t seed);

/// Walks from any board of the bank, and gives neighbours that play differently.
BoardSearch search_neighbours(uint64_t seed);
/// Walks among the widest trees, and gives those of 150 bites or more.
BoardSearch search_wide(uint64_t seed);
/// Walks among large trees whose one best route a depth-first search finds late.
BoardSearch search_fragile(uint64_t seed);
/// Walks within each of the `wanted` situations in turn, and gives trees of new shapes.
BoardSearch search_situations(uint64_t seed, const SituationSet& wanted);

}  // namespace sharkcheck
