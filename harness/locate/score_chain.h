#pragma once

#include "harness/locate/inquiry.h"

namespace sharkcheck::follow {

/// The printed number, followed back through the variables that carried it.
class ScoreChain {
 public:
  explicit ScoreChain(Inquiry& inquiry);

 protected:
  /// Whether the line adds, other than within an index or to count a loop.
  bool adds(Time time) const;
  /// Whether the line keeps the best score, or tests whether to.
  bool is_record(int line) const;

  Inquiry& in_;
  int right_;
  Time printed_ = 0;
  /// The printed number first, and then each that it was made from.
  std::vector<Operand> chain_;
  /// The names along the chain, and those that are offered as the best score.
  std::set<std::string> names_;
  std::set<std::string> offers_;

 private:
  /// The numbers that a line reads. A small record, such as an entry of a queue, stands for those
  /// in it that are `result`.
  std::vector<Operand> numbers_read(Time time, int64_t result) const;
  bool is_of_fish(const Operand& operand) const;
  bool is_score(const Operand& operand) const;
  /// What a line made `result` of: the same number, or the sum so far, or the largest.
  std::optional<Operand> source(Time time, int64_t result) const;
  void extend(std::optional<Operand> next);
  void trace_back();
};

}  // namespace sharkcheck::follow
