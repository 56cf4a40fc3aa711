#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <limits>
#include <vector>

#include "properties/search/situations.h"

namespace sharkcheck {

/// A measure reads one number or mask off a survey. A pointer to one of its fields will do.
using Measure = std::function<uint32_t(const Survey&)>;

/// The measure that reads a field of Survey::best.
template <class Field>
Measure of_best(Field RouteTraits::*field) {
  return [field](const Survey& found) { return found.best.*field; };
}

/// A situation holds if the reading, masked, is from `least` to `most`.
struct Condition {
  uint32_t mask;
  uint32_t least;
  uint32_t most;

  static constexpr uint32_t kAll = std::numeric_limits<uint32_t>::max();
  static constexpr Condition at_least(uint32_t value) { return {kAll, value, kAll}; }
  static constexpr Condition exactly(uint32_t value) { return {kAll, value, value}; }
  static constexpr Condition bit(int number) { return {1U << number, 1, kAll}; }

  constexpr bool passes(uint32_t reading) const { return (reading & mask) - least <= most - least; }
};

struct SituationDefinition {
  Situation situation;
  Measure measure;
  Condition condition;

  bool holds(const Survey& found) const { return condition.passes(measure(found)); }
};
using Definitions = std::vector<SituationDefinition>;

/// Adds "the reading is at least N" for each of `steps`. N takes the place of "{}" in the name, and
/// of "{step}" in the description, which was marked() and may have further `values`.
void define_steps(Definitions& all, const std::string& name, const char* group,
                  const char* description, const Measure& measure, std::initializer_list<int> steps,
                  const NamedValues& values = {});

// Each adds its groups of situations, the plainest to read first.
void define_outcomes(Definitions& all);
void define_moves(Definitions& all);
void define_search_orders(Definitions& all);
void define_twins(Definitions& all);
void define_turns(Definitions& all);

}  // namespace sharkcheck
