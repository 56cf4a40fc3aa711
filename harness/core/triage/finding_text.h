#pragma once

#include "harness/core/store/finding.h"
#include "support/message.h"

// One finding in words, as both a report and a failed GoogleTest assertion tell it.

namespace sharkcheck {

/// This follows a subject's name, as in "gave 31 instead of 33".
Message headline(const Finding& finding);

/// What sets a finding apart from a plain new failure, in sentences.
Messages circumstances(const Finding& finding);

/// The right answer to a finding's case, and at most so many lines of each thing that the subject
/// printed.
std::string describe_failure(const Finding& finding, size_t most_lines);

/// The case, both answers, at most so many lines of the failure's detail, and the diagnosis.
std::string describe_finding(const Finding& finding, size_t detail_lines = SIZE_MAX);

/// A printable line of a program or of its output, cut between two characters if it is long.
std::string shortened(const std::string& line);

/// `text` beside `label`, wrapped under itself. Nothing if there is no text.
std::string labelled(const Message& label, const Message& text, size_t column = 12);

}  // namespace sharkcheck
