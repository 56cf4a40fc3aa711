#pragma once

#include <string>

#include "harness/explain/explain.h"
#include "harness/report/report.h"

namespace sharkcheck {

/// What a person reads at the end of a run.
std::string text_report(const Report& report, Style style);

/// The board, both answers, the diagnosis and the command to paste. With a style, also the picture
/// of the diagnosed mutant.
std::string describe_finding(const Finding& finding, std::optional<Style> style = std::nullopt);

/// One line, such as "wrong-answer: expected 33, got 31".
std::string headline(const Finding& finding);

/// "412 of 480 situations"
std::string describe_coverage(const SituationSet& covered);

/// How many of each group of situations are covered, and those that are not.
std::string coverage_table(const SituationSet& covered);

}  // namespace sharkcheck
