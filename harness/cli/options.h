#pragma once

#include "harness/cli/command.h"
#include "harness/cli/values.h"
#include "harness/core/session/session.h"
#include "harness/programs/running/program_subject.h"
#include "harness/solvers/workers/worker.h"
#include "sharkcheck/solvers/solver.h"
#include "support/message.h"
#include "support/text.h"

// The options that mean the same in every command that has them.

namespace sharkcheck {

/// An option's value, under the name that the help gives it. That ends in "..." for Words.
template <typename Value = std::string>
po::typed_value<Value>* value(const std::string& name) {
  return po::value<Value>()->value_name(name);
}

/// A command's own options. It starts with those shared options that `shared` names.
po::options_description own_options(const Words& shared = {});

/// The groups of shared options.
po::options_description run_options();
po::options_description report_options();
po::options_description limit_options();
po::options_description program_options();

/// Random if none is given.
uint64_t read_seed(const Arguments& arguments);
int read_jobs(const Arguments& arguments);
SessionOptions read_session(const Arguments& arguments);
WorkerLimits read_limits(const Arguments& arguments);
ProgramOptions read_program_options(const Arguments& arguments);

/// The names after --solver: it can be repeated, and takes lists with commas. With `from_operands`,
/// operands after it count too, as in `--solver a b`.
Words read_solver_names(const Arguments& arguments, bool from_operands);

/// From `paths` and --command.
std::vector<ProgramSource> read_programs(const Arguments& arguments, const Words& paths,
                                         Messages& left_out);

/// Adds a sentence for each option of `group` that was given. `sentence` names "{option}".
void note_unused(const Arguments& arguments, const po::options_description& group,
                 const char* sentence, Messages& left_out);

/// The only case in a file, or on standard input for "-".
Case read_one_case(const std::string& file);
/// The same with its record, if it is a finding.
Corpus read_one_stored(const std::string& file);

/// Throws InputError unless there are from `least` to `most` operands. `what` names a missing one.
void require_operands(const Arguments& arguments, size_t least, size_t most,
                      const Message& what = "");

}  // namespace sharkcheck
