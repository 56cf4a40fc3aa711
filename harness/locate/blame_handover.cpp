// A swim must start from what the swim before it left, less the fish that the shark has eaten.

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/inquiry.h"
#include "harness/locate/pictures.h"

namespace sharkcheck::follow {
namespace {

/// Follows one wrong entry back through the copies that carried it.
class Handover {
 public:
  Handover(Inquiry& inquiry, int node, Time time, const NamedView& wrong, Cell cell)
      : in_(inquiry),
        time_(time),
        fork_(inquiry.progress.fork(node)),
        other_branch_(inquiry.progress.last_turn_between(fork_, time)),
        name_(wrong.name),
        layout_(*wrong.view->layout),
        entry_(layout_.entry_of(inquiry.tree[node].position.grid, cell)),
        fish_(inquiry.tree[node].position.grid[cell].fish) {}

  Lapse blame(const View& view) {
    follow(view, name_, time_ - 1, 0);
    return lapse_;
  }

 private:
  static constexpr int kLongestChain = 6;

  Time last_change(const View& view, Time time) const {
    Time when = view.readings[0].time;
    for (size_t at = 1; at < view.readings.size() && view.readings[at].time <= time; ++at) {
      if (view.readings[at].entries[entry_] != view.readings[at - 1].entries[entry_]) {
        when = view.readings[at].time;
      }
    }
    return when;
  }

  /// The other views of the same kind that the step names.
  std::vector<NamedView> sources(const View& view, Time when) const {
    const Time step = in_.listing.author(when);
    std::vector<NamedView> named = in_.views.in_use(in_.listing, step, step);
    const auto is_unlike = [&](const NamedView& other) {
      return other.view->object == view.object || other.view->layout->aspect != layout_.aspect ||
             other.view->layout->by_cell != layout_.by_cell;
    };
    std::erase_if(named, is_unlike);
    if (!named.empty() || in_.progress.swim_at(when) >= 0) return named;
    // A copy that is made row by row, or by a function, names its source a little earlier.
    constexpr int kFewSteps = 4;
    if (in_.trace.object(view.object).birth <= fork_ - kFewSteps &&
        in_.trace.step(step).returned < 0)
      return named;
    named = in_.views.in_use(in_.listing, step - kFewSteps, step);
    std::erase_if(named, is_unlike);
    return named;
  }

  void follow(const View& view, const std::string& name, Time time, int depth) {
    const Time when = last_change(view, time);
    const int8_t value = view.at(time)[entry_];
    const std::vector<NamedView> from = sources(view, when);
    const auto source = std::find_if(from.begin(), from.end(), [&](const NamedView& other) {
      return other.view->at(when - 1)[entry_] == value;
    });
    const bool by_other_branch =
        other_branch_ && when > fork_ && when <= in_.progress.stretch_end(*other_branch_);
    if (source == from.end() || depth == kLongestChain) {
      if (!from.empty()) return blame_copy(view, name, when);
      return by_other_branch ? blame_leftover(view, name, when) : blame_write(view, name, when);
    }
    if (when <= fork_ && depth > 0) return blame_early_copy(name, when);
    if (by_other_branch && depth > 0 && view.readings[0].time < when &&
        in_.trace.object(view.object).birth <= fork_ &&
        !in_.trace.is_active(in_.trace.step(when).frame, time_) && is_refilled(view, when)) {
      return blame_overwritten(view, name, when);
    }
    in_.charge_at(
        when, depth == 0 ? kPlausible : kPossible,
        fmt::format("This copies `{}` into `{}` when it no longer holds the position that "
                    "each of the shark's choices must start from.",
                    source->name, name));
    follow(*source->view, source->name, when - 1, depth + 1);
  }

  /// Whether the view held the fish once before, so that this copy replaced an earlier one.
  bool is_refilled(const View& view, Time when) const {
    return std::any_of(view.readings.begin(), view.readings.end(),
                       [&](const auto& reading) {
                         return reading.time < when &&
                                layout_.shows(reading.entries, in_.tree[0].swum.grid);
                       }) ||
           view.shows(in_.tree[0].position.grid, fork_) || view.readings.size() > 2 * kCells;
  }

  void charge_loops(Time when, double weight, const std::string& why) {
    for (const int head : in_.loops_around(in_.listing.author(when))) {
      if (in_.listing.has(head, {"1", "2", "3", "4", "15", "16", "17"}))
        in_.charge(head, weight, why);
      weight -= 0.01;
    }
  }

  void blame_copy(const View& view, const std::string& name, Time when) {
    const std::string why = fmt::format(
        "This leaves fish {} wrong in `{}`, but a copy must keep all of every fish.", fish_, name);
    // An entry that the copy did not touch was left out by its loop.
    const bool is_left_out = when == view.readings[0].time && view.readings.size() > 1;
    const Time copied = is_left_out ? view.readings[1].time : when;
    in_.charge_at(copied, is_left_out ? kLikely : kCertain, why);
    charge_loops(copied, is_left_out ? kCertain : kPlausible, why);
    in_.charge_origins(copied, fork_, kPossible, "is then copied.", 1);
  }

  void blame_write(const View& view, const std::string& name, Time when) {
    if (when == view.readings[0].time &&
        in_.trace.object(view.object).birth > *in_.progress.start()) {
      return blame_copy(view, name, when);
    }
    const bool is_undo = other_branch_ && !in_.trace.is_active(in_.trace.step(when).frame, time_);
    lapse_ = is_undo ? Lapse::kRestore : Lapse::kBite;
    const std::string use =
        fmt::format("spoils fish {} in `{}`, but between two swims only the eaten fish may change.",
                    fish_, name);
    in_.charge_at(when, kCertain, "This " + use);
    in_.charge_origins(in_.listing.author(when), -1, kPlausible, "then " + use);
  }

  void blame_early_copy(const std::string& name, Time when) {
    const std::string why = fmt::format(
        "`{}` is saved here, before the fish swim, but each of the shark's choices must start from "
        "the position after the swim.",
        name);
    in_.charge_at(when, kLikely, why);
    charge_callers(when, kLikely, why);
    for (Charge& charge : in_.charges) charge.weight = std::max(charge.weight, kLikely);
  }

  void blame_overwritten(const View& view, const std::string& name, Time when) {
    const std::string why = fmt::format(
        "A deeper call overwrites the one backup `{}`, but each level of the search needs its own.",
        name);
    for (const Key key : names_of(in_.trace, view.object)) {
      const auto& references = in_.trace.object(view.object).references;
      if (in_.trace.write(references[0]).key == key)
        in_.charge(in_.listing.declaration(key), kCertain, why);
    }
    in_.charge_at(when, kLikely + 0.1, why);
    charge_callers(when, kLikely, why);
  }

  /// For a step in a function that only copies: the call.
  void charge_callers(Time when, double weight, const std::string& why) {
    const Trace::Frame& frame = in_.trace.frame_at(in_.listing.author(when));
    if (frame.caller > 0 && !in_.progress.last_turn_between(frame.start, frame.end)) {
      in_.charge_at(frame.start - 1, weight, why);
    }
  }

  /// The write that made a second way to what `view` keeps the entry in.
  const Trace::Write* sharing(const View& view, Time when) const {
    const auto path = view.layout->path(in_.trace, view.object, entry_, when);
    const Trace::Write* outermost = nullptr;
    for (size_t at = path.size(); at-- > 1;) {
      const auto holders = in_.trace.holders(path[at]->object, when);
      for (const Trace::Write* holder : holders) {
        const auto is_twin = [&](const View& other) {
          return other.layout == view.layout && other.object != view.object &&
                 std::ranges::any_of(other.layout->path(in_.trace, other.object, entry_, when),
                                     [&](const auto* write) { return write == holder; });
        };
        if (holder == path[at - 1] || !std::ranges::any_of(in_.views.all(), is_twin)) continue;
        // A fish that has moved since was put there by a turn. The copy is the first such write.
        for (const int reference : in_.trace.object(path[at]->object).references) {
          const Trace::Write& write = in_.trace.write(reference);
          if (write.time > when) break;
          if (!in_.trace.object(write.object).is_scope && in_.progress.swim_at(write.time) < 0 &&
              write.time > in_.trace.object(path[at]->object).birth &&
              !in_.progress.is_mover(in_.trace.line(write.time))) {
            outermost = &write;
          }
        }
      }
    }
    if (outermost != nullptr) return outermost;
    for (const Trace::Write* holder : in_.trace.holders(view.object, when)) {
      const bool is_argument = in_.trace.frame_at(holder->time).start == holder->time &&
                               in_.trace.object(holder->object).is_scope;
      if (!is_argument && holder->time > *in_.progress.start() &&
          holder->time > view.readings.front().time && in_.trace.step(holder->time).returned < 0 &&
          in_.trace.is_active(in_.trace.step(holder->time).frame, when) &&
          in_.progress.swim_at(holder->time) < 0 &&
          holder != &in_.trace.write(in_.trace.object(view.object).references[0])) {
        outermost = holder;
      }
    }
    return outermost;
  }

  void blame_leftover(const View& view, const std::string& name, Time when) {
    const int changer = in_.trace.line(in_.listing.author(when));
    if (const Trace::Write* shared = sharing(view, when)) {
      const std::string why = fmt::format(
          "This shares what `{}` holds instead of copying it, so the change on line {} leaks into "
          "the shark's next choice.",
          name, changer);
      in_.charge_at(shared->time, kCertain, why);
      charge_callers(shared->time, kPlausible, why);
    }
    const std::string stale = fmt::format(
        "line {} changed fish {} in `{}`, and each of the shark's choices must start from the same "
        "position.",
        changer, fish_, name);
    const bool is_bite = in_.progress.swim_at(when) < 0 && !in_.progress.is_mover(changer) &&
                         layout_.aspect != Aspect::kDirection;
    const bool is_copied =
        in_.trace.object(view.object).birth > *in_.progress.start() || name != name_;
    in_.charge(
        changer, is_bite ? (is_copied ? kLikely + 0.1 : kPlausible) : kPossible,
        fmt::format("This changes fish {} in `{}`, and it is not put back before the shark's "
                    "next choice.",
                    fish_, name));
    const bool restores = blame_restores(view, stale);
    const Time call = in_.step_in(in_.common_frame(when, time_), when);
    in_.charge_at(call, restores ? kPlausible : kLikely,
                  "Nothing undoes this call in full: " + stale);
    if (restores) return;
    // Either the way out of the branch passes by the restore, or nothing is saved at all.
    for (Time time = *other_branch_; time < time_; ++time) {
      const int line = in_.trace.line(time);
      const Trace::Frame& frame = in_.trace.frame_at(time);
      if (in_.listing.has(line, {"return"}) && frame.start <= when && frame.end < time_ &&
          frame.caller == in_.trace.step(call).frame && in_.listing.after(line) != 0) {
        in_.charge(line, kPlausible + 0.1, "This returns with nothing put back: " + stale);
      }
    }
    for (const Views::Change& change : in_.views.changes(fork_, when)) {
      if (change.time == change.view->readings[0].time) {
        in_.charge_at(change.time, kPlausible + 0.05,
                      "This copy does not protect the position: " + stale);
      }
    }
  }

  /// Charges the lines that put other entries back. Returns whether there are any.
  bool blame_restores(const View& view, const std::string& stale) {
    bool any = false;
    std::set<int> seen;
    for (const Views::Change& change :
         in_.views.changes(in_.progress.stretch_end(*other_branch_), time_ - 1)) {
      const Entries before = change.view->at(change.time - 1);
      const Entries forked = change.view->at(fork_);
      int mended = 0;
      for (int entry = 0; entry < kCells; ++entry) {
        const int8_t now = (*change.entries)[entry];
        mended += now != before[entry] && now == forked[entry] && now > 0 ? 1 : 0;
      }
      if (mended == 0 || in_.trace.object(change.view->object).birth > fork_) continue;
      any = true;
      const bool is_same = change.view == &view;
      if (!seen.insert(in_.trace.line(change.time) * 2 + is_same).second) continue;
      const std::string why = "This puts back only part of the position: " + stale;
      const bool is_beside = change.view->object == view.object;
      in_.charge_at(change.time, is_beside ? kLikely + 0.05 : kLikely, why);
      if (is_same) charge_loops(change.time, kLikely + 0.1, why);
      charge_callers(change.time, kPlausible + 0.05, why);
    }
    return any;
  }

  Inquiry& in_;
  Time time_;
  Time fork_;
  /// The last turn that another branch played since the fork.
  std::optional<Time> other_branch_;
  std::string name_;
  const Layout& layout_;
  int entry_;
  int fish_;
  Lapse lapse_ = Lapse::kRestore;
};

}  // namespace

bool blame_handover(Inquiry& inquiry, int node, Time from, Time until) {
  const GameTree::Node& bite = inquiry.tree[node];
  const Grid& grid = bite.position.grid;
  const Grid& left = node == 0 ? grid : inquiry.tree[bite.parent].swum.grid;
  const std::vector<NamedView> in_use = inquiry.views.in_use(inquiry.listing, from, until);
  const NamedView* worst = nullptr;
  int fewest_shown = grid.fish_count();
  for (const NamedView& named : in_use) {
    const Layout& layout = *named.view->layout;
    const int shown = layout.fish_shown(named.view->at(from - 1), grid);
    // Only what the program keeps up to date can be held against it.
    const auto was_right = [&](const View& view) {
      return view.layout == &layout && view.shows(left, inquiry.progress.fork(node));
    };
    if (shown >= fewest_shown || named.view->readings[0].time >= from ||
        std::ranges::none_of(inquiry.views.all(), was_right)) {
      continue;
    }
    fewest_shown = shown;
    worst = &named;
  }
  if (worst == nullptr) return false;
  const Layout& layout = *worst->view->layout;
  const Entries entries = worst->view->at(from - 1);
  const Cell cell = *std::find_if(kAllCells.begin(), kAllCells.end(), [&](Cell one) {
    return grid[one].has_fish() &&
           entries[layout.entry_of(grid, one)] != layout.expected(grid, one);
  });
  inquiry.lapse = Handover(inquiry, node, from, *worst, cell).blame(*worst->view);
  inquiry.picture = draw_handover(inquiry, node, from - 1, *worst, in_use);
  return true;
}

}  // namespace sharkcheck::follow
