#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "harness/explain/narration.h"
#include "harness/locate/views.h"

namespace sharkcheck::follow {

/// With fewer fish, a position may be matched by chance.
inline constexpr int kTellingFish = 4;

/// How far the program played the swim after one bite.
struct Swim {
  /// By the rules.
  std::vector<explain::FishTurn> turns;
  /// For each turn that the program played rightly, when it had the fish in their new cells.
  std::vector<Time> shown;
  /// Whether it played the swim before this one to its end.
  bool is_reached = false;
  /// When it had played the last turn. Without a living fish, when the swim before had ended.
  std::optional<Time> end;
};

/// Where the program's state first parts from the rules.
struct Departure {
  int node;  ///< The swim that it was playing. With `is_after_swim`, the last one that it finished.
  int turn;  ///< The turns of that swim that it had played rightly.
  Time time;
  /// It moves fish in a swim that belongs to no bite of the rules.
  bool is_after_swim = false;
  /// Whether a fish moves at `time`.
  bool moves = true;
};

/// The run of a program, matched with the states that the rules go through.
class Progress {
 public:
  Progress(const Trace& trace, const Listing& listing, const Views& views, const GameTree& tree);

  const Swim& operator[](int node) const { return swims_[node]; }
  /// When the program had read the board. Nothing if no view tells where the fish are.
  std::optional<Time> start() const { return start_; }
  /// When the swim before `node` had ended.
  Time fork(int node) const;
  const std::optional<Departure>& departure() const { return departure_; }

  /// The last step of the stretch that includes `time`: after it, a loop goes round again.
  Time stretch_end(Time time) const;
  /// The swim that was being played at `time`, from its first move to its last, or -1.
  int swim_at(Time time) const;
  /// The last time in (`after`, `until`) at which a turn of any swim was played.
  std::optional<Time> last_turn_between(Time after, Time until) const;
  /// The first change after `time` that takes a fish from the cell that `grid` has it on.
  std::optional<Time> first_move(const Grid& grid, Time after) const;
  /// Whether the line was seen to move fish in a turn.
  bool is_mover(int line) const { return movers_.contains(line); }

  /// The bites and turns that were played rightly by `time`.
  int steps_by(Time time) const;
  int steps() const;

 private:
  /// With `may_share`, in steps that a swim of as many fish has claimed too.
  bool match_whole(int node, bool may_share);
  void match_part(int node);
  void learn_movers(const Swim& swim);
  std::optional<Time> first_stray_move() const;
  /// In the swims that were played to the end, and in that of `broken_off`.
  std::optional<Departure> first_wrong_direction(int broken_off) const;
  Departure explain_stray_move(Time time) const;

  const Trace& trace_;
  const Listing& listing_;
  const Views& views_;
  const GameTree& tree_;
  std::vector<Swim> swims_;
  std::optional<Time> start_;
  std::set<int> movers_;
  /// If so, a view that a turn makes afresh only serves to look a fish up.
  bool moves_in_place_ = false;
  /// The swims that were played to the end, by their first move.
  std::map<Time, int> owners_;
  std::optional<Departure> departure_;
};

}  // namespace sharkcheck::follow
