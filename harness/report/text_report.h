#pragma once

#include <string>

#include "harness/core/explain/explain.h"
#include "harness/report/summary.h"
#include "support/message.h"

namespace sharkcheck {

/// What a person reads at the end of a run.
std::string text_report(const Report& report, Style style);
/// Its two halves: up to the last failure, and the rest.
std::string text_opening(const Report& report, Style style);
std::string text_closing(const Report& report, Style style);

/// A line for each.
std::string describe_warnings(const Remarks& remarks);

/// "FAIL SUBJECT: WHAT"
std::string describe_verdict(const Result& result, const Message& what, Style style);

/// A finding, its faulty lines and patch, how much was tried and what to do next, for a CI system
/// that shows it alone.
std::string describe_alone(const Report& report, const Result& result, const Finding& finding);

/// How many of each group of situations are covered, and those that are not.
std::string coverage_table(const SituationSet& covered);

}  // namespace sharkcheck
