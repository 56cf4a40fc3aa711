#include "harness/solvers/campaign/fuzz.h"

#include <fmt/format.h>

#include <cmath>

#include "harness/solvers/campaign/fuzz_corpus.h"
#include "harness/solvers/campaign/solver_search.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// A target and its share of a round.
struct Stint {
  FuzzTarget target;
  double share;
};

/// Each job goes through this in every round. The last stint takes whatever time is left.
const std::array<Stint, 10> kSchedule = {{{{"differential", false}, 0.3},
                                          {{"differential", true}, 0.15},
                                          {{.subject = "differential", .steered = true}, 0.15},
                                          {{"batch", false}, 0.03},
                                          {{"batch", true}, 0.03},
                                          {{"undo", false}, 0.04},
                                          {{"undo", true}, 0.04},
                                          {{"reader", false}, 0.03},
                                          {{"reader", true}, 0.04},
                                          {{"differential", false}, 1}}};

/// Starting workers afresh keeps memory flat however long a campaign is.
constexpr double kLongestRound = 120;
constexpr uint64_t kMostRunsInRound = 200'000;
constexpr double kSecondsBetweenHarvests = 1;

/// Where a job is in its round.
struct JobRound {
  size_t stints = 0;
  double round_seconds = 0;
  Deadline round_end;
};

void summarize_targets(Session& session, SolverSearch& search) {
  for (const Stint& stint : std::span(kSchedule).first(kSchedule.size() - 1)) {
    const std::string name = stint.target.name();
    const uint64_t runs = search.tally(name).cases;
    if (runs > 0) {
      const auto rate = static_cast<uint64_t>(static_cast<double>(runs) / search.seconds(name));
      session.report().checks.push_back(
          {name, runs, with_commas(rate) + " runs a second on each job"});
    } else if (search.tally(name).offered == 0 && !search.is_halted() && !interrupted()) {
      session.report().remarks.skip("There was no time to run the target " + name + ".");
    }
  }
}

/// False if it was cut short of `runs`.
bool run_targets(Session& session, SolverSearch& search, std::optional<uint64_t> runs) {
  FuzzCorpus corpus(session, search.stored_cases());
  std::vector<JobRound> jobs(session.options().jobs);
  // A run that resumes with the same seed must not merely repeat the last one.
  uint64_t stream = derive_seed(search.stored_cases().size(), 0);
  const auto task_for = [&](const FuzzTarget& target, std::optional<uint64_t> count) {
    return Task{target.name(),
                search_command(target, search.solvers(), corpus.folder(target.subject),
                               session.seed_for(++stream), count)};
  };
  size_t stints = 0;
  uint64_t given = 0;
  const auto next_counted = [&](int /*job*/) -> std::optional<Task> {
    const uint64_t round_start = stints / kSchedule.size() * kMostRunsInRound;
    if (round_start >= *runs) return std::nullopt;
    const uint64_t in_round = std::min(kMostRunsInRound, *runs - round_start);
    const Stint& stint = kSchedule[stints++ % kSchedule.size()];
    const uint64_t left = round_start + in_round - std::min(given, round_start + in_round);
    const uint64_t count = std::max<uint64_t>(
        1, std::min(left, static_cast<uint64_t>(stint.share * static_cast<double>(in_round))));
    given += count;
    return task_for(stint.target, count);
  };
  const auto next_timed = [&](int index) -> std::optional<Task> {
    JobRound& job = jobs[index];
    const Stint& stint = kSchedule[job.stints++ % kSchedule.size()];
    if (&stint == kSchedule.data()) {
      const double left = session.search_end().seconds_left();
      job.round_seconds = left / std::max(1.0, std::ceil(left / kLongestRound));
      job.round_end = Deadline::in(job.round_seconds);
    }
    Task task = task_for(stint.target, std::nullopt);
    task.until = job.round_end.at_most(stint.share * job.round_seconds);
    return task;
  };
  Stopwatch since_harvest;
  const bool done = search.run_tasks(runs ? SolverSearch::NextTask(next_counted) : next_timed, [&] {
    if (since_harvest.seconds() < kSecondsBetweenHarvests) return;
    corpus.harvest();
    since_harvest = {};
  });
  corpus.harvest();
  summarize_targets(session, search);
  return done || (!runs && !search.is_halted());
}

}  // namespace

Report fuzz(SessionOptions session_options, const std::vector<const SolverInfo*>& solvers,
            WorkerLimits limits, std::optional<uint64_t> runs) {
  require_fuzz_targets();
  if (!runs && !session_options.time) session_options.time = kDefaultFuzzSeconds;
  session_options.always_store = true;
  Session session("fuzz", std::move(session_options));
  return session.run([&] {
    SolverSearch search(session, solvers, limits, true);
    bool fuzzed = false;
    search.run([&] {
      const bool done = run_targets(session, search, runs);
      fuzzed = search.tally(kSchedule[0].target.name()).cases > 0;
      return fuzzed && done;
    });
    if (!fuzzed && !interrupted() && session.report().finding_count() == 0) {
      session.report().errors.emplace_back(
          "the time ran out before the fuzzer ran a single case: give a longer --time");
    }
  });
}

}  // namespace sharkcheck
