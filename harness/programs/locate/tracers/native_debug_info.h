#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/files.h"

namespace sharkcheck {

/// What a traced build calls the user's files, to tell them from the system's headers.
inline constexpr std::string_view kTracedFileName = "sharkcheck-traced-source";

inline bool is_traced_file(const char* path) {
  return path != nullptr && std::string_view(path).ends_with(kTracedFileName);
}

/// The tables of hosts/native_tables.h, for an x86-64 executable with fixed addresses that was
/// built without optimisation. Throws BuildError if its debug information has no main function.
/// `unread` gets the names of the variables' types that the tracer cannot read.
std::string tracer_tables_of(const fs::path& executable, std::vector<std::string>& unread);

}  // namespace sharkcheck
