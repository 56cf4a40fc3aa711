#pragma once

#include <set>
#include <string>

#include "harness/core/explain/narration.h"
#include "harness/programs/locate/align/swims.h"
#include "harness/programs/locate/slice/slice.h"

namespace sharkcheck::locating {

/// With fewer fish, a position may be matched by chance.
inline constexpr int kTellingFish = 4;

/// The turn `index` of the swim after the bite `node`, and the steps that play it.
struct PlayedTurn {
  int node = 0;
  int index = 0;
  Span span;
};

/// A run, aligned with the game tree: which part of the game each stretch of it plays. A swim
/// belongs to the node whose position the objects that it works on hold. The alignment ends at the
/// first turn that leaves a fish on a wrong cell or facing a wrong way.
class Timeline {
 public:
  Timeline(const Trace& run, const Code& lines, const GameTree& game, const Views& fish,
           const std::vector<Rounds>& swims);

  const Trace& trace;
  const Code& code;
  const GameTree& tree;
  const Views& views;
  const Slicer slicer;

  /// The right turns, in order of time.
  const std::vector<PlayedTurn>& turns() const { return turns_; }
  /// The first wrong one. Its node is -1 if the swim starts from no position of the game.
  const std::optional<PlayedTurn>& wrong_turn() const { return wrong_turn_; }
  /// The swim that it is in.
  const Rounds& last_swim() const { return last_swim_; }
  const PlayedTurn* turn_at(Time time) const;
  const explain::FishTurn& rules_of(int node, int turn) const { return rules_[node][turn]; }
  const explain::FishTurn& rules_of(const PlayedTurn& turn) const {
    return rules_of(turn.node, turn.index);
  }
  /// When the swim of `node` was first played to its end.
  std::optional<Time> end_of(int node) const { return ends_[node]; }
  /// Whether the swim before that of `node` was.
  bool is_reached(int node) const { return node == 0 || ends_[tree[node].parent]; }
  /// How many turns were played rightly, each counted once, and how many the game has.
  int turns_played() const;
  int turns_due() const;

  /// Whether the bite `node` is on the route to `end`.
  bool leads_to(int node, int end) const { return node <= end && end < node + tree[node].size; }
  bool is_test(Time time) const { return code[trace.line(time)].is_test(); }
  bool runs_in_swims(int line) const { return swim_lines_.contains(line); }
  /// The innermost frame at `time` of a function under which several swims are played.
  int searcher_at(Time time) const;
  /// The step of that frame which is running, or waiting for a call, at `time`.
  Time call_at(Time time) const { return trace.step_in(searcher_at(time), time); }
  /// The frame that tries the bites after the swim of `node`, which was played to its end.
  int chooser_of(int node) const;
  /// The steps in which it does, without the swims and searches that follow from them.
  std::vector<Time> choice_of(int node) const;

  /// The views that are there before `span` and that its steps name, the one named last first.
  std::vector<const View*> views_used(Span span) const;
  /// The entries that the step reads from tables of the eight directions. Such a table is known by
  /// its length, and by being filled before the game begins.
  std::vector<const Trace::Write*> table_reads(Time time) const;
  /// Whether the step reads that entry.
  bool reads(Time time, const View& view, int entry) const;
  /// Whether it assigns to the entry, even if that changes nothing.
  bool stores(Time time, const View& view, int entry) const;
  /// The steps of `span` in which a change that `counts` is made, the last first.
  Steps changes_in(Span span, const std::function<bool(const Views::Change&)>& counts) const;

 private:
  /// The turns of `node` that the swim plays rightly, and then the wrong one, if there is one.
  std::pair<std::vector<PlayedTurn>, std::optional<PlayedTurn>> play(
      const Rounds& swim, int node, const std::vector<const View*>& used) const;
  void align(const Rounds& swim);

  std::vector<std::vector<explain::FishTurn>> rules_;
  std::vector<PlayedTurn> turns_;
  std::optional<PlayedTurn> wrong_turn_;
  std::vector<std::optional<Time>> ends_;
  Time swims_begin_ = 0;
  Rounds last_swim_;
  std::set<int> swim_lines_;
  std::set<std::string> searchers_;
};

}  // namespace sharkcheck::locating
