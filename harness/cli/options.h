#pragma once

#include "harness/campaign/session.h"
#include "harness/cli/arguments.h"
#include "harness/subjects/program_subject.h"
#include "harness/subjects/worker.h"
#include "sharkcheck/solvers/solver.h"

// The options that mean the same in every command that has them.

namespace sharkcheck {

/// The shared options with these names, and then `own`. "@run" stands for the options of a whole
/// run and its reports, "@limits" for time and memory, and "@program" for building and running.
std::vector<Option> options_named(const std::vector<std::string>& names,
                                  const std::vector<Option>& own = {});

/// Random if none is given.
uint64_t read_seed(const Arguments& arguments);
int read_jobs(const Arguments& arguments);
SessionOptions read_session(const Arguments& arguments);
WorkerLimits read_limits(const Arguments& arguments);
ProgramOptions read_program_options(const Arguments& arguments);

/// The names after --solver: it can be repeated, and takes lists with commas. With `from_operands`,
/// operands after it count too, as in `--solver a b`.
std::vector<std::string> read_solver_names(const Arguments& arguments, bool from_operands);

/// From `paths` and --command.
std::vector<ProgramSource> read_programs(const Arguments& arguments,
                                         const std::vector<std::string>& paths);

/// The only case in a file, or on standard input for "-".
Case read_one_case(const std::string& file);

/// Throws InputError unless there are from `least` to `most` operands. `what` names a missing one.
void require_operands(const Arguments& arguments, size_t least, size_t most,
                      const std::string& what = "");

}  // namespace sharkcheck
