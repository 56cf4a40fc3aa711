#include "harness/programs/locate/align/timeline.h"

#include <algorithm>
#include <tuple>

namespace sharkcheck::locating {
namespace {

bool show_directions(const std::vector<const View*>& views, const Grid& grid, Time time) {
  return std::ranges::any_of(views, [&](const View* view) {
    return view->layout->aspect == Aspect::kDirection && view->shows(grid, time);
  });
}

}  // namespace

Timeline::Timeline(const Trace& run, const Code& lines, const GameTree& game, const Views& fish,
                   const std::vector<Rounds>& swims)
    : trace(run), code(lines), tree(game), views(fish), slicer(run, lines), ends_(game.size()) {
  for (const GameTree::Node& node : tree.nodes()) rules_.push_back(explain::turns_of(node));
  swims_begin_ = swims.empty() ? trace.last() : swims[0][0].from;
  std::set<int> frames;
  for (const Rounds& swim : swims) {
    for (Time time = swim[0].from; time <= swim.back().until; ++time)
      swim_lines_.insert(trace.line(time));
    for (int frame = trace.step(swim[0].from).frame; frame > 0; frame = trace.frame(frame).caller) {
      if (!frames.insert(frame).second) searchers_.insert(trace.frame(frame).function);
    }
    if (wrong_turn_) continue;
    align(swim);
    last_swim_ = swim;
  }
}

std::pair<std::vector<PlayedTurn>, std::optional<PlayedTurn>> Timeline::play(
    const Rounds& swim, int node, const std::vector<const View*>& used) const {
  std::vector<PlayedTurn> right;
  PlayedTurn due{node, 0, {swim[0].from}};
  std::vector<const View*> known = used;
  const bool has_directions = show_directions(used, tree[node].position.grid, swim[0].from - 1);
  for (const Span round : swim) {
    const bool is_over = due.index == std::ssize(rules_[node]);
    const Grid& before = is_over ? tree[node].swum.grid : rules_of(due).before.grid;
    bool moves = false;
    for (const Views::Change& change : views.changes(round.from - 1, round.until)) {
      const View* view = change.view;
      if (std::ranges::count(known, view) == 0 && view->readings[0].time >= swim[0].from)
        known.push_back(view);
      moves |= view->layout->tells_place() && std::ranges::count(known, view) > 0 &&
               view->shows(before, round.from - 1) && !view->shows(before, round.until);
      moves |= !is_over && views.places(change, rules_of(due).after.grid);
    }
    due.span.until = round.until;
    if (!moves) continue;
    if (is_over) {
      // A move after the last turn counts as a part of it.
      due = {node, due.index - 1, {right.back().span.from, round.until}};
      right.pop_back();
      return {right, due};
    }
    const Grid& after = rules_of(due).after.grid;
    if (!show_places(known, after, round.until) ||
        (has_directions && !show_directions(known, after, round.until)))
      return {right, due};
    right.push_back(due);
    due = {node, due.index + 1, {round.until + 1, round.until}};
  }
  return {right, due.index < std::ssize(rules_[node]) ? std::optional(due) : std::nullopt};
}

/// A program may keep an eaten fish's place. Then only the play tells one bite from the next.
void Timeline::align(const Rounds& swim) {
  const Span whole{swim[0].from, swim.back().until};
  const std::vector<const View*> used = views_used(whole);
  std::optional<std::tuple<size_t, bool, int, bool>> best;
  std::pair<std::vector<PlayedTurn>, std::optional<PlayedTurn>> played;
  for (int node = 0; node < tree.size(); ++node) {
    const Grid& grid = tree[node].position.grid;
    if (!is_reached(node) || (!turns_.empty() && !show_places(used, grid, whole.from - 1)))
      continue;
    // Once all the fish are eaten, any state shows them.
    if (rules_[node].empty()) continue;
    auto attempt = play(swim, node, used);
    // What was played rightly once would be again.
    if (attempt.second && ends_[node]) continue;
    const std::tuple fit(attempt.first.size(), !attempt.second, -misfit(used, whole.from - 1, grid),
                         !ends_[node]);
    if (best && fit <= *best) continue;
    best = fit;
    played = std::move(attempt);
  }
  if (!best) {
    const auto changes = views.changes(whole.from - 1, whole.until);
    const auto move = std::ranges::find_if(changes, &Views::Change::is_move);
    if (move == changes.end()) return;
    const Span round = *std::ranges::lower_bound(swim, move->time, {}, &Span::until);
    wrong_turn_ = {-1, 0, {whole.from, round.until}};
    return;
  }
  turns_.insert(turns_.end(), played.first.begin(), played.first.end());
  wrong_turn_ = played.second;
  if (wrong_turn_ || ends_[turns_.back().node]) return;
  const int node = turns_.back().node;
  ends_[node] = whole.until;
  for (const int child : tree[node].children()) {
    if (rules_[child].empty()) ends_[child] = whole.until;
  }
}

int Timeline::turns_played() const {
  std::set<std::pair<int, int>> played;
  for (const PlayedTurn& turn : turns_) played.emplace(turn.node, turn.index);
  return static_cast<int>(played.size());
}

int Timeline::turns_due() const {
  int count = 0;
  for (const auto& turns : rules_) count += static_cast<int>(turns.size());
  return count;
}

const PlayedTurn* Timeline::turn_at(Time time) const {
  const auto after = std::ranges::upper_bound(
      turns_, time, {}, [](const PlayedTurn& turn) { return turn.span.from; });
  return after != turns_.begin() && (after - 1)->span.has(time) ? &*(after - 1) : nullptr;
}

int Timeline::searcher_at(Time time) const {
  int frame = trace.step(time).frame;
  while (frame > 0 && !searchers_.contains(trace.frame(frame).function))
    frame = trace.frame(frame).caller;
  return frame;
}

/// The swim's own frame chooses, unless it goes straight on to a call that does.
int Timeline::chooser_of(int node) const {
  const Time end = *ends_[node];
  const int own = searcher_at(end);
  for (Time time = end + 1; time <= trace.frame(own).end && turn_at(time) == nullptr; ++time) {
    if (code[trace.line(time)].is_loop && !runs_in_swims(trace.line(time)))
      return searcher_at(time);
  }
  return own;
}

std::vector<Time> Timeline::choice_of(int node) const {
  const int chooser = chooser_of(node);
  Span span{*ends_[node] + 1, trace.frame(chooser).end};
  std::set<int> deeper;
  for (const PlayedTurn& turn : turns_) {
    if (turn.index > 0 || !span.has(turn.span.until)) continue;
    const bool is_queued = ends_[turn.node] && chooser_of(turn.node) == chooser;
    if (is_queued) span.until = turn.span.from - 1;
    deeper.insert(searcher_at(turn.span.until));
  }
  std::vector<Time> steps;
  for (Time time = span.from; time <= span.until; ++time) {
    const int frame = searcher_at(time);
    if (frame > chooser && deeper.contains(frame)) {
      time = trace.frame(frame).end;
    } else if (turn_at(time) == nullptr) {
      steps.push_back(time);
    }
  }
  return steps;
}

std::vector<const View*> Timeline::views_used(Span span) const {
  constexpr int kMostSteps = 1000;
  std::vector<const View*> used;
  for (Time time = std::min(span.until, span.from + kMostSteps); time >= span.from; --time) {
    for (const Accesses::Read& read : slicer.accesses(time).reads) {
      for (const View* view : views.of(read.write->value.object())) {
        if (view->readings[0].time < span.from && std::ranges::count(used, view) == 0)
          used.push_back(view);
      }
    }
  }
  return used;
}

std::vector<const Trace::Write*> Timeline::table_reads(Time time) const {
  std::vector<const Trace::Write*> entries;
  for (const auto& [write, is_address] : slicer.accesses(time).reads) {
    const size_t length = trace.object(write->object).slots.size();
    if (is_index(write->key) && (length == kDirections || length == kDirections + 1) &&
        write->time < swims_begin_ && views.around(write->object, time).empty())
      entries.push_back(write);
  }
  return entries;
}

bool Timeline::reads(Time time, const View& view, int entry) const {
  const std::vector<Accesses::Read>& all = slicer.accesses(time).reads;
  if (all.empty()) return false;
  const Layout& layout = *view.layout;
  const auto path = layout.path(trace, view.object, entry, time - 1);
  const auto is_read = [&](size_t depth) {
    return depth < path.size() && std::ranges::count(all, path[depth], &Accesses::Read::write) > 0;
  };
  if (is_read(path.size() - 1)) return true;
  // The fish's record may be unpacked whole, or tested for being there.
  const size_t item = layout.number_field ? 0 : layout.items[entry].size() - 1;
  return item < path.size() && std::ranges::any_of(all, [&](const Accesses::Read& read) {
           return read.write->value == path[item]->value && read.write->value.object() >= 0 &&
                  !read.is_address;
         });
}

bool Timeline::stores(Time time, const View& view, int entry) const {
  const auto& all = slicer.accesses(time).stores;
  return !all.empty() &&
         std::ranges::any_of(view.layout->path(trace, view.object, entry, time), [&](auto* write) {
           return std::ranges::count(all, std::pair(write->object, write->key)) > 0;
         });
}

Steps Timeline::changes_in(Span span,
                           const std::function<bool(const Views::Change&)>& counts) const {
  Steps steps;
  const auto changes = views.changes(span.from - 1, span.until);
  for (auto change = changes.rbegin(); change != changes.rend(); ++change) {
    if (counts(*change)) steps.push_back({change->time});
  }
  return steps;
}

}  // namespace sharkcheck::locating
