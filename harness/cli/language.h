#pragma once

#include <optional>
#include <string>

namespace sharkcheck {

/// Has messages translated into the language that is `chosen`, or else into the first of those
/// that LANGUAGE, LC_ALL, LC_MESSAGES and LANG name and that we have. No locale need be installed.
/// False if we do not have the chosen one.
bool use_language(const std::optional<std::string>& chosen);

}  // namespace sharkcheck
