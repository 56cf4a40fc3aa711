#include "harness/programs/check/program_job.h"

#include "harness/programs/building/languages/toolchain.h"
#include "properties/search/situations.h"
#include "properties/search/summary.h"

namespace sharkcheck {
namespace {

constexpr double kSecondsInBatch = 0.03;
constexpr size_t kLargestBatch = 8192;
/// Situations take longer to find than a fast program takes to answer, so they get this share of
/// the time. The count of those covered is then a lower bound.
constexpr double kShareForSituations = 0.02;
/// Most faults show within these directed boards, so nothing else gets a turn before them.
constexpr uint64_t kOpeningBoards = 4096;
constexpr double kLongestOpening = 1;
/// Live boards are small, so in this share of the time they give many more unrelated games.
constexpr double kShareForLive = 0.15;
/// With less time left, the copy that steers would hardly be built by the end.
constexpr double kSecondsToStartSteering = 3;
/// Beside the built-in corpus. Those that once failed are the nearest to what was changed.
constexpr size_t kUsersBoardsToSteerFrom = 64;
constexpr double kSuspiciousSeconds = 0.9;

}  // namespace

bool ProgramJob::varies() const {
  return plan.varied &&
         (directed_boards >= kOpeningBoards || seconds_on[kDirected] >= kLongestOpening);
}

void ProgramJob::run_piece() {
  const Stopwatch whole;
  replies.clear();
  failures.clear();
  situations.clear();
  if (boards.empty()) generate();
  const Stopwatch running;
  if (!boards.empty()) run_boards();
  judge_replies();
  seconds_on[supply] += whole.seconds();
  if (replies.empty() || (supply != kBuiltIn && supply != kDirected)) return;
  const double fitting = static_cast<double>(replies.size()) * kSecondsInBatch / running.seconds();
  batch = static_cast<size_t>(std::clamp<double>(fitting, 1, std::min(2 * batch, kLargestBatch)));
}

void ProgramJob::generate() {
  const double spent = clock.seconds() - seconds_on[kRepeated];
  if (varies() && seconds_on[kCopy] < share_for_copy * spent && steer()) return;
  const bool is_live = varies() && seconds_on[kLive] < kShareForLive * (spent - seconds_on[kCopy]);
  supply = is_live ? kLive : kDirected;
  boards.resize(batch);
  boards.resize(
      (is_live ? live : directed)->fill(boards, plan.directed_end.at_most(kSecondsInBatch)));
  if (!is_live) directed_boards += boards.size();
}

bool ProgramJob::steer() try {
  if (!steering && !steering_build.valid()) {
    if (plan.directed_end.seconds_left() < kSecondsToStartSteering) return false;
    steering_build = std::async(std::launch::async, [this] {
      const BuiltProgram& built = subject.built();
      return std::make_unique<Steering>(built.source.text, built.options.build, built.options.run,
                                        copy_seed, copy);
    });
  }
  if (!steering) {
    if (steering_build.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    steering = steering_build.get();
    const size_t starts = std::min(plan.stored.size(), plan.first_fresh + kUsersBoardsToSteerFrom);
    if (copy == CopyKind::kProbed) steering->start_from(std::span(plan.stored).first(starts));
  }
  supply = kCopy;
  const uint64_t before = steering->boards();
  boards = steering->advance(plan.directed_end);
  copy_boards = steering->boards() - before;
  return true;
} catch (const BuildError& error) {
  copy_error = in_brief(error);
  share_for_copy = 0;
  steering.reset();
  return false;
}

void ProgramJob::run_boards() {
  // A board that has begun may use its whole time limit, or a hang could pass unseen.
  const Stopwatch running;
  if (supply != kUsers) {
    replies = subject.runner().run(boards, plan.end);
  } else if (auto reply = subject.runner().run_fresh(boards[0], plan.end)) {
    replies = {std::move(*reply)};
  }
  const double seconds = running.seconds();
  std::vector<Summary> begun(std::min(boards.size(), replies.size() + 1));
  summarize(std::span(boards).first(begun.size()), begun);
  double added = 0;
  for (const Summary& summary : begun) added += summary.tree_size;
  const bool was_slow =
      bites > 0 && seconds > kSuspiciousSeconds + 3 * added * running_seconds / bites;
  if (was_slow && replies.size() < boards.size() && plan.end.passed()) stall_seconds = seconds;
  running_seconds += seconds;
  bites += added;
}

void ProgramJob::judge_replies() {
  for (size_t at = 0; at < replies.size(); ++at) {
    std::optional<Failure> failure = judge_reply(replies[at], boards[at]);
    if (failure &&
        (!plan.only_accidents || failure->is_accident() || failure->kind == Kind::kFlood))
      failures.emplace_back(at, std::move(*failure));
  }
  const bool is_stored = has_stored_boards();
  for (const Board& board : std::span(boards).first(replies.size())) {
    if (!is_stored && situation_seconds > kShareForSituations * clock.seconds()) break;
    const Stopwatch surveying;
    situations.push_back(situations_in(survey(board)));
    if (!is_stored) situation_seconds += surveying.seconds();
  }
}

}  // namespace sharkcheck
