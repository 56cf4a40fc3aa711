#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/core/subject/subject.h"
#include "properties/search/situations.h"
#include "support/message.h"

namespace sharkcheck {

/// A subject's answers to boards, gathered for a diagnosis.
class Evidence {
 public:
  enum class Origin {
    kUniform,    ///< Drawn fairly, so it tells how often the subject fails.
    kDirected,   ///< Chosen without regard to this subject.
    kLookalike,  ///< Derived from a board that it fails, so it proves little about situations.
  };

  struct Item {
    Board board;
    Origin origin;
    int expected;
    std::optional<int64_t> actual;
    SituationSet situations;

    bool failed() const { return actual != expected; }
  };

  explicit Evidence(Subject& subject) : subject_(subject) {}

  /// Asks about those of `boards` that are new, in order, until the deadline.
  void gather(const std::vector<Board>& boards, Origin origin, Deadline deadline);

  /// Takes an answer that the subject has already given.
  void add(const Board& board, Origin origin, std::optional<int64_t> answer);

  const Subject& subject() const { return subject_; }
  const std::vector<Item>& items() const { return items_; }
  bool has(const Board& board) const;
  size_t failures() const;

 private:
  Subject& subject_;
  std::vector<Item> items_;
  std::set<std::string> asked_;
};

/// What the evidence shows with no theory: which way the answers are off, how often, and the
/// situation that sets failures apart, if one clearly does.
Message describe_evidence(const Evidence& evidence);

}  // namespace sharkcheck
