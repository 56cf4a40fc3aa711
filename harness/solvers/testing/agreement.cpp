#include "sharkcheck/agreement.h"

#include "harness/core/store/corpus.h"
#include "harness/core/triage/confirm.h"
#include "harness/core/triage/diagnose.h"
#include "harness/core/triage/finding_text.h"
#include "harness/core/triage/shrink.h"
#include "harness/solvers/testing/last_words.h"
#include "harness/solvers/workers/solver_subject.h"
#include "properties/properties.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "support/errors.h"
#include "support/text.h"

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_init();
extern "C" [[gnu::weak]] void __ubsan_handle_add_overflow();
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace sharkcheck::detail {
namespace {

constexpr const char* kName = "the solver";
constexpr uint64_t kBoardsInProcess = 2000;
constexpr size_t kScriptSteps = 32;
constexpr int kRunsOfFlaky = 20;
/// In each of those runs. More would make a mended test slow for ever.
constexpr uint64_t kMostCallsOfFlaky = 1000;
/// A test should fail at once, so shrinking gets less time than in the commands.
constexpr double kShrinkSeconds = 0.4;
constexpr double kLongestTriage = 10;

class FunctionSolver : public Solver {
 public:
  explicit FunctionSolver(std::function<int(const Board&)> function)
      : function_(std::move(function)) {}

  Solution solve(const Case& start) override { return {function_(std::get<Board>(start))}; }
  bool takes_positions() const override { return false; }

 private:
  std::function<int(const Board&)> function_;
};

/// Only a forked copy of the solver is ever called, so each process finds it as the test left it.
class BorrowedSolver : public Solver {
 public:
  explicit BorrowedSolver(Solver& solver) : solver_(solver) {}

  Solution solve(const Case& start) override { return solver_.solve(start); }
  bool takes_positions() const override { return solver_.takes_positions(); }
  Solution observe(const Case& start, Observer& observer) override {
    return solver_.observe(start, observer);
  }
  void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
    solver_.solve_batch(starts, solutions);
  }
  std::unique_ptr<UndoMachine> undo_machine(const Position& start) override {
    return solver_.undo_machine(start);
  }

 private:
  Solver& solver_;
};

/// `solver`, with `last_words` listening in each process that makes it.
SolverInfo overheard(SolverInfo solver, const LastWords& last_words, const TestProgram& test) {
  const auto listening = [&](SolverFactory make) {
    return [&last_words, &test, make = std::move(make)] {
      last_words.listen(test.divert_failures);
      return make();
    };
  };
  solver.make = listening(solver.make);
  for (SolverVariant& variant : solver.variants) variant.make = listening(variant.make);
  return solver;
}

/// `last_words` must be those of the finding's own run.
Agreement disagreement(Finding finding, const LastWords& last_words) {
  const std::optional<std::string> assertion = last_words.assertion(finding.failure);
  const std::string opening = assertion ? "failed an assertion" : headline(finding).text();
  finding.failure.detail =
      assertion.value_or(finding.failure.detail.text() + last_words.stack(finding.failure));
  return {Agreement::Status::kDisagrees, opening + "\n\n" + describe_finding(finding)};
}

/// What the test would need to see a finding of the sanitized build. Nothing if it has that.
std::optional<std::string> lacking_for(const Failure& failure, const TestProgram& test) {
  const auto unless = [](bool has, const char* what) {
    return has ? std::nullopt : std::optional<std::string>(what);
  };
  const auto says = [&](const char* words) { return contains(failure.detail.text(), words); };
  const bool has_asan = &__asan_init != nullptr;
  // Clang's ASan runtime holds that of UBSan, so there the symbol tells nothing.
  const bool has_ubsan = test.has_ubsan.value_or(&__ubsan_handle_add_overflow != nullptr);
  if (failure.signature == "leak") return "the leak check of a harness's `replay`";
  if (failure.kind == Kind::kSanitizer) {
    return says("runtime error: ") ? unless(has_ubsan, "-fsanitize=undefined")
                                   : unless(has_asan, "-fsanitize=address");
  }
  if (failure.signature == "SIGABRT") {
    return says("/include/c++/") ? unless(test.has_library_assertions, "-D_GLIBCXX_ASSERTIONS")
                                 : unless(test.has_assert, "assert(), which NDEBUG turns off");
  }
  return unless(has_asan && has_ubsan, "-fsanitize=address,undefined");
}

/// With no deadline, anything but a pass is a failure of the solver or of the harness.
Outcome run_whole(Subject& subject, const Experiment& experiment) {
  Outcome outcome = subject.run(experiment, {});
  if (!outcome.passed && !outcome.failure) throw HarnessError("the solver's process was cut short");
  return outcome;
}

std::optional<Finding> triage(Subject& subject, Experiment experiment, uint64_t seed) {
  const Outcome outcome = run_whole(subject, experiment);
  if (outcome.passed) return std::nullopt;
  experiment.calls.resize(outcome.calls_passed + 1);
  const Lead lead{0, *outcome.failure, experiment, experiment.calls.size()};
  const Deadline end = Deadline::in(kLongestTriage);
  Finding finding = confirm(subject, lead, end).value_or(unconfirmed(subject, lead));
  if (!finding.intermittent)
    finding = shrink(subject, finding, seed, end.at_most(kShrinkSeconds), end);
  if (finding.failure.kind == Kind::kScore && finding.is_plain() && is_board(*finding.start())) {
    finding.diagnosis = diagnose(subject, {std::get<Board>(*finding.start())}, seed, end);
  }
  // Shrinking has crashed on other cases since, and left their last words.
  if (finding.failure.kind == Kind::kCrash) subject.run(finding.experiment, {});
  return finding;
}

/// Every check on the boards, on as many mid-game positions, and on a batch of some of each.
Experiment directed_experiment(const std::vector<Board>& boards, Random& random) {
  constexpr size_t kBatch = 100;
  Experiment experiment;
  Call batch{Call::Method::kBatch};
  for (const Board& board : boards) {
    for (const Case& start :
         {Case(board), Case(random_position(random, random.below(kFishCount)))}) {
      Script script(kScriptSteps);
      for (uint8_t& step : script) step = random.below(4);
      experiment.calls.push_back({Call::Method::kEveryCheck, {start}, script});
      if (batch.cases.size() < kBatch) batch.cases.push_back(start);
    }
  }
  experiment.calls.push_back(batch);
  return experiment;
}

}  // namespace

SolverInfo info_of(std::function<int(const Board&)> function) {
  return {kName, "",
          [function = std::move(function)] { return std::make_unique<FunctionSolver>(function); }};
}

SolverInfo info_of(Solver& solver) {
  return {kName, "", [&solver] { return std::make_unique<BorrowedSolver>(solver); }};
}

Agreement agreement(const SolverInfo& solver, const AgreeOptions& options,
                    const TestProgram& test) {
  const LastWords last_words;
  const SolverInfo heard = overheard(solver, last_words, test);
  SolverSubject subject(heard, {options.time_limit});
  if (auto wrong = triage(subject, Experiment::on_each(built_in_boards()), options.seed))
    return disagreement(*wrong, last_words);
  const auto generator = find_profile("mixed").make(options.seed);
  Random random(options.seed);
  std::vector<Board> boards;
  for (uint64_t done = 0; done < options.boards; done += boards.size()) {
    boards.resize(std::min(kBoardsInProcess, options.boards - done));
    generator->fill(boards, {});
    if (auto wrong = triage(subject, directed_experiment(boards, random), options.seed))
      return disagreement(*wrong, last_words);
  }
  return {};
}

Agreement agreement(const SolverInfo& solver, const Example& example, const TestProgram& test) {
  const LastWords last_words;
  const SolverInfo heard = overheard(solver, last_words, test);
  Finding finding{.experiment = Experiment::on(example.start)};
  if (!example.record.empty()) finding = parse_record(example.record, example.name);
  const Kind kind = finding.failure.kind;
  const bool broke_a_limit = kind == Kind::kTimeout || kind == Kind::kMemory;
  SolverSubject subject(heard, broke_a_limit ? limits_in(finding.identity) : WorkerLimits{});
  if (const auto missing = missing_property(finding.experiment)) {
    return {Agreement::Status::kDisagrees, "This finding needs the property '" + *missing +
                                               "'. Link own_properties() into the test."};
  }
  if (!is_board(example.start) && !subject.takes_positions()) {
    return {Agreement::Status::kSkipped,
            example.name + " is a mid-game position, and the solver takes only full boards."};
  }
  // The test program has whatever sanitizers it was built with.
  const bool was_sanitized = std::exchange(finding.experiment.sanitized, false);
  // All runs together take five times as many tries as one failure took.
  Experiment repeated = finding.experiment;
  const std::vector<Call>& calls = finding.experiment.calls;
  for (uint64_t copies = 1;
       copies * kRunsOfFlaky < 5 * finding.one_in && repeated.calls.size() < kMostCallsOfFlaky;
       ++copies)
    repeated.calls.insert(repeated.calls.end(), calls.begin(), calls.end());
  for (int runs = finding.intermittent ? kRunsOfFlaky : 1; runs > 0; --runs) {
    const Outcome outcome = run_whole(subject, repeated);
    if (outcome.failure)
      return disagreement({solver.name, *outcome.failure, finding.experiment}, last_words);
  }
  const auto lacking = was_sanitized ? lacking_for(finding.failure, test) : std::nullopt;
  if (!lacking) return {};
  return {Agreement::Status::kSkipped,
          example.name + " did not fail, but this test lacks what found it: " + *lacking + "."};
}

}  // namespace sharkcheck::detail
