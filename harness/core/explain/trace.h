#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "harness/core/explain/alignment.h"

// The plain trace, which has a line for each observation. docs/locating.md gives the format.

namespace sharkcheck::explain {

/// A bite, a turn or a swim, without a line feed.
std::string to_text(const Observation& line);

/// The trace lines among whatever else a program printed. Throws InputError if there is none, or
/// if one is malformed; a last line that was cut short is dropped.
std::vector<Observation> parse_trace(std::string_view bytes, const std::string& name);

}  // namespace sharkcheck::explain
