#pragma once

// Everything for testing a solver in its own GoogleTest suite. Link sharkcheck::testing.

#include <gtest/gtest.h>

#include "sharkcheck/agreement.h"
#include "sharkcheck/generators.h"
#include "sharkcheck/oracle/rules.h"

namespace sharkcheck {

namespace detail {

inline ::testing::AssertionResult to_result(const std::optional<std::string>& wrong) {
  return wrong ? ::testing::AssertionFailure() << *wrong : ::testing::AssertionSuccess();
}

}  // namespace detail

/// Holds `solver` against the rules on the corpus and a directed search, and fails with the shrunk
/// board and a diagnosis. It takes a function from Board to int, a Solver or a SolverInfo. That
/// runs in a forked process, so a crash or a hang is a failure like any other.
template <class AnySolver>
::testing::AssertionResult agrees(AnySolver&& solver, const AgreeOptions& options = {}) {
  return detail::to_result(detail::disagreement(detail::info_of(solver), options));
}

/// The same on one example. A finding is run with all of its calls.
template <class AnySolver>
::testing::AssertionResult agrees(AnySolver&& solver, const Example& example) {
  return detail::to_result(detail::disagreement(detail::info_of(solver), example));
}

}  // namespace sharkcheck
