#include "harness/programs/locate/align/swims.h"

#include <algorithm>

#include "harness/core/explain/narration.h"

namespace sharkcheck::locating {
namespace {

bool is_in_loop(int line, int loop, const Code& code) {
  return loop <= line && line <= (code[loop].is_loop ? code[loop].governs_until : loop);
}

/// Whether `round` leaves half of the fish on their cells in `grid`, as no whole swim does.
bool moves_few(const Views& views, Span round, const Grid& grid) {
  return std::ranges::all_of(
      views.changes(round.from - 1, round.until), [&](const Views::Change& change) {
        const bool is_whole = std::ranges::count(*change.entries, kUnknown) < kSide;
        return !change.is_move() || !is_whole ||
               change.view->layout->fish_shown(*change.entries, grid) >= grid.fish_count() / 2;
      });
}

ptrdiff_t moving_rounds(const Rounds& rounds, const Views& views) {
  return std::ranges::count_if(rounds, [&](Span round) {
    return std::ranges::any_of(views.changes(round.from - 1, round.until), &Views::Change::is_move);
  });
}

/// Whether a run of a loop can be one fish's: a round for each direction, and one to end it.
bool is_one_turn(const Rounds& run, const Views& views) {
  return std::ssize(run) <= kDirections + 1 && moving_rounds(run, views) <= 1;
}

/// Whether no bite lies between the two. A table that is made afresh to look a fish up is none.
bool goes_on(const Rounds& swim, const Rounds& run, const Views& views) {
  const Time end = swim.back().until;
  const Time start = run.front().from;
  const auto between = views.changes(end, start - 1);
  const auto is_new = [&](const Views::Change& change) {
    return change.view->readings[0].time > end;
  };
  const auto is_made_between = [&](const Views::Change& change) {
    return std::ranges::count(between, change.view, &Views::Change::view) > 0;
  };
  return std::ranges::all_of(between, is_new) &&
         std::ranges::none_of(views.changes(start - 1, run.back().until), is_made_between);
}

/// Whether the view showed `grid` a few stores before, or is made whole by this change. A copy that
/// is being filled may pass through any state.
bool comes_from(const Views::Change& change, const Grid& grid) {
  constexpr int kStoresOfMove = 4;
  const View& view = *change.view;
  if (view.shows(grid, change.time)) return false;
  const auto own = std::ranges::lower_bound(view.readings, change.time, {}, &View::Reading::time);
  if (own == view.readings.begin()) return grid.fish_count() == kFishCount - 1;
  return std::any_of(
      own - std::min<ptrdiff_t>(own - view.readings.begin(), kStoresOfMove), own,
      [&](const View::Reading& earlier) { return view.layout->shows(earlier.entries, grid); });
}

/// Of the loops around the first move from `grid`, that in which most rounds move a few fish.
int loop_around(const Views::Change& move, const Grid& grid, const Trace& trace, const Code& code,
                const Views& views) {
  std::pair<ptrdiff_t, int> best;
  for (int frame = trace.step(move.time).frame; frame >= 0; frame = trace.frame(frame).caller) {
    const Time step = trace.step_in(frame, move.time);
    for (int loop = trace.line(step); loop > 0; --loop) {
      if (!is_in_loop(trace.line(step), loop, code)) continue;
      const Rounds rounds = rounds_of(loop, step, trace, code);
      const Span own = *std::ranges::lower_bound(rounds, move.time, {}, &Span::until);
      if (!moves_few(views, {move.time, own.until}, grid)) return best.second;
      const ptrdiff_t moves = moving_rounds(rounds, views);
      if (moves > best.first || (moves == best.first && code[loop].is_loop)) best = {moves, loop};
    }
  }
  return best.second;
}

}  // namespace

Rounds rounds_of(int loop, Time time, const Trace& trace, const Code& code) {
  while (time > trace.frame_at(time).start + 1 &&
         is_in_loop(trace.line(trace.previous(time)), loop, code))
    time = trace.previous(time);
  Rounds rounds = {{time}};
  int first_line = 0;
  while (const std::optional<Time> next = trace.next(time)) {
    const int before = trace.line(time);
    const int line = trace.line(*next);
    const int after = trace.line(trace.next(*next).value_or(0));
    rounds.back().until = *next - 1;
    // A compiler may put a part of another line's work in the middle of a round.
    const bool is_aside = line <= loop && loop < before && before <= after &&
                          is_in_loop(after, loop, code) && (line < loop || before < after);
    if (!is_aside && !is_in_loop(line, loop, code)) return rounds;
    // The head of an endless loop, or of Java's for-each, may have no step of its own.
    const bool leaves_inner =
        before > code[line].governs_until ||
        std::ranges::count(code[before].parts, syntax::Kind::kBreak, &syntax::Node::kind) > 0;
    const bool goes_back = line < before && (code[line].is_loop ? line == first_line && leaves_inner
                                                                : code[line].loop == loop);
    if (first_line == 0 && line != loop) first_line = line;
    if (!is_aside && (line == loop || goes_back)) rounds.push_back({*next});
    time = *next;
  }
  rounds.back().until = trace.frame_at(time).end;
  return rounds;
}

std::set<int> find_swim_loops(const Trace& trace, const Code& code, const Views& views,
                              const GameTree& tree) {
  std::set<int> loops;
  const auto changes = views.changes(-1, trace.last());
  for (const GameTree::Node& node : tree.nodes()) {
    if (node.route.size() > 2) continue;
    const explain::FishTurn turn = explain::turns_of(node)[0];
    const auto move = std::ranges::find_if(changes, [&](const Views::Change& change) {
      return views.places(change, turn.after.grid) && comes_from(change, turn.before.grid);
    });
    if (move != changes.end())
      loops.insert(loop_around(*move, turn.before.grid, trace, code, views));
  }
  loops.erase(0);
  return loops;
}

int find_first_loop(const Trace& trace, const Code& code, const Views& views,
                    const GameTree& tree) {
  const Grid& grid = tree[0].position.grid;
  for (const Views::Change& change : views.changes(-1, trace.last())) {
    if (change.is_move() && change.view->shows(grid, change.time - 1) &&
        !change.view->shows(grid, change.time))
      return loop_around(change, grid, trace, code, views);
  }
  return 0;
}

std::vector<Rounds> find_swims(const std::set<int>& loops, const Trace& trace, const Code& code,
                               const Views& views) {
  std::vector<Rounds> runs;
  for (Time time = 1; time <= trace.last(); ++time) {
    const auto loop = std::ranges::find_if(
        loops, [&](int first) { return is_in_loop(trace.line(time), first, code); });
    if (loop == loops.end() || trace.frame_at(time).start == time) continue;
    time = runs.emplace_back(rounds_of(*loop, time, trace, code)).back().until;
  }
  if (!std::ranges::all_of(runs, [&](const Rounds& run) { return is_one_turn(run, views); }))
    return runs;
  std::vector<Rounds> swims;
  for (const Rounds& run : runs) {
    if (!swims.empty() && goes_on(swims.back(), run, views)) {
      swims.back().back().until = run.front().from - 1;
      std::ranges::copy(run, std::back_inserter(swims.back()));
    } else {
      swims.push_back(run);
    }
  }
  return swims;
}

}  // namespace sharkcheck::locating
