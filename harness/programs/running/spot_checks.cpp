#include "harness/programs/running/spot_checks.h"

namespace sharkcheck {
namespace {

constexpr double kShareOfTime = 0.05;
constexpr int kFewestCalibrations = 3;
constexpr int kMostCalibrations = 16;
constexpr double kCalibrationSeconds = 0.05;

size_t bucket_of(const Reply& reply) {
  return std::clamp<int64_t>(reply.answer.value_or(0), 0, kFullScore);
}

}  // namespace

void SpotChecks::add_check(double seconds) {
  fresh_seconds_ += seconds;
  ++made_;
}

bool SpotChecks::is_calibrating() const {
  return made_ < kFewestCalibrations ||
         (made_ < kMostCalibrations && fresh_seconds_ < kCalibrationSeconds);
}

bool SpotChecks::is_due() const {
  return is_calibrating() || fresh_seconds_ < kShareOfTime * warm_seconds_;
}

size_t SpotChecks::choose(std::span<const Reply> replies) {
  enum Turn { kHighest, kAny, kLowest, kTurns };
  const int turn = made_ % kTurns;
  std::optional<size_t> best;
  for (size_t at = 0; turn != kAny && at < replies.size(); ++at) {
    const size_t answer = bucket_of(replies[at]);
    if (checked_answers_[answer]) continue;
    if (!best || (answer > bucket_of(replies[*best])) == (turn == kHighest)) best = at;
  }
  const size_t chosen = best.value_or(random_.below(replies.size()));
  checked_answers_.set(bucket_of(replies[chosen]));
  return chosen;
}

}  // namespace sharkcheck
