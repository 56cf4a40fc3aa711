#pragma once

#include <string>
#include <vector>

#include "properties/driver/driver.h"

namespace sharkcheck {

class Trial;

struct Property {
  std::string name;
  std::string description;
  /// Draws its cases from RapidCheck generators, and hands the trial what to check.
  void (*body)(Trial& trial);
};

/// One definition for `verify`, `mutants` and the tests.
const std::vector<Property>& properties();

/// Tries `cases` cases of each property, a few at a time by turns, on one stream of directed
/// boards. A solver that fails is reported, with the case that RapidCheck shrank to, and retired;
/// the others go on. The seed alone decides the cases. The tally's `by_property` follows
/// `properties`.
void run_properties(std::span<const Property> properties, Driver& driver, uint64_t seed,
                    uint64_t cases);

}  // namespace sharkcheck
