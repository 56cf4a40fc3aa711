#include "harness/solvers/campaign/verify.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "harness/solvers/campaign/solver_search.h"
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
  /// Those that it checks. The report then lists each of them in its place.
  std::span<const PropertyCheck> properties;
  uint64_t cases_due = 0;  ///< For each of them.
};

class Verification {
 public:
  Verification(Session& session, SolverSearch& search, const VerifyOptions& options,
               bool has_positions)
      : session_(session), search_(search), options_(options), has_positions_(has_positions) {}

  /// False if it was cut short.
  bool run() {
    const int most_fish = options_.exhaustive_fish;
    // The likeliest to find something for their cost come first.
    const std::vector<Stage> stages = {
        sanitized_corpus(),
        of_properties("properties", properties(), options_.cases),
        of_properties("history", {&history_property(), 1}, scaled(kHistoryCases)),
        volume(true),
        exhaustive("every-step", describe_every_step(), check_every_step),
        exhaustive(
            "every-position", describe_every_position(most_fish),
            [=](Driver& driver, int part) { check_every_position(driver, part, most_fish); }),
        volume(false)};
    std::vector<Task> tasks;
    for (const Stage& stage : stages)
      tasks.insert(tasks.end(), stage.tasks.begin(), stage.tasks.end());
    const bool done = search_.run_tasks(std::move(tasks));

    for (const Stage& stage : stages) {
      report_properties(stage, done);
      if (!stage.properties.empty()) continue;
      const char* scope = done || stage.tasks.empty() ? "" : "only part of: ";
      session_.report().checks.push_back(
          {stage.name, search_.tally(stage.name).cases, scope + stage.covers});
    }
    return done;
  }

 private:
  /// This run's share of what a default run does `usual` of.
  uint64_t scaled(double usual) const {
    const double share = static_cast<double>(options_.cases) / VerifyOptions{}.cases;
    return static_cast<uint64_t>(std::ceil(usual * share / session_.options().shard.count));
  }

  uint64_t next_seed() { return session_.seed_for(++streams_); }

  Stage sanitized_corpus() const {
    const char* name = "sanitized-corpus";
    if (!has_fuzz_targets()) return {name, {}, kNoSanitizers};
    return {name, search_.tasks_on(name, search_.stored_cases(), kCasesInTask, true),
            "stored cases, each through every check, under ASan and UBSan"};
  }

  Stage of_properties(const char* name, std::span<const PropertyCheck> checked, uint64_t cases) {
    Stage stage{.name = name, .properties = checked, .cases_due = cases};
    for (uint64_t given = 0; given < cases; given += kCasesInTask) {
      stage.tasks.push_back(
          search_.task(name, [=, seed = next_seed(), count = std::min(kCasesInTask, cases - given),
                              keep_going = session_.options().keep_going](Driver& driver) {
            run_properties(checked, driver, seed, count, keep_going);
          }));
    }
    return stage;
  }

  Stage exhaustive(const char* name, const std::string& covers,
                   const std::function<void(Driver&, int part)>& check) const {
    if (!has_positions_) return {name, {}, "nothing: no solver here takes positions"};
    const std::vector<int> parts = parts_of(session_.options().shard);
    Stage stage{name, {}, covers};
    if (parts.size() < kExhaustiveParts)
      stage.covers.insert(0,
                          fmt::format("{} of the {} parts of: ", parts.size(), kExhaustiveParts));
    // With up to two fish, a part takes hardly longer than starting a worker for it.
    const size_t parts_in_task = options_.exhaustive_fish <= 2 ? 8 : 1;
    for (size_t first = 0; first < parts.size(); first += parts_in_task) {
      const std::vector<int> some(parts.begin() + first,
                                  parts.begin() + std::min(first + parts_in_task, parts.size()));
      stage.tasks.push_back(search_.task(name, [=](Driver& driver) {
        for (const int part : some) check(driver, part);
      }));
    }
    return stage;
  }

  /// Each solver has workers of its own, so that the log holds all that it was given.
  Stage volume(bool sanitized) {
    const char* name = sanitized ? "sanitized-volume" : "volume";
    if (sanitized && !has_fuzz_targets()) return {name, {}, kNoSanitizers};
    Stage stage{name, {}, "fragile, mixed and live boards, for their answers"};
    if (sanitized) stage.covers += ", under ASan and UBSan";
    const uint64_t in_task = sanitized ? kSanitizedBoards / 2 : CallLog::kWholeCalls;
    const double usual = sanitized ? kSanitizedBoards : kVolumeTasks * in_task;
    // The seeds do not depend on which other solvers there are.
    const uint64_t seed = next_seed();
    for (uint64_t given = 0; given < scaled(usual); given += in_task) {
      for (int subject = 0; subject < std::ssize(search_.solvers()); ++subject) {
        const uint64_t due = scaled(usual * weight_of(subject));
        if (given >= due) continue;
        const Volume part{subject, derive_seed(seed, given), std::min(in_task, due - given)};
        stage.tasks.push_back(
            {name,
             work_for(search_.solvers(), {Request::Type::kVolume, {{}, sanitized}, {}, part})});
      }
    }
    return stage;
  }

  /// The built-in solvers share one solver's volume. Beside a user's they are not what has changed.
  double weight_of(int subject) const {
    const std::vector<const SolverInfo*>& all = search_.solvers();
    if (!is_built_in(all[subject])) return 1;
    const auto built_in = static_cast<double>(std::ranges::count_if(all, is_built_in));
    return (std::ranges::all_of(all, is_built_in) ? 1 : kShareBesideOwn) / built_in;
  }

  void report_properties(const Stage& stage, bool done) {
    const uint64_t due = stage.cases_due;
    for (size_t index = 0; index < stage.properties.size(); ++index) {
      const PropertyCheck& property = stage.properties[index];
      const Spread& spread = search_.tally(stage.name).by_property[index];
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
  SolverSearch& search_;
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
    SolverSearch search(session, options.solvers, options.limits);
    const bool has_positions = boards_only.size() < options.solvers.size();
    search.run([&] { return Verification(session, search, options, has_positions).run(); });
    for (const std::string& name : boards_only) {
      session.report().remarks.warnings.push_back(
          name + " takes only full boards, so the checks on positions left it out.");
    }
  });
}

}  // namespace sharkcheck
