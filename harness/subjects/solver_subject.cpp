#include "harness/subjects/solver_subject.h"

#include <fmt/core.h>

#include "fuzz/target.h"
#include "game/bytes.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// While a hang is being shrunk, a case that takes this long counts as one.
constexpr double kHuntingTimeLimit = 0.03;
constexpr size_t kMostFilesAtOnce = 200;

Scan outcome_of(Worker& worker, Deadline deadline) {
  worker.run_until(deadline);
  std::vector<Sighting> sightings = worker.take_sightings();
  const size_t started = worker.beacon().tally.cases;
  if (worker.finished() && sightings.empty()) return {started};
  const size_t passed = std::max<size_t>(started, 1) - 1;
  if (sightings.empty() || started == 0) return {passed};
  return {passed, std::move(sightings.front().failure)};
}

Scan scan_sanitized(const SolverInfo& solver, std::span<const Case> cases, const Script& script,
                    WorkerLimits limits, Deadline deadline) {
  const ScratchFolder scratch;
  std::vector<fs::path> inputs;
  for (const Case& start : cases.first(std::min(cases.size(), kMostFilesAtOnce))) {
    const auto bytes = encode_case(start);
    inputs.push_back(scratch.path() / std::to_string(inputs.size()));
    write_file(inputs.back(),
               std::string(bytes.begin(), bytes.end()) + std::string(script.begin(), script.end()));
  }
  Worker worker(judge_command({"differential", true}, {&solver}, inputs), limits);
  Scan scan = outcome_of(worker, deadline);
  // libFuzzer runs an input again when it suspects a leak, so counts can run ahead.
  const Beacon& beacon = worker.beacon();
  scan.passed = worker.finished() && !scan.failure
                    ? inputs.size()
                    : std::find(cases.begin(), cases.end(), beacon.cases[0]) - cases.begin();
  return beacon.case_count == 0 ? Scan{} : scan;
}

}  // namespace

SolverSubject::SolverSubject(const SolverInfo& solver, WorkerLimits limits, bool sanitized,
                             Script script)
    : solver_(solver), limits_(limits), sanitized_(sanitized), script_(std::move(script)) {
  if (sanitized) require_fuzz_targets();
}

bool SolverSubject::takes_positions() const {
  const Case position = Position{};
  const auto yes = [](Solver& /*solver*/, const Case& /*start*/) { return "yes"; };
  return !ask({&position, 1}, yes, {}).empty();
}

std::string SolverSubject::replay_arguments() const {
  std::string arguments = "--solver " + shell_quote(solver_.name);
  if (limits_.seconds != WorkerLimits{}.seconds)
    arguments += fmt::format(" --time-limit {:g}", limits_.seconds);
  if (limits_.memory != WorkerLimits{}.memory)
    arguments += fmt::format(" --memory-limit {}K", limits_.memory >> 10);
  return arguments;
}

Scan SolverSubject::scan(std::span<const Case> cases, const std::string& kind, WorkerLimits limits,
                         Deadline deadline) {
  if (sanitized_) return scan_sanitized(solver_, cases, script_, limits, deadline);
  const auto work = [&](const Uplink& uplink) {
    Examiner examiner({&solver_}, uplink);
    Reference reference;
    const auto check_case = [&](CrossCheck& check) -> std::optional<Failure> {
      if (kind != "score") return check.everything(reference, script_);
      std::optional<Failure> failure;
      for (size_t setup = 0; setup < check.setups() && !failure; ++setup) {
        failure = check.answers(reference.tree(), setup);
      }
      return failure;
    };
    for (const Case& start : cases) {
      reference.reset(start);
      examiner.count();
      examiner.present(start);
      const auto sightings = examiner.each_solver(check_case);
      if (!sightings.empty() && (kind.empty() || sightings[0].failure.kind == kind)) {
        return examiner.report(sightings);
      }
    }
  };
  Worker worker(work, limits);
  return outcome_of(worker, deadline);
}

Scan SolverSubject::judge(std::span<const Case> cases, Deadline deadline) {
  return hunt(cases, "", deadline);
}

Scan SolverSubject::hunt(std::span<const Case> cases, const std::string& kind, Deadline deadline) {
  WorkerLimits limits = limits_;
  if (kind == "timeout") limits.seconds = std::min(limits.seconds, kHuntingTimeLimit);
  size_t done = 0;
  while (done < cases.size() && !deadline.passed()) {
    Scan part = scan(cases.subspan(done), kind, limits, deadline);
    done += part.passed;
    if (part.failure && (kind.empty() || part.failure->kind == kind))
      return {done, std::move(part.failure)};
    if (!part.failure && part.passed == 0) break;
    if (part.failure) ++done;
  }
  return {done};
}

std::vector<std::string> SolverSubject::ask(
    std::span<const Case> cases, const std::function<std::string(Solver&, const Case&)>& question,
    Deadline deadline) const {
  const auto work = [&](const Uplink& uplink) {
    Examiner examiner({&solver_}, uplink);
    for (const Case& start : cases) {
      examiner.present(start);
      const auto accidents = examiner.each_solver([&](CrossCheck& check) {
        uplink.send({Message::Type::kResult, question(check.solver(), start)});
        return std::nullopt;
      });
      if (!accidents.empty()) return;
    }
  };
  Worker worker(work, limits_);
  worker.run_until(deadline);
  return worker.results();
}

std::vector<std::optional<int64_t>> SolverSubject::answers(std::span<const Board> boards,
                                                           Deadline deadline) {
  const std::vector<Case> cases(boards.begin(), boards.end());
  const auto score = [](Solver& solver, const Case& start) {
    return std::to_string(solver.solve(start).score);
  };
  std::vector<std::optional<int64_t>> scores;
  while (scores.size() < cases.size() && !deadline.passed()) {
    for (const std::string& text : ask(std::span(cases).subspan(scores.size()), score, deadline)) {
      scores.emplace_back(std::stoi(text));
    }
    if (scores.size() < cases.size() && !deadline.passed()) scores.emplace_back();
  }
  return scores;
}

std::optional<Opinion> SolverSubject::opinion(const Case& start, Deadline deadline) {
  const auto solution = [](Solver& solver, const Case& asked) {
    return describe(solver.solve(asked));
  };
  const Scan verdict = judge_one(start, deadline);
  if (verdict.failure && is_accident(verdict.failure->verdict)) {
    return Opinion{name(), std::string(name_of(verdict.failure->verdict)), false};
  }
  const std::vector<std::string> results = ask({&start, 1}, solution, deadline);
  if (results.empty() || (!verdict.failure && verdict.passed == 0)) return std::nullopt;
  return Opinion{name(), results[0], !verdict.failure};
}

std::optional<Failure> judge_reader(const Script& input, WorkerLimits limits, Deadline deadline) {
  const std::string text(input.begin(), input.end());
  const ScratchFolder scratch;
  write_file(scratch.path() / "input", text);
  Work work = [&](const Uplink& uplink) {
    Examiner examiner({}, uplink);
    examiner.count();
    if (auto sighting = examiner.guard(kTextReader, [&] { return check_reader(text); }))
      examiner.report({*sighting});
  };
  if (has_fuzz_targets()) work = judge_command({"reader", true}, {}, {scratch.path() / "input"});
  Worker worker(work, limits);
  return outcome_of(worker, deadline).failure;
}

}  // namespace sharkcheck
