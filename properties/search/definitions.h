#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <vector>

#include "properties/search/situations.h"

namespace sharkcheck {

/// Reads one number or mask off a survey. `which` picks among like ones, such as the SearchOrders.
struct Gauge {
  uint32_t (*read)(const Survey& found, int which);
  int which = 0;
};

/// A situation holds if the reading, masked, is from `least` to `most`.
struct Condition {
  uint32_t mask;
  uint32_t least;
  uint32_t most;

  static constexpr uint32_t kAll = std::numeric_limits<uint32_t>::max();
  static constexpr Condition at_least(uint32_t value) { return {kAll, value, kAll}; }
  static constexpr Condition between(uint32_t low, uint32_t high) { return {kAll, low, high}; }
  static constexpr Condition exactly(uint32_t value) { return between(value, value); }
  static constexpr Condition bit(int number) { return {1U << number, 1, kAll}; }

  constexpr bool passes(uint32_t reading) const { return (reading & mask) - least <= most - least; }
};

struct Definition {
  Situation situation;
  Gauge gauge;
  Condition condition;
  bool leads_on = false;  ///< The next in the list is a harder form of this one.
};
using Definitions = std::vector<Definition>;

/// The gauge of a field of Survey, and of Survey::best.
template <auto field>
inline constexpr Gauge kOfGame{[](const Survey& found, int) -> uint32_t { return found.*field; }};
template <auto field>
inline constexpr Gauge kOfBest{
    [](const Survey& found, int) -> uint32_t { return found.best.*field; }};

/// Adds "the reading is at least N" for each of `steps`. N takes the place of "{}" in the name, and
/// of "{step}" in the description, which was marked() and may have further `values`.
void define_steps(Definitions& all, const std::string& name, const char* group,
                  const char* description, Gauge gauge, std::initializer_list<int> steps,
                  const NamedValues& values = {});

/// Indexed like situations().
const Definitions& definitions();

// Each adds its groups of situations, the plainest to read first.
void define_outcomes(Definitions& all);
void define_moves(Definitions& all);
void define_search_orders(Definitions& all);
void define_twins(Definitions& all);
void define_turns(Definitions& all);

}  // namespace sharkcheck
