#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/locate/locate.h"
#include "harness/locate/probes.h"

namespace sharkcheck::follow {

/// Suspiciousness: how strongly the evidence points at a line. A line below kPossible is only worth
/// editing.
inline constexpr double kCertain = 1;
inline constexpr double kLikely = 0.8;
inline constexpr double kPlausible = 0.6;
inline constexpr double kPossible = 0.4;
inline constexpr double kRemote = 0.2;
/// Puts one of two like charges first.
inline constexpr double kNudge = 0.02;

struct Charge {
  int line;
  double suspiciousness;
};

/// The turn `turn` of the swim of `node` seems to be played, wrongly, in [`from`, `until`].
struct SuspectedTurn {
  int node;
  int turn;
  Time from;
  Time until;
};

/// Just before `time`, an entry seems not to be as the swim of `node` left it. A `node` of -1 is
/// the input. The lines in [`from`, `until`] go on from that state.
struct SuspectedStart {
  int node;
  NamedView view;
  int entry;
  Time from;
  Time time;
  Time until;
};

/// What is known of one run, and what has been concluded from it so far.
struct Inquiry {
  const Trace& trace;
  const Listing& listing;
  const GameTree& tree;
  const Views& views;
  const Progress& progress;
  const Probes& probes;
  /// What the program printed.
  std::optional<int64_t> answer;

  Lapse lapse = Lapse::kNone;
  std::vector<Charge> charges;

  // Where the divergence seems to be. describe_divergence() holds these against the trace.
  std::optional<SuspectedStart> suspected_start;
  std::optional<SuspectedTurn> suspected_turn;
  /// The view that the suspected turn leaves wrong.
  std::optional<NamedView> suspected_store;
  std::optional<int> missed_bite;
  /// A variable gets the best score, or else the one that is printed.
  const Trace::Write* suspected_score = nullptr;

  /// A line keeps its heaviest charge. Among equals, the earlier charge leads.
  void charge(int line, double suspiciousness);
  void charge_at(Time time, double suspiciousness) {
    charge(trace.line(listing.author(time)), suspiciousness);
  }
  /// Charges the lines that gave the line at `time` its numbers, later than `since`, and more
  /// lightly the lines behind those.
  void charge_origins(Time time, Time since, double suspiciousness, int depth = 2);
  /// Charges a test, and the line that decides within a function that it calls.
  void charge_test(Time time, double suspiciousness);
  /// Charges the test that led to a jump, and the jump.
  void charge_exit(Time test, double of_test, double of_jump);

  /// Follows a number back through the arguments, results and variables that only handed it on.
  /// With `keeps_name`, only as far as it has the same name.
  Operand source_of(Operand operand, bool keeps_name = false) const;
  /// The steps of `frame` in (`after`, `until`] that have code, without resumptions.
  std::vector<Time> steps_of(int frame, Time after, Time until) const;
  /// The tests in the functions that the step calls, if those only look.
  std::vector<Time> tests_within(Time time) const;
  /// The frame that wants the cell: the caller, of a function that only works it out.
  int looker(const Probe& probe) const;
  /// Whether the step is part of a swim that was played rightly that far.
  bool is_turn(Time time) const;
  /// Whether the line ran within the first swim.
  bool runs_in_turns(int line) const;
  /// The tests on the cell that `probe` gave, up to `until`.
  std::vector<Time> tests_of(const Probe& probe, Time until) const;
  /// Whether the line compares with the grid's edges, or calls a function that does.
  bool tests_bounds(Time time) const;
  /// The step of `frame` that is running, or waiting for a call, at `time`.
  Time step_in(int frame, Time time) const;
  /// The innermost frame that is active at both times.
  int common_frame(Time one, Time other) const;
  /// The heads of the loops around the step, innermost first, as far as its own frame goes.
  std::vector<int> loops_around(Time time) const;
  /// When the swim whose first move is at `move` first looked ahead of a fish.
  Time swim_start(Time move) const;
};

bool is_on_grid(Point point);

// Each of these notes where the divergence seems to be, and charges lines.

/// A fish's turn, or whatever spoiled the state that the turn began with.
void blame_departure(Inquiry& inquiry, Departure departure);
/// A bite that the rules do not allow, after the swim of `node`. Its own swim starts at `time`.
void blame_illegal_bite(Inquiry& inquiry, int node, Time time);
/// A look by the shark, after the swim of `node`, that is not along its line.
void blame_aim(Inquiry& in, int node, const Probe& aim);
/// Whether the state in which the program died was spoilt before, in which case that is blamed.
bool blame_fatal_state(Inquiry& inquiry);
/// The bite `node`, which the program never plays.
void blame_missed_bite(Inquiry& inquiry, int node);
/// A wrong answer from right play.
void blame_score(Inquiry& inquiry);

/// Charges a line that bites in the original once the copy for the branch has been taken.
void blame_bite_on_original(Inquiry& in);
/// Charges the entries of the direction tables that are wrong. Returns whether there are any.
bool blame_typos(Inquiry& inquiry);

}  // namespace sharkcheck::follow
