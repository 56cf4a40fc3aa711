#include "harness/programs/running/program_subject.h"

#include <fmt/format.h>

#include <cstring>

#include "harness/core/subject/fingerprint.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Boards after the first failure of a batch are run for nothing, so batches start small.
constexpr size_t kFirstBatch = 4;
constexpr size_t kLargestBatch = 64;
/// While a hang is being shrunk, this share of the time limit counts as one.
constexpr double kScreeningShareOfLimit = 0.05;

Identity identity_of(const ProgramSource& source, const ProgramOptions& given) {
  const std::string& text = source.text;
  const Words& options = given.arguments;
  if (source.is_command) {
    // The same words name another program in another folder, and a file of theirs tells which.
    const std::vector<fs::path> named = files_named_in(text);
    const auto own = std::ranges::find_if(named, &fs::path::is_relative);
    // The options may hold a command that builds it from files.
    return {{"--command", text},
            options,
            own == named.end() ? "" : fs::absolute(*own),
            fingerprint_of_command(text + " " + join(options, " "))};
  }
  return {{"--program", text},
          options,
          fs::absolute(text),
          fingerprint_of_file(text, given.build.flags.value_or(""))};
}

/// Goes on past failures, but not past a timeout, since more of those would take too long.
std::vector<Reply> all_replies(Runner& runner, std::span<const Board> boards, Deadline deadline) {
  std::vector<Reply> replies;
  while (replies.size() < boards.size() && !deadline.passed() &&
         (replies.empty() || replies.back().fault != Kind::kTimeout)) {
    std::ranges::move(runner.run(boards.subspan(replies.size()), deadline),
                      std::back_inserter(replies));
  }
  return replies;
}

}  // namespace

BuiltProgram BuiltProgram::build(const ProgramSource& source, const ProgramOptions& options) {
  const Identity identity = identity_of(source, options);
  return {source, options,
          source.is_command ? Recipe::for_command(source.text, source.folder)
                            : Recipe::for_file(source.text, options.build),
          identity};
}

std::string subject_name(const ProgramSource& source, bool sanitized) {
  return source.text + std::string(sanitized ? kSanitizedSuffix : "");
}

Script bytes_of_hash_seed(uint32_t hash_seed) {
  Script bytes(sizeof hash_seed);
  std::memcpy(bytes.data(), &hash_seed, sizeof hash_seed);
  return bytes;
}

uint32_t ProgramSubject::hash_seed_for(const Call& call) {
  uint32_t hash_seed = 0;
  if (call.bytes.size() != sizeof hash_seed || built_.recipe->seed_variable.empty() ||
      std::ranges::count(seeded_calls_, call) > 0)
    return 0;
  seeded_calls_.push_back(call);
  std::memcpy(&hash_seed, call.bytes.data(), sizeof hash_seed);
  return hash_seed;
}

Runner& ProgramSubject::runner_for(bool sanitized, bool short_limit) {
  const std::pair key(sanitized, short_limit);
  if (runners_.contains(key)) return runners_.at(key);
  ProgramOptions options = built_.options;
  options.build.sanitize = sanitized;
  if (short_limit) {
    options.run.time_limit = kScreeningShareOfLimit * runner_for(sanitized).time_limit();
    options.run.fresh = true;
  }
  const bool is_built = sanitized == built_.options.build.sanitize;
  const auto program =
      is_built ? built_.recipe : BuiltProgram::build(built_.source, options).recipe;
  return runners_.try_emplace(key, program, options.run).first->second;
}

Outcome ProgramSubject::run(const Experiment& experiment, Deadline deadline) {
  Runner& runner = runner_for(experiment.sanitized);
  Outcome outcome;
  for (const Call& call : experiment.calls) {
    for (const Case& start : call.cases) {
      if (!is_board(start)) continue;
      const uint32_t hash_seed = hash_seed_for(call);
      const std::optional<Reply> reply =
          runner.run_fresh(std::get<Board>(start), deadline, hash_seed);
      if (reply) outcome.failure = judge_reply(*reply, std::get<Board>(start));
      if (outcome.failure && hash_seed != 0) {
        outcome.failure->detail = joined(
            {say("It ran with {setting}.",
                 {{"setting", fmt::format("{}={}", built_.recipe->seed_variable, hash_seed)}}),
             outcome.failure->detail});
      }
      if (!reply || outcome.failure) return outcome;
    }
    ++outcome.calls_passed;
  }
  outcome.passed = true;
  return outcome;
}

Outcome ProgramSubject::run_quickly(const Experiment& experiment, Deadline deadline) {
  if (experiment.sanitized || built_.options.build.sanitize) return run(experiment, deadline);
  std::vector<Board> boards;
  for (const Call& call : experiment.calls) {
    if (call.cases.size() != 1 || !is_board(call.cases[0])) return run(experiment, deadline);
    boards.push_back(std::get<Board>(call.cases[0]));
  }
  size_t done = 0;
  while (done < boards.size() && !deadline.passed()) {
    const std::vector<Reply> replies = runner().run(std::span(boards).subspan(done), deadline);
    for (size_t at = 0; at < replies.size(); ++at, ++done) {
      std::optional<Failure> failure = judge_reply(replies[at], boards[done]);
      if (!failure) continue;
      // A wrong warm answer counts unless the mode is to blame, and then the board is asked again.
      // The runner has already weighed a warm reply that is no answer.
      if (replies[at].warm && !replies[at].fault && run(Experiment::on(boards[done]), {}).passed &&
          runner().blame_mode(at, replies[at], {}))
        break;
      return {done, false, std::move(failure)};
    }
  }
  return {done, done == boards.size()};
}

Outcome ProgramSubject::screen(const Experiment& candidates, const Failure& wanted,
                               Deadline deadline) {
  Runner& runner = runner_for(candidates.sanitized, wanted.kind == Kind::kTimeout);
  size_t done = 0;
  std::vector<Board> boards;
  while (done < candidates.calls.size() && !deadline.passed()) {
    const bool one_by_one = runner.mode() == "fresh" || wanted.kind != Kind::kScore;
    const size_t length = one_by_one ? 1 : std::clamp(done, kFirstBatch, kLargestBatch);
    boards.clear();
    for (size_t at = done; at < std::min(done + length, candidates.calls.size()); ++at) {
      boards.push_back(std::get<Board>(candidates.calls[at].cases.at(0)));
    }
    const std::vector<Reply> replies = runner.run(boards, deadline);
    for (size_t at = 0; at < replies.size(); ++at, ++done) {
      auto failure = judge_reply(replies[at], boards[at]);
      if (failure && failure->fails_like(wanted)) return {done, false, std::move(failure)};
    }
  }
  return {done, done == candidates.calls.size()};
}

Failures ProgramSubject::failures(const Experiment& experiment, Asking /*asking*/,
                                  Deadline deadline) {
  std::vector<Board> boards;
  std::vector<size_t> call_of;
  for (size_t call = 0; call < experiment.calls.size(); ++call) {
    for (const Case& start : experiment.calls[call].cases) {
      if (!is_board(start)) continue;
      boards.push_back(std::get<Board>(start));
      call_of.push_back(call);
    }
  }
  call_of.push_back(experiment.calls.size());
  Failures all;
  size_t done = 0;
  for (const Reply& reply : all_replies(runner_for(experiment.sanitized), boards, deadline)) {
    if (auto failure = judge_reply(reply, boards[done]))
      all.found.push_back({call_of[done], std::move(*failure)});
    ++done;
  }
  all.calls_run = call_of[done];
  return all;
}

}  // namespace sharkcheck
