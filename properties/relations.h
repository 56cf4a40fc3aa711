#pragma once

#include <optional>
#include <vector>

#include "oracle/outcome.h"
#include "sharkcheck/solvers/solver.h"

// Laws that tie a solver's answers to one another. They use no expected answer, so they would also
// show a mistake that every solver shared with the oracle.

namespace sharkcheck {

/// Turned by 90 degrees counter-clockwise, cells and directions together.
Position rotated(const Position& position);

/// The living fish take `numbers`, an ascending list with one for each, in their own order.
Position renumbered(const Position& position, std::span<const uint8_t> numbers);

/// `position` and what each of its bites leads to.
std::vector<Case> with_bites(const Position& position);

/// A position is worth the best of its bites, and its tree is theirs plus one. Takes with_bites().
std::optional<Failure> check_best_of_bites(Solver& solver, std::span<const Case> family);

/// The score lies between the first fish and all fish, and a route and tree are no shorter than
/// that score needs.
std::optional<Failure> check_bounds(Solver& solver, const Case& start);

std::optional<Failure> check_same_value(Solver& solver, const Case& start, const Case& turned);

std::optional<Failure> check_same_shape(Solver& solver, const Case& start, const Case& renamed);

}  // namespace sharkcheck
