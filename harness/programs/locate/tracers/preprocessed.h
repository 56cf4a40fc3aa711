#pragma once

#include <string>
#include <string_view>

#include "harness/programs/locate/tracers/program_text.h"

namespace sharkcheck {

/// Reads what `cc -E -dD` made of the main file of `text`, and fills in its local headers, expanded
/// lines and macros. Returns what to compile: in it, the user's files are the one file
/// kTracedFileName, numbered as `text` is, and no pragma asks for optimisation.
std::string read_preprocessed(std::string_view output, ProgramText& text);

}  // namespace sharkcheck
