#pragma once

#include "oracle/outcome.h"
#include "sharkcheck/agreement.h"

namespace sharkcheck::detail {

/// What the latest forked copy of a test to die had to say: the assertion that failed in it, or its
/// stack at a deadly signal. It lies in memory that the test shares with its copies.
class LastWords {
 public:
  LastWords();

  /// Call it in the copy. The first assertion that fails there then ends it.
  void listen(void (*divert_failures)(OnFailure)) const;

  /// The assertion's own message, if that is how `failure` came about.
  std::optional<std::string> assertion(const Failure& failure) const;
  /// The solver's frames, to append to the detail of `failure`. Empty unless that was a signal.
  std::string stack(const Failure& failure) const;

  struct Record;

 private:
  std::shared_ptr<Record> record_;
};

}  // namespace sharkcheck::detail
