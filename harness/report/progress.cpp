#include "harness/report/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kSecondsBetweenFrames = 0.1;
constexpr double kFirstLine = 2;
constexpr double kMostSecondsBetweenLines = 30;
constexpr double kSecondsBetweenActivities = 4;
constexpr size_t kBarWidth = 12;
constexpr std::string_view kEraseLine = "\r\x1b[K";

std::string as_clock(double seconds) {
  const long whole = std::lround(seconds);
  if (whole >= 3600)
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace

std::string ProgressDisplay::update(const Progress& progress) {
  const double pause = columns_ > 0 ? kSecondsBetweenFrames
                                    : std::clamp(last_shown_, kFirstLine, kMostSecondsBetweenLines);
  if (progress.seconds < last_shown_ + pause) return "";
  last_shown_ = progress.seconds;

  const Message time = progress.seconds_left
                           ? say("{time} left", {{"time", as_clock(*progress.seconds_left)}})
                           : as_clock(progress.seconds);
  const auto rate = static_cast<uint64_t>(static_cast<double>(progress.cases) / progress.seconds);
  const std::string figures =
      say_counted("{time}, {rate} cases/s, {covered}/{all} situations, {count} finding",
                  "{time}, {rate} cases/s, {covered}/{all} situations, {count} findings",
                  progress.findings,
                  {{"time", time},
                   {"rate", with_commas(rate)},
                   {"covered", progress.situations},
                   {"all", situations().size()}})
          .local();
  if (columns_ == 0 && progress.stage.empty()) return figures + "\n";
  if (columns_ == 0) return fmt::format("[{}] {}\n", printable_line(progress.stage), figures);

  std::string line = figures;
  if (progress.seconds_left) {
    const double done = progress.seconds / (progress.seconds + *progress.seconds_left);
    line = fmt::format("[{:.<{}}] {}", std::string(static_cast<size_t>(done * kBarWidth), '#'),
                       kBarWidth, figures);
  }
  on_screen_ = true;
  return std::string(kEraseLine) + cut_to(line, columns_ - 1);
}

std::string ProgressDisplay::update(std::string_view activity) {
  if (columns_ > 0) {
    on_screen_ = true;
    return std::string(kEraseLine) + cut_to(printable_line(activity), columns_ - 1);
  }
  if (!since_activity_) since_activity_.emplace();
  if (since_activity_->seconds() < kSecondsBetweenActivities) return "";
  since_activity_.emplace();
  return printable_line(activity) + "\n";
}

std::string ProgressDisplay::clear() {
  return std::exchange(on_screen_, false) ? std::string(kEraseLine) : "";
}

}  // namespace sharkcheck
