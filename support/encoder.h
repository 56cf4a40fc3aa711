#pragma once

#include "support/encoding.h"

namespace sharkcheck {

/// `utf8` in `encoding`, as a TextDecoder names it. What that cannot spell is replaced.
std::string encoded(std::string_view utf8, const std::string& encoding);

}  // namespace sharkcheck
