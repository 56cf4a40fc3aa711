#pragma once

#include "harness/programs/locate/locate.h"
#include "harness/programs/locate/recording.h"
#include "harness/programs/locate/slice/code.h"

namespace sharkcheck::locating {

/// What is known of a program before its run on the failing board is read.
struct Followed {
  const ProgramText& text;
  const Code& code;
  /// A run on calibration_board(), from which the layouts of its variables are learnt.
  const Recording& calibration;
};

/// Adds the files of `text` that `code` lacks, with their macros expanded. Throws BuildError.
void parse_files(const ProgramText& text, std::string_view language, const BuildOptions& options,
                 Code& code);

/// Aligns `run`, which was on `board`, with the rules, and ranks the lines behind its divergence.
Location follow(const Followed& program, const Recording& run, const Board& board);

}  // namespace sharkcheck::locating
