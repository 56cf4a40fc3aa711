#include "harness/subjects/program_subject.h"

#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Boards after the first failure of a batch are run for nothing, so batches start small.
constexpr size_t kFirstBatch = 4;
constexpr size_t kLargestBatch = 64;
/// While a hang is being shrunk, this share of the time limit counts as one.
constexpr double kImpatience = 0.05;

}  // namespace

BuiltProgram BuiltProgram::build(const ProgramSource& source, const ProgramOptions& options) {
  return {source, options,
          source.is_command ? Program::from_command(source.text)
                            : Program::build(source.text, options.build)};
}

std::string subject_name(const ProgramSource& source, bool sanitized) {
  return source.text + (sanitized ? " (sanitized)" : "");
}

std::optional<Failure> judge_reply(const Reply& reply, int expected) {
  const auto fail = [&](Verdict verdict, const char* kind) {
    return Failure{verdict, kind, reply.output, reply.detail};
  };
  switch (reply.ending) {
    case Ending::kAnswered:
      if (reply.answer == expected) return std::nullopt;
      return Failure{Verdict::kWrongAnswer, "score", std::to_string(*reply.answer), reply.detail};
    case Ending::kNoAnswer:
      return fail(Verdict::kWrongAnswer, "no-answer");
    case Ending::kExtraOutput:
      return fail(Verdict::kExtraOutput, reply.answer ? "extra-output" : "flood");
    case Ending::kCrashed:
      return fail(Verdict::kCrash, "crash");
    case Ending::kSanitizer:
      return fail(Verdict::kCrash, "sanitizer");
    case Ending::kTimedOut:
      return fail(Verdict::kTimeout, "timeout");
    case Ending::kOutOfMemory:
      return fail(Verdict::kMemory, "memory");
  }
  return std::nullopt;
}

std::string ProgramSubject::name() const {
  return subject_name(built_.source, built_.options.build.sanitize);
}

std::string ProgramSubject::replay_arguments() const {
  const std::string& text = built_.source.text;
  return (built_.source.is_command ? "--command" : "--program") +
         std::string(text.starts_with('-') ? "=" : " ") + shell_quote(text) +
         (built_.options.build.sanitize ? " --sanitize" : "") + built_.options.arguments;
}

std::optional<Failure> ProgramSubject::failure_in(const Reply& reply, int expected) const {
  const bool is_about_output = reply.ending == Ending::kAnswered ||
                               reply.ending == Ending::kNoAnswer ||
                               (reply.ending == Ending::kExtraOutput && reply.answer);
  // The plain build answers for what the program prints.
  if (built_.options.build.sanitize && is_about_output) return std::nullopt;
  return judge_reply(reply, expected);
}

double ProgramSubject::seconds_to_shrink() const { return runner_.mode() == "fresh" ? 3 : 1; }

Scan ProgramSubject::judge(std::span<const Case> cases, Deadline deadline) {
  Scan scan;
  for (; scan.passed < cases.size(); ++scan.passed) {
    const auto* board = std::get_if<Board>(&cases[scan.passed]);
    if (board == nullptr) continue;
    const std::optional<Reply> reply = runner_.run_fresh(*board, deadline);
    if (!reply) break;
    scan.failure = failure_in(*reply, GameTree(*board).answer());
    if (scan.failure) break;
  }
  return scan;
}

Runner& ProgramSubject::runner_for(const std::string& kind) {
  if (kind != "timeout") return runner_;
  if (!impatient_runner_) {
    RunOptions options = built_.options.run;
    options.time_limit = kImpatience * runner_.time_limit();
    options.fresh = true;
    impatient_runner_.emplace(built_.program, options);
  }
  return *impatient_runner_;
}

Scan ProgramSubject::hunt(std::span<const Case> cases, const std::string& kind, Deadline deadline) {
  Runner& runner = runner_for(kind);
  Scan scan;
  std::vector<Board> boards;
  while (scan.passed < cases.size() && !deadline.passed()) {
    const bool one_by_one = runner.mode() == "fresh" || kind != "score";
    const size_t length = one_by_one ? 1 : std::clamp(scan.passed, kFirstBatch, kLargestBatch);
    boards.clear();
    for (const Case& start :
         cases.subspan(scan.passed, std::min(length, cases.size() - scan.passed))) {
      boards.push_back(std::get<Board>(start));
    }
    for (const Reply& reply : runner.run(boards, deadline)) {
      auto failure = failure_in(reply, GameTree(cases[scan.passed]).answer());
      if (failure && failure->kind == kind) return {scan.passed, std::move(failure)};
      ++scan.passed;
    }
  }
  return scan;
}

std::vector<std::optional<int64_t>> ProgramSubject::answers(std::span<const Board> boards,
                                                            Deadline deadline) {
  std::vector<std::optional<int64_t>> answers;
  while (answers.size() < boards.size() && !deadline.passed()) {
    for (const Reply& reply : runner_.run(boards.subspan(answers.size()), deadline)) {
      answers.push_back(reply.ending == Ending::kAnswered ? reply.answer : std::nullopt);
      if (reply.ending == Ending::kTimedOut) return answers;  // More of those would take too long.
    }
  }
  return answers;
}

}  // namespace sharkcheck
