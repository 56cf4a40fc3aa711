#pragma once

#include "support/replacing.h"

namespace sharkcheck {

/// Whether the text is a page, a JUnit report or an lcov tracefile that sharkcheck wrote.
bool is_report(std::string_view text);

/// Replaces an earlier report, and no other file.
inline void write_report(const fs::path& path, std::string_view text) {
  replace_file(path, text, is_report);
}

}  // namespace sharkcheck
