#pragma once

#include "harness/core/session/session.h"
#include "harness/programs/running/program_subject.h"
#include "support/message.h"

// From the paths that a user names to programs that can be run.

namespace sharkcheck {

/// Files stand for themselves, and a folder for the source files under it; what else it holds is
/// named in `left_out`. Throws InputError if a path is missing or a folder has no source file.
std::vector<ProgramSource> find_programs(const std::vector<fs::path>& paths, Messages& left_out);

/// One program in one build, or why there is none.
struct ProgramBuild {
  std::string name;
  size_t operand = 0;  ///< The index of its source.
  std::optional<BuiltProgram> built;
  Message error;
};

enum class Builds { kPlain, kSanitized, kBoth };

/// With kBoth, the sanitized build of a C or C++ program follows its plain one.
std::vector<ProgramBuild> build_all(const std::vector<ProgramSource>& sources,
                                    const ProgramOptions& options, int jobs, Builds wanted);

/// Adds the build's result to the session, with its error or its warnings.
Result& add_result_for(Session& session, const ProgramBuild& build);

/// Names each option for a language that none of the programs is in.
void note_unused_options(Session& session, const std::vector<ProgramBuild>& builds);

/// A sentence that names the programs in these folders whose language sharkcheck does not build.
/// Nothing if there is none.
Messages sources_not_run(const std::vector<std::string>& paths);

}  // namespace sharkcheck
