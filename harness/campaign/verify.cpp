#include "harness/campaign/verify.h"

#include <fmt/format.h>

#include <numeric>

#include "harness/campaign/solver_run.h"
#include "properties/exhaustive.h"
#include "properties/properties.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Not derived from the number of jobs, so that a seed gives the same cases on any machine.
constexpr uint64_t kCasesInTask = 10000;
constexpr const char* kProperties = "properties";
constexpr const char* kEveryStep = "every-step";
constexpr const char* kEveryPosition = "every-position";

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

std::vector<Task> exhaustive_tasks(const Pool& pool, std::span<const int> parts, int most_fish) {
  // With up to two fish, a part takes hardly longer than starting a worker for it.
  const size_t parts_in_task = most_fish <= 2 ? 8 : 1;
  std::vector<Task> tasks;
  for (size_t first = 0; first < parts.size(); first += parts_in_task) {
    const auto some = parts.subspan(first, std::min(parts_in_task, parts.size() - first));
    tasks.push_back(pool.task(kEveryStep, [=](Driver& driver) {
      for (const int part : some) check_every_step(driver, part);
    }));
    tasks.push_back(pool.task(kEveryPosition, [=](Driver& driver) {
      for (const int part : some) check_every_position(driver, part, most_fish);
    }));
  }
  return tasks;
}

bool run_checks(Session& session, Pool& pool, const VerifyOptions& options) {
  const Shard shard = session.options().shard;
  const std::vector<int> parts = parts_of(shard);
  const std::vector<Task> exhaustive = exhaustive_tasks(pool, parts, options.exhaustive_fish);
  uint64_t cases_given = 0;
  size_t exhaustive_given = 0;
  const bool done = pool.run([&](int /*job*/) -> std::optional<Task> {
    if (cases_given == options.cases) {
      if (exhaustive_given == exhaustive.size()) return std::nullopt;
      return exhaustive[exhaustive_given++];
    }
    const uint64_t count = std::min(kCasesInTask, options.cases - cases_given);
    const uint64_t seed = session.seed_for(cases_given += count);
    return pool.task(kProperties, [=, keep_going = session.options().keep_going](Driver& driver) {
      run_properties(properties(), driver, seed, count, keep_going);
    });
  });

  std::vector<CheckSummary>& checks = session.report().checks;
  const Tally tally = pool.tally(kProperties);
  for (size_t index = 0; index < properties().size(); ++index) {
    const Spread& spread = tally.by_property[index];
    if (done && spread.offered < options.cases && session.report().finding_count() == 0) {
      throw HarnessError(fmt::format("the property {} ran {} of its {}", properties()[index].name,
                                     with_commas(spread.offered), counted(options.cases, "case")));
    }
    if (spread.cases > 0)
      checks.push_back(
          {printable_line(properties()[index].name), spread.cases, describe_cases(spread)});
    if (spread.cases == 0 && spread.offered > 0 && properties()[index].kind == Kind::kProperty) {
      session.report().remarks.skip(
          "The property '" + properties()[index].name +
          "' checked nothing: it discarded every case, or no solver took one.");
    }
  }
  std::string scope = done ? "" : "only part of: ";
  if (done && shard.count > 1)
    scope = fmt::format("{} of the {} parts of: ", parts.size(), kExhaustiveParts);
  for (const auto& [name, space] :
       {std::pair(kEveryStep, describe_every_step()),
        std::pair(kEveryPosition, describe_every_position(options.exhaustive_fish))}) {
    const Tally counts = pool.tally(name);
    const bool is_unused = counts.cases == 0 && counts.offered > 0;
    checks.push_back({name, counts.cases,
                      is_unused ? "nothing: no solver here takes positions" : scope + space});
  }
  return done;
}

}  // namespace

Report verify(const SessionOptions& session_options, const VerifyOptions& options) {
  properties();  // A clash of names is said before anything runs.
  Session session("verify", session_options);
  return session.run([&] {
    SolverRun run(session, options.solvers, options.limits, false);
    run.run([&] { return run_checks(session, run.pool(), options); });
    for (const SolverInfo* solver : options.solvers) {
      if (session.end().passed() || SolverSubject(*solver, options.limits).takes_positions())
        continue;
      session.report().remarks.warnings.push_back(
          solver->name + " takes only full boards, so the checks on positions left it out.");
    }
  });
}

}  // namespace sharkcheck
