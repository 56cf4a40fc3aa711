#pragma once

#include "harness/core/store/finding.h"
#include "support/replacing.h"

// Which files of a corpus or a campaign are ours, and how the others are kept.

namespace sharkcheck {

/// Whether its stem is one that name_by_content() gives.
bool has_digest_name(const fs::path& file);

/// Whether the text is a campaign's totals, or what is left of them after damage.
bool is_totals(std::string_view text);

/// Writes a finding's record to disk. It replaces only another record, and gives that one.
std::optional<Finding> save_record(const fs::path& file, const Finding& finding);

/// Moves a file to `target`, or to a numbered name beside that if it is taken, and says where.
/// Throws HarnessError.
fs::path move_aside(const fs::path& file, const fs::path& target);

}  // namespace sharkcheck
