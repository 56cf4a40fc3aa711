#include "harness/cli/baseline/old_harness.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include <fstream>

#include "game/reader.h"
#include "game/writer.h"
#include "harness/core/session/report.h"
#include "harness/core/store/corpus.h"
#include "oracle/game_tree.h"
#include "oracle/rules.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kSecondsToListSolvers = 5;
constexpr double kSecondsForEachCase = 0.001;
/// Each takes a file and a process, where a score takes a line.
constexpr size_t kMostReplaysInBatches = 3000;

using Scores = std::vector<std::optional<int64_t>>;

Exit run_harness(const fs::path& program, Words words, std::string_view input,
                 const Allowance& allowance, Deadline deadline) {
  words.insert(words.begin(), fs::absolute(program));
  // What the old version gets wrong is no business of a CI runner's summary.
  return Process({.arguments = words, .environment = {"GITHUB_*"}, .kept_output = SIZE_MAX})
      .run(input, allowance, deadline);
}

bool is_only_solving(const Call& call) {
  return call.setup == 0 &&
         (call.method == Call::Method::kSolve || call.method == Call::Method::kBatch);
}

/// With each repeat as a call of its own, which is all that an older build may understand.
Experiment spelled_out(const Experiment& experiment) {
  Experiment plain{{}, experiment.sanitized};
  for (Call call : experiment.calls) {
    const uint32_t times = std::exchange(call.times, 1);
    plain.calls.insert(plain.calls.end(), times, call);
  }
  return plain;
}

class OldHarness : public Subject {
 public:
  OldHarness(fs::path program, std::string solver, WorkerLimits limits)
      : program_(std::move(program)), solver_(std::move(solver)), limits_(limits) {
    const Case board = built_in_boards("samples/").front();
    const auto is_refusal = [](const Exit& exit) {
      return WIFEXITED(exit.status) && WEXITSTATUS(exit.status) == kExitBadInput;
    };
    if (const Exit exit = solve({&board, 1}, {}); is_refusal(exit))
      throw InputError(printable_line(trim(exit.err.end)));
    const Case position = rules::opening(board);
    takes_positions_ = !is_refusal(solve({&position, 1}, {}));
  }

  std::string name() const override { return solver_ + " in " + program_.string(); }
  bool takes_positions() const override { return takes_positions_; }
  bool can_sanitize() const override { return true; }

  /// A failure is laid to the last call.
  Outcome run(const Experiment& experiment, Deadline deadline) override {
    const Failures one = replay({experiment}, deadline);
    if (!one.found.empty()) return {experiment.calls.size() - 1, false, one.found[0].failure};
    return {one.calls_run * experiment.calls.size(), one.calls_run == 1};
  }

  Outcome screen(const Experiment& candidates, const Failure& /*wanted*/,
                 Deadline deadline) override {
    return run(candidates, deadline);
  }

  /// Of calls in turn it can tell only the scores, and only if they do nothing but solve.
  Failures failures(const Experiment& experiment, Asking asking, Deadline deadline) override {
    const std::vector<Call>& calls = experiment.calls;
    if (asking != Asking::kApart) {
      const bool can_tell = std::all_of(calls.begin(), calls.end(), is_only_solving);
      return can_tell ? wrong_scores(calls, deadline) : Failures{};
    }
    std::vector<Experiment> each;
    for (size_t at = 0; at < calls.size() && replays_ < kMostReplaysInBatches; ++at, ++replays_)
      each.push_back({{calls[at]}, experiment.sanitized});
    return replay(each, deadline);
  }

 private:
  Exit solve(std::span<const Case> cases, Deadline deadline) const {
    std::string input;
    for (const Case& start : cases) input += to_text(start);
    const double seconds =
        limits_.seconds + kSecondsForEachCase * static_cast<double>(cases.size());
    return run_harness(program_, {"solve", "--solver=" + solver_, "--jobs=1"}, input,
                       {seconds, limits_.memory}, deadline);
  }

  /// Up to the deadline or the first hang.
  Scores scores_of(std::span<const Case> cases, Deadline deadline) const {
    if (cases.empty()) return {};
    const Exit exit = solve(cases, deadline);
    if (exit.excess == Exit::Excess::kDeadline) return {};
    Scores scores;
    for (const std::string_view line : split(exit.out.end, '\n'))
      scores.emplace_back(std::strtoll(line.data(), nullptr, 10));
    if (exit.succeeded() && scores.size() == cases.size()) return scores;
    if (cases.size() == 1) return Scores(exit.excess == Exit::Excess::kNone ? 1 : 0);
    // It died, or printed something else as well. Halving finds the cases that are to blame.
    const size_t half = cases.size() / 2;
    scores = scores_of(cases.first(half), deadline);
    if (scores.size() < half) return scores;
    for (const auto& score : scores_of(cases.subspan(half), deadline)) scores.push_back(score);
    return scores;
  }

  Failures wrong_scores(const std::vector<Call>& calls, Deadline deadline) const {
    std::vector<Case> cases;
    std::vector<size_t> call_of;
    for (size_t call = 0; call < calls.size(); ++call) {
      for (const Case& start : calls[call].cases) {
        if (!is_board(start) && !takes_positions_) continue;
        cases.insert(cases.end(), calls[call].times, start);
        call_of.resize(cases.size(), call);
      }
    }
    call_of.push_back(calls.size());
    const Scores scores = scores_of(cases, deadline);
    Failures all{call_of[scores.size()]};
    for (size_t at = 0; at < scores.size(); ++at) {
      if (!scores[at]) {
        all.found.push_back({call_of[at], {.kind = Kind::kNoAnswer, .start = cases[at]}});
      } else if (*scores[at] != answer_of(cases[at])) {
        all.found.push_back(
            {call_of[at], {Kind::kScore, std::to_string(*scores[at]), "", cases[at]}});
      }
    }
    return all;
  }

  /// The first failure of each experiment, which counts as one call.
  Failures replay(const std::vector<Experiment>& experiments, Deadline deadline) const {
    if (experiments.empty()) return {};
    const ScratchFolder folder;
    for (size_t at = 0; at < experiments.size(); ++at) {
      const Experiment experiment = spelled_out(experiments[at]);
      Finding finding{solver_, {.start = experiment.calls.back().cases.at(0)}, experiment};
      const fs::path file = folder.path() / (std::to_string(at) + ".json");
      std::ofstream(file) << to_record(finding, file);
    }
    const std::string text =
        run_harness(program_,
                    {"replay", folder.path(), "--solver=" + solver_, "--json", "--jobs=1",
                     fmt::format("--time-limit={:f}", limits_.seconds),
                     fmt::format("--memory-limit={}K", limits_.memory >> 10)},
                    "", {}, deadline)
            .out.end;
    try {
      return read_report(nlohmann::json::parse(text).at("results").at(0), experiments.size());
    } catch (const nlohmann::json::exception&) {
      return {};  // A record that the build cannot run is no pass.
    }
  }

  static Failures read_report(const nlohmann::json& result, size_t records) {
    Failures all{result.at("complete") ? records : 0};
    for (const nlohmann::json& entry : result.at("findings")) {
      const std::optional<Kind> kind = parse_kind(entry.at("kind").get<std::string>());
      if (!kind || entry.at("file").is_null()) continue;
      const nlohmann::json& signature = entry.at("signature");
      all.found.push_back(
          {std::stoul(fs::path(entry.at("file").get<std::string>()).stem()),
           {*kind, entry.at("actual"), "", parse_case(entry.at("board").get<std::string>()),
            signature.is_null() ? "" : signature.get<std::string>()}});
    }
    std::sort(all.found.begin(), all.found.end(),
              [](const CallFailure& a, const CallFailure& b) { return a.call < b.call; });
    return all;
  }

  fs::path program_;
  std::string solver_;
  WorkerLimits limits_;
  bool takes_positions_;
  size_t replays_ = 0;
};

}  // namespace

std::unique_ptr<Subject> solver_in_harness(const fs::path& program,
                                           const std::optional<std::string>& solver,
                                           WorkerLimits limits) {
  if (solver) return std::make_unique<OldHarness>(program, *solver, limits);
  // A harness lists its owner's solvers first.
  const std::string listed =
      run_harness(program, {"solvers"}, "", {kSecondsToListSolvers}, {}).out.end;
  return std::make_unique<OldHarness>(program, listed.substr(0, listed.find('\n')), limits);
}

}  // namespace sharkcheck
