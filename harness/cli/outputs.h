#pragma once

#include <boost/program_options/option.hpp>

#include "harness/cli/command.h"
#include "support/message.h"

namespace sharkcheck {

/// Holds each report file of a command line against what is there now, and against the line's other
/// words. Gives a sentence for each that must not be written, and takes its option out of `given`.
Messages refuse_outputs(const std::vector<po::option>& line, GivenOptions& given);

}  // namespace sharkcheck
