#pragma once

#include <string>
#include <vector>

#include "properties/driver/driver.h"

namespace sharkcheck {

/// A property as the harness runs it.
struct PropertyCheck {
  using Writer = std::function<std::string(const Case&)>;

  std::string name;
  std::string description;
  /// Of its failures, unless the oracle names another. A user's are kProperty, and only the
  /// property itself can show them again. Each of the others comes with calls that the oracle can
  /// judge.
  Kind kind = Kind::kProperty;
  /// A RapidCheck property of one solver and its variants.
  std::function<void(CrossCheck&, const Case&)> body;
  bool takes_boards = true;
  bool takes_positions = true;
  /// In place of `body`: the reader must turn this text back into the case.
  Writer write;
  /// Of a failing case. RapidCheck has no limit of its own.
  int most_shrinks = 2000;
};

/// The built-in ones, and then own_properties(). One definition for `verify`, `mutants` and the
/// tests. Throws InputError if two share a name, or if there are too many.
const std::vector<PropertyCheck>& properties();

/// An answer never depends on earlier calls. It is not among properties(), since one case of it
/// may make 65,536 calls.
const PropertyCheck& history_property();

/// Tries `cases` cases of each property, a few at a time by turns. A solver that fails is reported,
/// with the case that RapidCheck shrank to, and retired; the others go on. The seed alone decides
/// the cases. The tally's `by_property` follows `properties`.
/// With `keep_going`, a solver sits out only the property that it failed. If the driver reports
/// every lead, nothing is shrunk and no solver sits out.
void run_properties(std::span<const PropertyCheck> properties, Driver& driver, uint64_t seed,
                    uint64_t cases, bool keep_going = false);

/// The first property that `experiment` calls and this harness does not have.
std::optional<std::string> missing_property(const Experiment& experiment);

/// Lets `driver` run calls of Method::kProperty.
void teach_properties(Driver& driver);

}  // namespace sharkcheck
