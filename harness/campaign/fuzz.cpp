#include "harness/campaign/fuzz.h"

#include <fmt/core.h>

#include <cmath>

#include "harness/campaign/fuzz_corpus.h"
#include "harness/campaign/solver_run.h"
#include "harness/subjects/launch.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

struct Slice {
  FuzzTarget target;
  double share;
};

/// Each job goes through this in every round. The last slice takes whatever time is left.
const std::array<Slice, 7> kSchedule = {{{{"differential", false}, 0.3},
                                         {{"differential", true}, 0.15},
                                         {{"undo", false}, 0.04},
                                         {{"undo", true}, 0.04},
                                         {{"reader", false}, 0.03},
                                         {{"reader", true}, 0.04},
                                         {{"differential", false}, 1}}};

/// Starting workers afresh keeps memory flat however long a campaign is.
constexpr double kLongestRound = 120;
constexpr double kSecondsBetweenHarvests = 1;

struct JobState {
  size_t slices = 0;
  double round_seconds = 0;
  Deadline round_end;
};

void summarize_targets(Session& session, const Pool& pool) {
  for (const Slice& slice : std::span(kSchedule).first(kSchedule.size() - 1)) {
    const std::string name = slice.target.name();
    const uint64_t runs = pool.tally(name).cases;
    if (runs > 0) {
      const auto rate = static_cast<uint64_t>(static_cast<double>(runs) / pool.seconds(name));
      session.report().checks.push_back(
          {name, runs, with_commas(rate) + " runs a second on each job"});
    } else if (!pool.is_halted() && !interrupted()) {
      session.report().warnings.push_back("There was no time to run the target " + name + ".");
    }
  }
}

void run_targets(Session& session, SolverRun& run) {
  FuzzCorpus corpus(session, run.stored_cases());
  std::vector<JobState> jobs(session.options().jobs);
  // A run that resumes with the same seed must not merely repeat the last one.
  uint64_t stream = derive_seed(run.stored_cases().size(), 0);
  const auto next = [&](int index) -> std::optional<Task> {
    JobState& job = jobs[index];
    const Slice& slice = kSchedule[job.slices++ % kSchedule.size()];
    if (&slice == kSchedule.data()) {
      const double left = session.search_end().seconds_left();
      job.round_seconds = left / std::max(1.0, std::ceil(left / kLongestRound));
      job.round_end = Deadline::in(job.round_seconds);
    }
    const FuzzTarget& target = slice.target;
    return Task{target.name(),
                search_command(target, run.pool().solvers(), corpus.folder(target.subject),
                               session.seed_for(++stream)),
                job.round_end.at_most(slice.share * job.round_seconds), target.sanitized};
  };
  Stopwatch since_harvest;
  run.pool().run(next, [&] {
    if (since_harvest.seconds() < kSecondsBetweenHarvests) return;
    corpus.harvest();
    since_harvest = {};
  });
  corpus.harvest();
  summarize_targets(session, run.pool());
}

}  // namespace

Report fuzz(SessionOptions session_options, const std::vector<const SolverInfo*>& solvers,
            WorkerLimits limits) {
  require_fuzz_targets();
  session_options.time = session_options.time.value_or(kDefaultFuzzSeconds);
  session_options.always_store = true;
  Session session("fuzz", std::move(session_options));
  return session.run([&] {
    SolverRun run(session, solvers, limits, true);
    bool fuzzed = false;
    run.run([&] {
      run_targets(session, run);
      fuzzed = run.pool().tally(kSchedule[0].target.name()).cases > 0;
      return fuzzed && !run.pool().is_halted();
    });
    if (!fuzzed && !interrupted() && session.report().finding_count() == 0) {
      session.report().errors.emplace_back(
          "the time ran out before the fuzzer ran a single case: give a longer --time");
    }
  });
}

}  // namespace sharkcheck
