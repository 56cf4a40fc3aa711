// Tells how a wrong entry came to be so. It was written wrongly, or it is stale because the route's
// play never reached it, or it has leaked in from another branch.

#include <algorithm>

#include "harness/programs/locate/divergence/criteria.h"

namespace sharkcheck::locating {
namespace {

class OriginSearch {
 public:
  OriginSearch(const Timeline& run, Divergence divergence)
      : run_(run),
        found_(std::move(divergence)),
        value_(provenance_of(run, *found_.wrong, found_.node)) {}

  Divergence search() && {
    const PlayedTurn* turn = run_.turn_at(written_);
    const std::optional<int> branch = turn != nullptr ? turn->node : other_bite();
    if (branch && !run_.leads_to(*branch, found_.node)) {
      found_.cause =
          turn != nullptr ? Divergence::Cause::kOtherSwim : Divergence::Cause::kOtherBite;
      found_.criterion = leak_of(run_, value_, *branch);
    } else {
      stale_or_miswritten();
    }
    found_.criterion.push_back({written_});
    return std::move(found_);
  }

 private:
  /// A mark is wrong wherever the cell holds what it does at the divergence: the shark, or nothing.
  bool is_wrong_in(const Position& position) const {
    if (entry_.wrongs_a_fish(position.grid) || entry_.is_ghost(position.grid)) return true;
    const Cell cell = Cell::of(entry_.index);
    return entry_.view->layout->aspect == Aspect::kNumber && !position.grid[cell].has_fish() &&
           !due_.grid[cell].has_fish() && (cell == position.shark) == (cell == due_.shark);
  }

  /// The bite off the route that the write is a part of: one whose swim has been played since, or
  /// one that was made on the same state as this route's last.
  std::optional<int> other_bite() const {
    for (int node = 1; node < run_.tree.size(); ++node) {
      const GameTree::Node& bite = run_.tree[node];
      const Grid& swum = run_.tree[bite.parent].swum.grid;
      if (run_.leads_to(node, found_.node) || !run_.is_reached(node) ||
          run_.end_of(bite.parent) > written_ || is_wrong_in(bite.position) ||
          !entry_.wrongs_a_fish(swum))
        continue;
      const int eaten =
          swum.fish_count() - entry_.view->layout->fish_shown(entry_.view->at(entry_.time), swum);
      if (Span{written_, found_.wrong->time}.has(run_.end_of(node).value_or(-1)) ||
          (bite.parent == run_.tree[found_.node].parent && eaten == 2))
        return node;
    }
    return std::nullopt;
  }

  void left_by(const PlayedTurn& turn, const View& view) {
    found_.kind = Divergence::Kind::kTurn;
    found_.node = turn.node;
    found_.turn = turn.index;
    found_.is_route_shown = true;
    const Time end = run_.views.changes(turn.span.from - 1, turn.span.until).back().time;
    found_.wrong = {&view, entry_.index, end};
    found_.criterion = stores_in(run_, turn.span, *found_.wrong);
  }

  /// Looks along the route, after the write, for the turn or bite that should have changed it.
  void stale_or_miswritten() {
    Time last_end = written_;
    for (const PlayedTurn& turn : run_.turns()) {
      if (!run_.leads_to(turn.node, found_.node) || turn.span.until < written_) continue;
      if (turn.span.from > found_.wrong->time) break;
      const explain::FishTurn& rules = run_.rules_of(turn);
      if (turn.index == 0 && turn.span.from > written_ && is_wrong_in(rules.before))
        return unbitten(turn.node, {last_end, turn.span.from - 1});
      if (is_wrong_in(rules.after)) return passed_over(turn);
      last_end = turn.span.until + 1;
    }
    unbitten(found_.node, {last_end, found_.wrong->time});
  }

  /// The turn does not bring the entry up to date. It may be played on another copy.
  void passed_over(const PlayedTurn& turn) {
    const std::vector<const View*> used = run_.views_used(turn.span);
    const bool has_other = std::ranges::any_of(used, [&](const View* view) {
      return view != entry_.view && view->is_like(*entry_.view) &&
             view->shows(run_.rules_of(turn).after.grid, turn.span.until);
    });
    const std::vector<Provenance::Copy>& copies = value_.copies;
    const auto early =
        std::ranges::find_if(copies, [&](auto copy) { return copy.time < turn.span.from; });
    const View& old = early == copies.end() ? *entry_.view : *early->view;
    if (!has_other && (early == copies.end() || std::ranges::count(used, &old) > 0))
      return left_by(turn, old);
    // A copy is taken before the turn, or an old one is used after it.
    if (early != copies.end()) found_.criterion = {{run_.call_at(early->time)}};
    add_use(early == copies.begin() ? first_read() : (early - 1)->time, old, turn.span.until);
  }

  Time first_read() const {
    const Entry& wrong = *found_.wrong;
    Time time = wrong.time + 1;
    while (time < run_.trace.last() && !run_.reads(time, *wrong.view, wrong.index)) ++time;
    return time;
  }

  /// Adds the step, after the calls since `since` that handed the view on to it.
  void add_use(Time time, const View& view, Time since) {
    Steps steps = {{time}};
    for (Time start = run_.trace.frame_at(time).start; start > since;
         start = run_.trace.frame_at(start - 1).start) {
      if (std::ranges::count(run_.trace.writes(start), Value{Value::Kind::kObject, view.object},
                             &Trace::Write::value) == 0)
        break;
      steps.insert(steps.begin(), {start - 1});
    }
    append(found_.criterion, steps);
  }

  /// The entry is wrong once the bite `node` has been made, in `span`.
  void unbitten(int node, Span span) {
    const GameTree::Node& bite = run_.tree[node];
    const Grid& before = node == 0 ? grid_of(run_.tree.start()) : run_.tree[bite.parent].swum.grid;
    const bool is_written = entry_.view->readings[0].time < written_ ||
                            (entry_.value() != kUnknown && written_ >= run_.views.start());
    if (written_ == span.from && is_written && entry_.wrongs_a_fish(before)) {
      found_.cause = Divergence::Cause::kMiswritten;
      found_.criterion = {{written_}};
      return;
    }
    for (const PlayedTurn& turn : run_.turns()) {
      if (span.has(turn.span.until) && is_written) span.from = turn.span.until + 1;
    }
    found_.criterion = stores_in(run_, span, entry_);
  }

  const Timeline& run_;
  Divergence found_;
  const Position& due_ = found_.kind == Divergence::Kind::kChoice
                             ? run_.tree[found_.node].swum
                             : run_.rules_of(found_.node, found_.turn).before;
  Provenance value_;
  const Entry& entry_ = value_.origin;
  Time written_ = value_.written;
};

}  // namespace

Divergence traced_to_origin(const Timeline& run, Divergence divergence,
                            const std::vector<Entry>& wrong) {
  std::optional<Divergence> best;
  std::map<const View*, int> followed;
  for (const Entry& entry : wrong) {
    constexpr int kMostOfView = 6;
    if (++followed[entry.view] > kMostOfView) continue;
    divergence.wrong = entry;
    Divergence found = OriginSearch(run, divergence).search();
    if (!best || found.cause < best->cause) best = std::move(found);
  }
  return *best;
}

}  // namespace sharkcheck::locating
