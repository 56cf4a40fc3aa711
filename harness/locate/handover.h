#pragma once

#include "harness/locate/inquiry.h"

namespace sharkcheck::follow {

/// Each of the shark's choices must start from what the swim before left, less the fish that it
/// eats. This follows the entries that do not back through the copies that carried them.
class Handover {
 public:
  /// Of the views that are used in [`from`, `until`], as they are just before `time`, after the
  /// swim of `parent`. With a `parent` of -1, the first swim must start from the input.
  Handover(Inquiry& inquiry, int parent, Time from, Time time, Time until);

  /// The fish that a new bite has taken out, or 0. `likely` is taken if it is one of several.
  int prey(int likely) const;
  /// Blames what is wrong about any fish but `prey`. Returns whether there is any such thing.
  bool blame(int prey);

 private:
  struct Copy {
    Time time;
    NamedView from;
    NamedView into;
  };
  struct Cause {
    enum class Kind { kTurn, kWrite, kBadCopy, kOutdated };

    int fish;
    int entry;
    /// Where the wrong value shows, and where it began.
    NamedView shown;
    NamedView first;
    Kind kind;
    Time time;
    /// The latest first.
    std::vector<Copy> copies;
  };

  Cause cause_of(const NamedView& wrong, int fish, int entry) const;
  bool blame_overwritten(const Cause& cause);
  bool blame_global_backup(const Cause& cause);
  bool blame_late_backup(const Cause& cause);
  void blame_bad_copy(const Cause& cause);
  void blame_outdated(const Cause& cause);
  void blame_write(const Cause& cause);

  Inquiry& in_;
  int parent_;
  const Grid& grid_;
  Time from_;
  Time time_;
  Time until_;
  Time fork_;
  /// The last turn that another branch played since the fork.
  std::optional<Time> other_branch_;
  std::vector<NamedView> used_;
  std::vector<Cause> causes_;
};

/// What one branch of the search changed, and the next one still sees.
struct Leftover {
  Time fork;
  Time change;
  Time seen;
  /// What was changed.
  int object;
  /// Nothing if it is not about a fish.
  const View* view = nullptr;
  int entry = 0;
};

/// Blames the copy that shares it, or the lines that should have put it back.
void blame_unrestored(Inquiry& inquiry, const Leftover& leftover);

}  // namespace sharkcheck::follow
