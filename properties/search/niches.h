#pragma once

#include <initializer_list>
#include <string_view>

#include "properties/search/situations.h"

// Niches are what the search keeps boards for: the situations, and after them near misses of the
// near-transpositions, which no report lists.

namespace sharkcheck {

SituationSet niches_in(const Survey& found);

/// The niches for which the next one is a harder form of the same thing.
const SituationSet& stepping_stones();

/// Near misses are in the group "near-misses".
SituationSet niches_of_groups(std::initializer_list<std::string_view> groups);

size_t niche_count();

}  // namespace sharkcheck
