#include "harness/locate/progress.h"

#include <algorithm>
#include <numeric>

namespace sharkcheck::follow {
namespace {

/// A function that writes to the grid may serve the bite too, which only empties or marks a cell.
bool puts_fish(const Views::Change& change) {
  const Layout& layout = *change.view->layout;
  if (layout.aspect != Aspect::kNumber) return layout.tells_place();
  const auto is_no_arrival = [](int was, int is) { return is == was || is <= 0; };
  return !std::ranges::equal(change.view->at(change.time - 1), *change.entries, is_no_arrival);
}

}  // namespace

Progress::Progress(const Trace& trace, const Listing& listing, const Views& views,
                   const GameTree& tree)
    : trace_(trace), listing_(listing), views_(views), tree_(tree), swims_(tree.size()) {
  for (const Views::Change& change : views.changes(-1, trace.last())) {
    if (!views.places(change, tree[0].position.grid)) continue;
    start_ = change.time;
    break;
  }
  for (int node = 0; node < tree.size(); ++node) swims_[node].turns = explain::turns_of(tree[node]);
  if (!start_) return;
  // Swims of many fish cannot be mistaken, so they are the first to claim their steps.
  std::vector<int> order(tree.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int node) { return tree[node].route.size(); });
  for (const int node : order) {
    swims_[node].is_reached = node == 0 || swims_[tree[node].parent].end.has_value();
    if (swims_[node].is_reached && !match_whole(node, false)) match_whole(node, true);
    if (node == 0 && !swims_[0].end) match_part(0);
    if (tree[node].position.grid.fish_count() > kFishCount / 2) learn_movers(swims_[node]);
  }
  const auto consider = [&](const Departure& other) {
    if (!departure_ || other.time < departure_->time) departure_ = other;
  };
  if (!swims_[0].end && swims_[0].shown.empty()) {
    // Without a choice to make, a program need not let the fish swim.
    if (tree.size() > 1 || first_move(tree[0].position.grid, *start_)) consider({0, 0, *start_});
  }
  std::optional<Departure> broken_off;
  for (int node = 0; node < tree.size(); ++node) {
    const Swim& swim = swims_[node];
    if (!swim.is_reached || swim.end) continue;
    if (node > 0) match_part(node);
    if (swim.shown.empty()) continue;
    // Two bites may begin with the same turns. The one that goes further is the one meant.
    const Swim* rival = broken_off ? &swims_[broken_off->node] : nullptr;
    if (rival == nullptr || swim.shown[0] < rival->shown[0] ||
        (swim.shown[0] == rival->shown[0] && swim.shown.size() > rival->shown.size())) {
      broken_off = {node, static_cast<int>(swim.shown.size()), swim.shown.back()};
    }
  }
  if (broken_off) consider(*broken_off);
  if (const auto wrong = first_wrong_direction(broken_off ? broken_off->node : 0)) consider(*wrong);
  if (const auto stray = first_stray_move()) consider(explain_stray_move(*stray));
}

Time Progress::fork(int node) const {
  return node == 0 ? *start_ : *swims_[tree_[node].parent].end;
}

/// Finds the earliest end of the swim, and then the latest start that leads to it.
bool Progress::match_whole(int node, bool may_share) {
  Swim& swim = swims_[node];
  if (swim.turns.empty()) {
    swim.end = fork(node);
    return true;
  }
  const auto changes = views_.changes(fork(node), trace_.last());
  const auto shows = [&](const Views::Change& change, size_t turn) {
    if (!views_.places(change, swim.turns[turn].after.grid)) return false;
    if (swim.turns.size() <= kFishCount / 2 && !is_mover(trace_.line(change.time))) return false;
    const int owner = swim_at(change.time);
    return owner < 0 || (may_share && swims_[owner].turns.size() == swim.turns.size());
  };
  // Leaves `change` on the last that it matched.
  const auto match_forward = [&](auto& change) {
    swim.shown.clear();
    for (; change != changes.end(); ++change) {
      const size_t turn = swim.shown.size();
      if (!shows(*change, turn)) continue;
      // The rows may only be catching up with the last turn, if this one moves no fish to another.
      if (turn > 0 && change->view->shows(swim.turns[turn].before.grid, change->time) &&
          change->time <= stretch_end(swim.shown.back())) {
        continue;
      }
      swim.shown.push_back(change->time);
      if (swim.shown.size() == swim.turns.size()) return true;
    }
    swim.shown.clear();
    return false;
  };
  auto change = changes.begin();
  if (!match_forward(change)) return false;
  for (size_t turn = swim.turns.size() - 1; turn > 0;) {
    if (shows(*--change, turn - 1)) --turn;
  }
  // Another view may have had the first move sooner. One that lags may even be a turn late.
  const Time latest = change->time;
  const auto earliest = change - std::min<ptrdiff_t>(change - changes.begin(), kCells);
  for (auto earlier = change; earlier != earliest;) {
    if (!shows(*--earlier, 0)) continue;
    const View& view = *earlier->view;
    const bool leads = view.layout->aspect == Aspect::kNumber &&
                       view.shows(swim.turns[0].after.grid, latest) &&
                       (node == 0 ? !earlier->is_birth() : is_mover(trace_.line(earlier->time)));
    if (leads || stretch_end(earlier->time) >= change->time) change = earlier;
  }
  match_forward(change);
  swim.end = stretch_end(swim.shown.back());
  owners_[swim.shown[0]] = node;
  return true;
}

void Progress::match_part(int node) {
  Swim& swim = swims_[node];
  for (const Views::Change& change : views_.changes(fork(node), trace_.last())) {
    if (swim_at(change.time) >= 0 || (node > 0 && !is_mover(trace_.line(change.time)))) {
      if (swim.shown.empty() || swim_at(change.time) < 0) continue;
      return;
    }
    if (swim.shown.size() + 1 < swim.turns.size() &&
        views_.places(change, swim.turns[swim.shown.size()].after.grid)) {
      swim.shown.push_back(change.time);
    }
  }
}

void Progress::learn_movers(const Swim& swim) {
  if (swim.shown.empty()) return;
  for (const Views::Change& change : views_.changes(swim.shown[0] - 1, swim.shown.back())) {
    if (change.is_move()) movers_.insert(trace_.line(change.time));
    moves_in_place_ |= change.is_move() && !change.is_birth();
  }
}

Time Progress::stretch_end(Time time) const {
  int frame = trace_.step(time).frame;
  int line = trace_.line(time);
  const std::string* left = nullptr;
  for (; time < trace_.last(); ++time) {
    const Trace::Step& next = trace_.step(time + 1);
    if (next.returned == frame) {
      left = &trace_.frame(frame).function;
      frame = next.frame;
    } else if (next.frame != frame) {
      // A loop within a library, such as forEach, shows only by calling the function again.
      if (left != nullptr && trace_.frame(next.frame).function == *left) break;
      continue;
    } else if (next.line < line) {
      break;
    }
    // A later loop ends it too, as Java does not report the head of a for-each loop that is over.
    if (next.returned < 0 && listing_.is_loop(next.line)) break;
    if (next.returned < 0) left = nullptr;
    line = next.line;
  }
  return time;
}

int Progress::swim_at(Time time) const {
  auto owner = owners_.upper_bound(time);
  if (owner == owners_.begin()) return -1;
  return time <= *swims_[(--owner)->second].end ? owner->second : -1;
}

std::optional<Time> Progress::last_turn_between(Time after, Time until) const {
  std::optional<Time> last;
  for (const Swim& swim : swims_) {
    for (const Time time : swim.shown) {
      if (time > last.value_or(after) && time < until) last = time;
    }
  }
  return last;
}

std::optional<Time> Progress::first_move(const Grid& grid, Time after) const {
  for (const Views::Change& change : views_.changes(after, trace_.last())) {
    if (change.is_move() && !change.view->layout->shows(*change.entries, grid) &&
        change.view->shows(grid, change.time - 1)) {
      return change.time;
    }
  }
  return std::nullopt;
}

/// A line that moves fish in turns may also play a swim again, or take one back. It strays when it
/// leaves the fish in no state of the game.
std::optional<Time> Progress::first_stray_move() const {
  const auto is_state = [&](const Views::Change& change) {
    return std::any_of(swims_.begin(), swims_.end(), [&](const Swim& swim) {
      if (swim.shown.empty()) return false;
      // Among few fish, which of two like swims is being played cannot be told.
      const auto latest = owners_.upper_bound(change.time);
      const bool is_late = latest != owners_.begin() &&
                           swims_[std::prev(latest)->second].turns.size() <= kTellingFish;
      const bool is_telling =
          swim.turns.size() >= kTellingFish ? swim.shown[0] < change.time : is_late;
      for (size_t turn = 0; turn < swim.shown.size(); ++turn) {
        if (swim.shown[turn] == change.time) return true;
        if (is_telling && (views_.places(change, swim.turns[turn].before.grid) ||
                           views_.places(change, swim.turns[turn].after.grid))) {
          return true;
        }
      }
      return false;
    });
  };
  Time judged = *start_;
  for (const Views::Change& change : views_.changes(*start_, trace_.last())) {
    if (change.time <= judged || !change.is_move() || !is_mover(trace_.line(change.time)) ||
        swim_at(change.time) >= 0 || (moves_in_place_ && change.is_birth())) {
      continue;
    }
    judged = stretch_end(change.time);
    const auto stretch = views_.changes(change.time - 1, judged);
    if (std::ranges::any_of(stretch, puts_fish) && std::ranges::none_of(stretch, is_state))
      return change.time;
  }
  return std::nullopt;
}

/// The move is the first of a bite that was due, if one was: of the latest swim's, the nearest.
Departure Progress::explain_stray_move(Time time) const {
  int latest = 0;
  std::optional<int> due;
  for (int node = 0; node < tree_.size(); ++node) {
    const Swim& swim = swims_[node];
    if (swim.end && *swim.end<time&& * swim.end> swims_[latest].end) latest = node;
    if (!swim.is_reached || swim.turns.empty() || fork(node) > time) continue;
    if (!swim.shown.empty() && (swim.end || swim.shown[0] < time)) continue;
    if (!due || fork(node) > fork(*due)) due = node;
  }
  if (due) return {*due, 0, time};
  if (!swims_[0].end) {
    const auto played = std::ranges::lower_bound(swims_[0].shown, time) - swims_[0].shown.begin();
    return {0, static_cast<int>(played), time};
  }
  return {latest, static_cast<int>(swims_[latest].shown.size()), time, true};
}

/// A view that is never changed may be the input, kept aside. So directions are judged only if one
/// view of them changes, or lies in the same object as the places.
std::optional<Departure> Progress::first_wrong_direction(int broken_off) const {
  const auto all = views_.changes(swims_[0].shown.empty() ? trace_.last() : swims_[0].shown[0] - 1,
                                  swims_[0].shown.empty() ? trace_.last() : swims_[0].shown.back());
  const bool is_kept = std::any_of(all.begin(), all.end(), [&](const Views::Change& change) {
    return std::any_of(views_.all().begin(), views_.all().end(), [&](const View& view) {
      return view.layout->aspect == Aspect::kDirection && view.object == change.view->object;
    });
  });
  if (!is_kept) return std::nullopt;
  std::optional<Departure> first;
  for (int node = 0; node < tree_.size(); ++node) {
    const Swim& swim = swims_[node];
    if (!swim.end && node != broken_off) continue;
    for (size_t turn = 0; turn < swim.shown.size(); ++turn) {
      const Time shown = swim.shown[turn];
      if (first && first->time < shown) break;
      const Grid& grid = swim.turns[turn].after.grid;
      const Time end = stretch_end(shown);
      const auto changes = views_.changes(
          shown - 1, turn + 1 < swim.shown.size() ? swim.shown[turn + 1]
                                                  : stretch_end(std::min(end + 1, trace_.last())));
      const auto shows = [&](const Views::Change& change) {
        const Layout& layout = *change.view->layout;
        return layout.aspect == Aspect::kDirection && layout.shows(*change.entries, grid);
      };
      if (std::any_of(changes.begin(), changes.end(), shows) ||
          views_.any_shows(Aspect::kDirection, grid, shown) ||
          views_.any_shows(Aspect::kDirection, grid, end)) {
        continue;
      }
      first = {node, static_cast<int>(turn), shown - 1};
    }
  }
  return first;
}

int Progress::steps_by(Time time) const {
  int steps = 0;
  for (const Swim& swim : swims_) {
    const auto is_past = [&](Time shown) { return shown <= time; };
    const int turns =
        static_cast<int>(std::count_if(swim.shown.begin(), swim.shown.end(), is_past));
    steps += turns + (turns > 0 || (swim.end && *swim.end <= time) ? 1 : 0);
  }
  return steps;
}

int Progress::steps() const {
  int steps = 0;
  for (const Swim& swim : swims_) steps += static_cast<int>(swim.turns.size()) + 1;
  return steps;
}

}  // namespace sharkcheck::follow
