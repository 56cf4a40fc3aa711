#pragma once

#include <span>
#include <vector>

#include "harness/programs/running/reply.h"

namespace sharkcheck {

/// A score sheet holds one program's answers to a list of boards, in order. A board without an
/// answer is slow to run, so the sheet ends early by a rule that counts such boards.
class ScoreSheet {
 public:
  /// Boards on which it passed the limit of time, memory or output.
  static constexpr int kMostBreaches = 3;
  static constexpr int kMostUnansweredInRow = 30;

  /// Enters the replies to the boards from index `first` on, in place of any that were there.
  /// Says how many it took before the sheet ended.
  size_t enter(size_t first, std::span<const Reply> replies) {
    lines_.resize(first);
    for (const Reply& reply : replies) {
      if (ends_after(lines_.size())) break;
      const SheetLine last = lines_.empty() ? SheetLine{} : lines_.back();
      const bool is_breach = reply.fault == Kind::kTimeout || reply.fault == Kind::kMemory ||
                             reply.fault == Kind::kFlood;
      lines_.push_back({reply.fault ? std::nullopt : reply.answer,
                        last.breaches + (is_breach ? 1 : 0),
                        reply.fault ? last.unanswered_in_row + 1 : 0});
    }
    return lines_.size() - first;
  }

  bool ends_after(size_t boards) const {
    return boards > 0 && (lines_.at(boards - 1).breaches == kMostBreaches ||
                          lines_.at(boards - 1).unanswered_in_row == kMostUnansweredInRow);
  }
  std::optional<int64_t> answer_to(size_t index) const { return lines_.at(index).answer; }

 private:
  struct SheetLine {
    std::optional<int64_t> answer;
    int breaches = 0;  ///< So far.
    int unanswered_in_row = 0;
  };

  std::vector<SheetLine> lines_;
};

}  // namespace sharkcheck
