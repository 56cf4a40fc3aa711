#pragma once

#include <memory>

#include "harness/subjects/program_subject.h"
#include "harness/subjects/worker.h"

namespace sharkcheck {

bool is_solver(const Subject& subject);

/// What --baseline names.
struct Baseline {
  enum class Sort {
    kSolver,
    kProgram,
    kOlderBuild,  ///< Another build of this program, with its own solvers.
    kCheckout,    ///< A folder that has each program under the same relative path.
  };

  /// A file comes before a solver of the same name. Throws InputError if `name` is neither.
  Baseline(std::string given, ProgramOptions options, WorkerLimits worker_limits);

  /// The earlier version of `subject`. Throws InputError if there is none that can be run.
  std::unique_ptr<Subject> version_of(const Subject& subject) const;
  /// `subject`, started in the way that its earlier version is, so that their times compare. Null
  /// if `subject` itself will do.
  std::unique_ptr<Subject> timed_twin_of(const Subject& subject) const;

  std::string name;
  Sort sort;
  ProgramOptions program_options;
  WorkerLimits limits;
};

}  // namespace sharkcheck
