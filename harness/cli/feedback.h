#pragma once

#include "harness/core/session/report.h"
#include "harness/programs/running/program_subject.h"

// A page for each program of a class, which its author may be given.

namespace sharkcheck {

/// The file of each program's page: the program's own path, below `folder`. Throws InputError or
/// ForeignFile if one of them must not be written, or is among the run's `other_reports`.
std::vector<fs::path> feedback_files(const fs::path& folder,
                                     const std::vector<ProgramSource>& programs,
                                     const std::vector<fs::path>& other_reports);

/// The results of one program. It copies only what is allowed, so it has nothing of another's.
Report own_report(const Report& whole, size_t operand);

/// Leaves out the files and commands of this run, which the page's reader does not have.
void write_feedback(const fs::path& file, Report own);

}  // namespace sharkcheck
