#include "harness/solvers/mutation/mutation_score.h"

#include <algorithm>
#include <list>

#include "harness/core/store/corpus.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "properties/properties.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/simplicity.h"
#include "support/errors.h"
#include "support/parallel.h"

namespace sharkcheck {
namespace {

constexpr size_t kBatch = 256;
/// Enough to know a rate to within a tenth.
constexpr uint64_t kEnoughFailures = 400;

/// Leaves out the time that other threads had the core.
double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

void measure_corpus(MutantScore& score) {
  const auto solver = score.mutant->solver.make();
  const size_t samples = built_in_boards("samples/").size();
  const double began = thread_seconds();
  MethodRun attempt;
  for (const Board& board : built_in_boards()) {
    const bool wrong = solver->solve(board).score != GameTree(board).answer();
    score.corpus_catches += wrong ? 1 : 0;
    if (!attempt.found) attempt = {wrong, attempt.cases + 1, thread_seconds() - began};
  }
  score.caught_by_samples = attempt.found && attempt.cases <= samples;
  score.detection["corpus"].attempts.push_back(attempt);
  score.witness = find_witness(score.mutant->solver);
}

/// Boards are independent, so each gap between two failures is an attempt of its own.
void measure_uniform(MutantScore& score, const MeasureOptions& options) {
  const auto solver = score.mutant->solver.make();
  Random random(options.seed);
  std::vector<MethodRun>& attempts = score.detection["uniform"].attempts;
  std::array<Board, kBatch> boards;
  std::array<Summary, kBatch> truth;
  const double began = thread_seconds();
  uint64_t gap = 0;
  while (score.uniform_boards < options.uniform_boards &&
         score.uniform_failures < kEnoughFailures && !interrupted()) {
    for (Board& board : boards) board = random_board(random);
    summarize(boards, truth);
    for (size_t at = 0; at < kBatch; ++at) {
      ++gap;
      if (solver->solve(boards[at]).score == truth[at].score) continue;
      ++score.uniform_failures;
      attempts.push_back({true, std::exchange(gap, 0)});
    }
    score.uniform_boards += kBatch;
  }
  if (attempts.empty()) attempts.push_back({false, gap});
  const double seconds_a_board =
      (thread_seconds() - began) / static_cast<double>(score.uniform_boards);
  for (MethodRun& attempt : attempts)
    attempt.seconds = static_cast<double>(attempt.cases) * seconds_a_board;
}

/// All mutants share one stream. Each is charged for generating it and for its own answers.
std::vector<MethodRun> attempt_directed(const MeasureOptions& options, uint64_t seed) {
  std::vector<MethodRun> attempts(options.mutants.size());
  std::vector<std::unique_ptr<Solver>> solvers;
  for (const Mutant* mutant : options.mutants) solvers.push_back(mutant->solver.make());
  const auto generator = find_profile("mixed").make(seed);
  const auto is_open = [&](const MethodRun& attempt) {
    return !attempt.found && attempt.seconds < options.directed_seconds;
  };
  std::vector<Board> boards;
  std::vector<Summary> truth;
  while (std::any_of(attempts.begin(), attempts.end(), is_open) && !interrupted()) {
    const double began = thread_seconds();
    boards.resize(std::min(kBatch, 2 * boards.size() + 1));
    boards.resize(generator->fill(boards, {}));
    truth.resize(boards.size());
    summarize(boards, truth);
    const double generating = thread_seconds() - began;
    for (size_t index = 0; index < attempts.size(); ++index) {
      MethodRun& attempt = attempts[index];
      if (!is_open(attempt)) continue;
      const double started = thread_seconds();
      for (size_t at = 0; at < boards.size() && !attempt.found; ++at, ++attempt.cases) {
        attempt.found = solvers[index]->solve(boards[at]).score != truth[at].score;
      }
      attempt.seconds += generating + thread_seconds() - started;
    }
  }
  return attempts;
}

struct MeasuredWorker {
  MeasuredWorker(Detection& into, const Work& work) : detection(into), worker(work, {}) {}

  /// Records the attempt once it is over.
  bool ended(double seconds) {
    worker.update();
    const std::vector<Lead> leads = worker.take_leads();
    if (worker.death()) throw HarnessError("a measurement failed. " + worker.death()->detail);
    if (leads.empty() && worker.process().total_cpu_seconds() < seconds) return false;
    worker.stop();
    const uint64_t cases = leads.empty() ? worker.state().tally.cases : leads[0].after_cases;
    detection.attempts.push_back({!leads.empty(), cases, worker.process().total_cpu_seconds()});
    return true;
  }

  Detection& detection;
  Worker worker;
};

void measure_in_workers(std::vector<MutantScore>& scores, const MeasureOptions& options,
                        const std::string& method,
                        const std::function<Work(const SolverInfo&, uint64_t seed)>& work_for) {
  std::list<MeasuredWorker> running;
  const size_t total = scores.size() * options.seeds;
  for (size_t next = 0; (next < total || !running.empty()) && !interrupted();) {
    for (; next < total && running.size() < static_cast<size_t>(options.jobs); ++next) {
      MutantScore& score = scores[next / options.seeds];
      running.emplace_back(
          score.detection[method],
          work_for(score.mutant->solver, derive_seed(options.seed, next % options.seeds)));
    }
    std::vector<Process*> workers;
    for (MeasuredWorker& attempt : running) workers.push_back(&attempt.worker.process());
    Process::wait_for_any(workers);
    running.remove_if(
        [&](MeasuredWorker& attempt) { return attempt.ended(options.checker_seconds); });
  }
}

}  // namespace

size_t Detection::found() const {
  return std::count_if(attempts.begin(), attempts.end(),
                       [](const MethodRun& attempt) { return attempt.found; });
}

MethodRun Detection::median() const {
  if (attempts.empty()) return {};
  const auto middle = [&](auto measure) {
    std::vector<std::pair<bool, decltype(measure(MethodRun{}))>> values;
    for (const MethodRun& attempt : attempts) values.emplace_back(!attempt.found, measure(attempt));
    std::sort(values.begin(), values.end());
    return values[values.size() / 2];
  };
  const auto cases = middle([](const MethodRun& attempt) { return attempt.cases; });
  return {!cases.first, cases.second,
          middle([](const MethodRun& attempt) { return attempt.seconds; }).second};
}

std::optional<Board> find_witness(const SolverInfo& mutant) {
  const auto solver = mutant.make();
  std::optional<Board> witness;
  for (const Board& board : built_in_boards()) {
    if (solver->solve(board).score == GameTree(board).answer()) continue;
    if (!witness || complexity_of(board) < complexity_of(*witness)) witness = board;
  }
  return witness;
}

std::vector<MutantScore> measure_mutants(const MeasureOptions& options) {
  std::vector<MutantScore> scores;
  for (const Mutant* mutant : options.mutants) scores.push_back({mutant});

  options.log("the corpus and uniform boards");
  parallel_for(scores.size(), options.jobs, [&](size_t index) {
    measure_corpus(scores[index]);
    measure_uniform(scores[index], options);
  });

  options.log("directed boards");
  std::vector<std::vector<MethodRun>> by_seed(options.seeds);
  parallel_for(by_seed.size(), options.jobs, [&](size_t index) {
    by_seed[index] = attempt_directed(options, derive_seed(options.seed, index));
  });
  for (const std::vector<MethodRun>& attempts : by_seed) {
    for (size_t index = 0; index < scores.size(); ++index)
      scores[index].detection["directed"].attempts.push_back(attempts[index]);
  }

  options.log("the properties");
  measure_in_workers(scores, options, "properties",
                     [](const SolverInfo& solver, uint64_t seed) -> Work {
                       return [&solver, seed](const Channel& channel) {
                         Driver driver({&solver}, channel);
                         run_properties(properties(), driver, seed, UINT64_MAX);
                       };
                     });

  if (!has_fuzz_targets()) return scores;
  options.log("the fuzzer");
  const ScratchFolder scratch;
  int folders = 0;
  measure_in_workers(scores, options, "fuzzer",
                     [&](const SolverInfo& solver, uint64_t seed) -> Work {
                       const fs::path empty = scratch.path() / std::to_string(++folders);
                       fs::create_directory(empty);
                       return search_command({"differential", false}, {&solver}, empty, seed);
                     });
  return scores;
}

}  // namespace sharkcheck
