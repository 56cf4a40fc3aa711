#pragma once

// Everything for testing a solver in its own GoogleTest suite. Link sharkcheck::testing.

#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>

#include "sharkcheck/agreement.h"
#include "sharkcheck/generators.h"
#include "sharkcheck/oracle/rules.h"

namespace sharkcheck {

namespace detail {

class FailureDiverter : public ::testing::ScopedFakeTestPartResultReporter {
 public:
  FailureDiverter(InterceptMode mode, OnFailure on_failure)
      : ScopedFakeTestPartResultReporter(mode, nullptr), on_failure_(on_failure) {}

  void ReportTestPartResult(const ::testing::TestPartResult& result) override {
    if (!result.failed()) return;
    const char* file = result.file_name() == nullptr ? "unknown file" : result.file_name();
    on_failure_(file + (":" + std::to_string(result.line_number())) + ": " + result.message());
  }

 private:
  OnFailure on_failure_;
};

inline void divert_failures(OnFailure on_failure) {
  static FailureDiverter of_all(FailureDiverter::INTERCEPT_ALL_THREADS, on_failure);
  // The test may have given this thread a reporter of its own.
  static FailureDiverter of_this(FailureDiverter::INTERCEPT_ONLY_CURRENT_THREAD, on_failure);
}

inline TestProgram this_test_program() {
  TestProgram test;
  test.divert_failures = divert_failures;
#ifdef __clang__
  test.has_ubsan = __has_feature(undefined_behavior_sanitizer) != 0;
#endif
#ifndef NDEBUG
  test.has_assert = true;
#endif
#ifdef _GLIBCXX_ASSERTIONS
  test.has_library_assertions = true;
#endif
  return test;
}

inline ::testing::AssertionResult to_result(const Agreement& found) {
  if (found.status == Agreement::Status::kDisagrees)
    return ::testing::AssertionFailure() << found.message;
  if (found.status == Agreement::Status::kSkipped) [&] { GTEST_SKIP() << found.message; }();
  return ::testing::AssertionSuccess();
}

}  // namespace detail

/// Holds `solver` against the rules on the corpus and a directed search, and fails with the shrunk
/// board and a diagnosis. It takes a function from Board to int, a Solver or a SolverInfo. That
/// runs in a forked process, so a crash, a hang or a failed EXPECT_* is a failure like any other.
template <class AnySolver>
::testing::AssertionResult agrees(AnySolver&& solver, const AgreeOptions& options = {}) {
  return detail::to_result(
      detail::agreement(detail::info_of(solver), options, detail::this_test_program()));
}

/// The same on one example. A finding is run with all of its calls. The test is marked as skipped
/// if the solver does not take the case, or passes in a build without the check that found it.
template <class AnySolver>
::testing::AssertionResult agrees(AnySolver&& solver, const Example& example) {
  return detail::to_result(
      detail::agreement(detail::info_of(solver), example, detail::this_test_program()));
}

}  // namespace sharkcheck
