#pragma once

#include <optional>

#include "harness/programs/building/languages/source.h"

namespace sharkcheck {

/// C or C++ as Visual C++, Xcode or an older g++ takes it: with the headers and names that they
/// supply, and a warning for each. #line keeps the numbers of the lines, and local headers are
/// written in. Nothing if the source leans on none of this.
std::optional<Source> made_portable(const Source& source, bool is_cxx);

/// A sentence that names the functions of Windows that `source` calls. Empty if it calls none.
Message name_windows_functions(const Source& source);

/// Makes a compiler's messages name `path` from `line` on.
std::string line_directive(const fs::path& path, size_t line = 1);

}  // namespace sharkcheck
