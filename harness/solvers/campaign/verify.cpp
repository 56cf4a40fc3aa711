#include "harness/solvers/campaign/verify.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "harness/solvers/campaign/solver_run.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "properties/exhaustive.h"
#include "properties/properties.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

// All work is counted, and not timed or derived from the number of jobs, so that a seed gives the
// same cases on any machine. A default run takes a plain recursive solver about 40 processor
// seconds.
constexpr uint64_t kCasesInTask = 2000;
constexpr double kHistoryCases = 1000;
constexpr uint64_t kSanitizedBoards = 16'384;
constexpr uint64_t kVolumeTasks = 18;
constexpr double kShareBesideOwn = 0.05;

constexpr const char* kProperties = "properties";
constexpr const char* kHistory = "history";
constexpr const char* kSanitizedCorpus = "sanitized-corpus";
constexpr const char* kSanitizedVolume = "sanitized-volume";
constexpr const char* kEveryStep = "every-step";
constexpr const char* kEveryPosition = "every-position";
constexpr const char* kPlainVolume = "volume";
constexpr const char* kNoSanitizers = "nothing: this harness has no sanitized build";

std::string describe_cases(const Spread& spread) {
  const auto share = [&](int shortest, int longest) {
    const auto* counts = spread.by_longest_route.data();
    const uint64_t cases = std::accumulate(counts + shortest, counts + longest + 1, uint64_t{0});
    return 100.0 * static_cast<double>(cases) / static_cast<double>(spread.cases);
  };
  std::string text = fmt::format("longest route 0-4: {:.0f}%, 5-12: {:.0f}%, 13-16: {:.0f}%",
                                 share(0, 4), share(5, 12), share(13, 16));
  for (const Spread::Label& label : spread.labels) {
    if (label.cases == 0) continue;
    text +=
        fmt::format("; {} in {}", printable_line(label.text.data()), counted(label.cases, "case"));
  }
  return text;
}

std::vector<int> parts_of(Shard shard) {
  std::vector<int> parts;
  for (int part = 0; part < kExhaustiveParts; ++part) {
    if (shard.owns(part)) parts.push_back(part);
  }
  return parts;
}

bool is_built_in(const SolverInfo* solver) {
  static const size_t own = own_solvers().size();
  return std::any_of(real_solvers().begin() + own, real_solvers().end(),
                     [&](const SolverInfo& real) { return &real == solver; });
}

/// One kind of task, and what the report says of it.
struct Stage {
  std::string name;
  std::vector<Task> tasks;
  std::string covers;
};

class Verification {
 public:
  Verification(Session& session, SolverRun& run, const VerifyOptions& options, bool has_positions)
      : session_(session),
        run_(run),
        pool_(run.pool()),
        options_(options),
        has_positions_(has_positions) {}

  /// False if it was cut short.
  bool run() {
    // The likeliest to find something for their cost come first.
    const std::vector<Stage> stages = {
        sanitized_corpus(),
        of_properties(kProperties, properties(), options_.cases),
        of_properties(kHistory, {&history_property(), 1}, history_cases()),
        volume(true),
        exhaustive(kEveryStep),
        exhaustive(kEveryPosition),
        volume(false)};
    std::vector<Task> tasks;
    for (const Stage& stage : stages)
      tasks.insert(tasks.end(), stage.tasks.begin(), stage.tasks.end());
    const bool done = pool_.run(std::move(tasks));

    for (const Stage& stage : stages) {
      if (stage.name == kProperties) {
        report_properties(stage.name, properties(), options_.cases, done);
      } else if (stage.name == kHistory) {
        report_properties(stage.name, {&history_property(), 1}, history_cases(), done);
      } else {
        const char* scope = done || stage.tasks.empty() ? "" : "only part of: ";
        session_.report().checks.push_back(
            {stage.name, pool_.tally(stage.name).cases, scope + stage.covers});
      }
    }
    return done;
  }

 private:
  /// This run's share of what a default run does `usual` of.
  uint64_t scaled(double usual) const {
    const double share = static_cast<double>(options_.cases) / VerifyOptions{}.cases;
    return static_cast<uint64_t>(std::ceil(usual * share / session_.options().shard.count));
  }

  uint64_t history_cases() const { return scaled(kHistoryCases); }
  uint64_t next_seed() { return session_.seed_for(++streams_); }

  Stage sanitized_corpus() const {
    if (!has_fuzz_targets()) return {kSanitizedCorpus, {}, kNoSanitizers};
    Stage stage{
        kSanitizedCorpus, {}, "stored cases, each through every check, under ASan and UBSan"};
    for (std::span left(run_.stored_cases()); !left.empty();) {
      const auto part = left.first(std::min<size_t>(kCasesInTask, left.size()));
      stage.tasks.push_back({stage.name, sanitized_stored_command(pool_.solvers(), part)});
      left = left.subspan(part.size());
    }
    return stage;
  }

  Stage of_properties(const char* name, std::span<const PropertyCheck> checked, uint64_t cases) {
    Stage stage{name};
    for (uint64_t given = 0; given < cases; given += kCasesInTask) {
      stage.tasks.push_back(
          pool_.task(name, [=, seed = next_seed(), count = std::min(kCasesInTask, cases - given),
                            keep_going = session_.options().keep_going](Driver& driver) {
            run_properties(checked, driver, seed, count, keep_going);
          }));
    }
    return stage;
  }

  Stage exhaustive(const char* name) const {
    if (!has_positions_) return {name, {}, "nothing: no solver here takes positions"};
    const bool is_steps = name == kEveryStep;
    const int most_fish = options_.exhaustive_fish;
    const std::vector<int> parts = parts_of(session_.options().shard);
    Stage stage{name, {}, is_steps ? describe_every_step() : describe_every_position(most_fish)};
    if (parts.size() < kExhaustiveParts)
      stage.covers.insert(0,
                          fmt::format("{} of the {} parts of: ", parts.size(), kExhaustiveParts));
    // With up to two fish, a part takes hardly longer than starting a worker for it.
    const size_t parts_in_task = most_fish <= 2 ? 8 : 1;
    for (size_t first = 0; first < parts.size(); first += parts_in_task) {
      const std::vector<int> some(parts.begin() + first,
                                  parts.begin() + std::min(first + parts_in_task, parts.size()));
      stage.tasks.push_back(pool_.task(name, [=](Driver& driver) {
        for (const int part : some)
          is_steps ? check_every_step(driver, part) : check_every_position(driver, part, most_fish);
      }));
    }
    return stage;
  }

  /// Each solver has workers of its own, so that the log holds all that it was given.
  Stage volume(bool sanitized) {
    const char* name = sanitized ? kSanitizedVolume : kPlainVolume;
    if (sanitized && !has_fuzz_targets()) return {name, {}, kNoSanitizers};
    Stage stage{name, {}, "fragile, mixed and live boards, for their answers"};
    if (sanitized) stage.covers += ", under ASan and UBSan";
    const uint64_t in_task = sanitized ? kSanitizedBoards / 2 : CallLog::kWholeCalls;
    const double usual = sanitized ? kSanitizedBoards : kVolumeTasks * in_task;
    // The seeds do not depend on which other solvers there are.
    const uint64_t seed = next_seed();
    for (uint64_t given = 0; given < scaled(usual); given += in_task) {
      for (int subject = 0; subject < std::ssize(pool_.solvers()); ++subject) {
        const uint64_t due = scaled(usual * weight_of(subject));
        if (given >= due) continue;
        const Volume part{subject, derive_seed(seed, given), std::min(in_task, due - given)};
        stage.tasks.push_back(
            sanitized ? Task{name, sanitized_volume_command(pool_.solvers(), part)}
                      : pool_.task(name, [part](Driver& driver) { check_volume(driver, part); }));
      }
    }
    return stage;
  }

  /// The built-in solvers share one solver's volume. Beside a user's they are not what has changed.
  double weight_of(int subject) const {
    const std::vector<const SolverInfo*>& all = pool_.solvers();
    if (!is_built_in(all[subject])) return 1;
    const auto built_in = static_cast<double>(std::ranges::count_if(all, is_built_in));
    return (std::ranges::all_of(all, is_built_in) ? 1 : kShareBesideOwn) / built_in;
  }

  void report_properties(const std::string& stage, std::span<const PropertyCheck> checked,
                         uint64_t due, bool done) {
    const Tally tally = pool_.tally(stage);
    for (size_t index = 0; index < checked.size(); ++index) {
      const PropertyCheck& property = checked[index];
      const Spread& spread = tally.by_property[index];
      if (done && spread.offered < due && session_.report().finding_count() == 0) {
        throw HarnessError(fmt::format("the property {} ran {} of its {}", property.name,
                                       with_commas(spread.offered), counted(due, "case")));
      }
      if (spread.cases > 0) {
        session_.report().checks.push_back(
            {printable_line(property.name), spread.cases, describe_cases(spread)});
      } else if (spread.offered > 0 && property.kind == Kind::kProperty) {
        session_.report().remarks.skip(
            "The property '" + property.name +
            "' checked nothing: it discarded every case, or no solver took one.");
      }
    }
  }

  Session& session_;
  SolverRun& run_;
  Pool& pool_;
  const VerifyOptions& options_;
  bool has_positions_;  ///< Some solver takes them.
  uint64_t streams_ = 0;
};

}  // namespace

Report verify(const SessionOptions& session_options, const VerifyOptions& options) {
  properties();  // A clash of names is said before anything runs.
  Session session("verify", session_options);
  return session.run([&] {
    if (!has_fuzz_targets()) {
      session.report().remarks.skip(
          "This harness has no sanitized build, which needs clang. So a bad access to memory, "
          "undefined behaviour or a leak was seen only if it changed an answer or crashed.");
    }
    std::vector<std::string> boards_only;
    for (const SolverInfo* solver : options.solvers) {
      if (!SolverSubject(*solver, options.limits).takes_positions())
        boards_only.push_back(solver->name);
    }
    SolverRun run(session, options.solvers, options.limits, false);
    const bool has_positions = boards_only.size() < options.solvers.size();
    run.run([&] { return Verification(session, run, options, has_positions).run(); });
    for (const std::string& name : boards_only) {
      session.report().remarks.warnings.push_back(
          name + " takes only full boards, so the checks on positions left it out.");
    }
  });
}

}  // namespace sharkcheck
