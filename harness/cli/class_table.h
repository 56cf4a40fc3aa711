#pragma once

#include "harness/core/session/report.h"

// A class, as of students, is several programs in one run of `check`. Its table and its CSV have a
// row for each.

namespace sharkcheck {

/// The table, the groups of the same mistake, and the warnings.
std::string class_table(const Report& report);
/// The tally, and what the teacher may do next.
std::string class_closing(const Report& report);

/// In English, and with nothing that is timed.
std::string class_csv(const Report& report);
/// Whether class_csv() wrote the text, and nobody has changed a row since.
bool is_class_csv(std::string_view text);

}  // namespace sharkcheck
