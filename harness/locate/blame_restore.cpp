// What one branch changed reaches the next: through a copy that shares, or for want of a restore.

#include <algorithm>
#include <set>

#include "harness/locate/copies.h"
#include "harness/locate/handover.h"

namespace sharkcheck::follow {
namespace {

class Unrestored {
 public:
  Unrestored(Inquiry& inquiry, const Leftover& leftover)
      : in_(inquiry),
        left_(leftover),
        changer_(inquiry.trace.line(inquiry.listing.author(leftover.change))),
        by_turn_(inquiry.is_turn(leftover.change)),
        branch_end_(inquiry.progress.last_turn_between(leftover.change - 1, leftover.seen)
                        .value_or(leftover.change)),
        call_(inquiry.step_in(inquiry.common_frame(branch_end_, leftover.seen), branch_end_)) {}

  void blame() {
    if (left_.view != nullptr) blame_shallow_copy();
    blame_alias();
    const bool restores = blame_restores();
    in_.charge_at(call_, restores ? kPlausible + 0.1 : kLikely + 0.05);
    // A bite that is made before the copy, or on the original, is not meant to be undone.
    const std::optional<Time> copy = copy_for_branch();
    const bool is_unprotected = !by_turn_ && copy && !restores;
    in_.charge(changer_, is_unprotected ? kLikely + 0.15
                         : by_turn_     ? kPossible
                                        : kPlausible + 0.15);
    if (copy) {
      const bool is_late = *copy > left_.change && !by_turn_ &&
                           (in_.step_in(in_.trace.step(call_).frame, *copy) < call_ || !restores);
      in_.charge_at(*copy, is_late ? kLikely + 0.12 : kPlausible + 0.05);
    }
    if (!restores) blame_one_copy_for_all();
    if (!restores) blame_ways_out();
  }

 private:
  /// One write changed two views, so a part of them was put into the second as it was.
  void blame_shallow_copy() {
    if (!is_shared(in_, *left_.view, left_.change)) return;
    const auto path =
        left_.view->layout->path(in_.trace, left_.view->object, left_.entry, left_.change);
    std::optional<Time> shared;
    for (size_t at = 1; at < path.size() && !shared; ++at) {
      std::set<int> holders;
      for (const int reference : in_.trace.object(path[at]->object).references) {
        const Trace::Write& write = in_.trace.write(reference);
        if (write.time >= left_.change) break;
        const bool is_item = is_index(write.key) ||
                             std::ranges::count(in_.views.all(), write.object, &View::object) > 0;
        if (is_item && holders.insert(write.object).second && holders.size() > 1 &&
            !in_.is_turn(write.time))
          shared = write.time;
      }
    }
    if (!shared) return;
    in_.charge_at(*shared, kCertain + 0.1);
    charge_copy_call(in_, *shared, kPlausible);
  }

  /// The searching frame plays in a copy, which it takes before its first choice and not again.
  void blame_one_copy_for_all() {
    if (left_.view == nullptr) return;
    const std::optional<Time> copied = last_copy_into(in_, *left_.view, left_.change);
    const int searcher = in_.trace.step(call_).frame;
    if (copied <= left_.fork || !in_.trace.is_active(searcher, *copied)) return;
    const Time step = in_.step_in(searcher, *copied);
    const auto repeats = [&](Time later) { return in_.trace.line(later) == in_.trace.line(step); };
    if (step == call_ || std::ranges::any_of(in_.steps_of(searcher, call_, left_.seen), repeats))
      return;
    in_.charge_at(step, kCertain + 0.05);
  }

  /// The view, and the small records that it lies in.
  std::vector<int> wholes() const {
    std::vector<int> objects = {left_.object};
    for (const Trace::Write* holder : in_.trace.holders(objects[0], left_.change)) {
      if (!in_.trace.object(holder->object).is_scope) objects.push_back(holder->object);
    }
    return objects;
  }

  /// A second name was taken for a copy.
  void blame_alias() {
    for (const int object : wholes()) {
      const std::vector<const Trace::Write*> holders = in_.trace.holders(object, left_.change);
      for (const Trace::Write* holder : holders) {
        const Trace::Frame& frame = in_.trace.frame_at(holder->time);
        if (holder == holders[0] || holder->time <= *in_.progress.start() ||
            (frame.end < left_.change && in_.trace.object(holder->object).is_scope) ||
            in_.trace.step(holder->time).returned >= 0 || in_.is_turn(holder->time)) {
          continue;
        }
        if (frame.start == holder->time) {
          charge_reference(*holder);
          continue;
        }
        const std::vector<Operand> operands = in_.listing.operands(holder->time);
        const bool is_plain = std::ranges::count(operands, holder->value, &Operand::value) > 0;
        const bool is_in_branch = holder->time > left_.fork;
        // A new record may have been given the parts of the old one as they are.
        const Trace::Object& record = in_.trace.object(holder->object);
        const bool is_shallow = !record.is_scope && record.birth == holder->time && is_in_branch;
        if ((is_plain || is_shallow) &&
            (is_in_branch || in_.trace.object(holder->object).is_scope)) {
          in_.charge_at(holder->time, is_in_branch ? kCertain + kNudge : kCertain);
        }
      }
    }
  }

  /// A parameter that is declared as a reference, of the function that the branch calls.
  void charge_reference(const Trace::Write& argument) {
    if (argument.time != call_ + 1) return;
    const int line = in_.trace.line(argument.time);
    const auto words = in_.listing.tokens(line);
    const bool is_reference = std::ranges::adjacent_find(words, [&](auto one, auto next) {
                                return one == "&" && key_of(next) == argument.key;
                              }) != words.end();
    in_.charge(line, is_reference ? kLikely + 0.1 : kPossible + 0.15);
  }

  /// The copy that the searching frame makes of this view for the branch.
  std::optional<Time> copy_for_branch() const {
    std::optional<Time> copy;
    if (left_.view == nullptr) return copy;
    const Time until = by_turn_ ? left_.change : branch_end_;
    for (const Views::Change& change : in_.views.changes(left_.fork, until)) {
      if (change.view->layout != left_.view->layout || change.view == left_.view) continue;
      if (in_.is_turn(change.time)) break;
      if (!copied_views(in_, *change.view, change.time).empty()) copy = change.time;
    }
    return copy;
  }

  struct Restore {
    bool is_whole = false;  ///< It puts back a whole backup, and not a bite.
    bool is_same = false;   ///< It writes to the view that stays wrong.
    bool is_kin = false;    ///< It writes to one of the same kind: a grid, a table or a variable.
  };

  /// Whether a variable that held a view is given an older one, or a copy of one.
  bool rebinds(const Trace::Write& write) const {
    const int was = in_.trace.value(write.object, write.key, write.time - 1).object();
    const auto is_view = [&](int object) {
      return std::ranges::count(in_.views.all(), object, &View::object) > 0;
    };
    return !is_index(write.key) && is_view(was) && is_view(write.value.object()) &&
           (write.time <= after_call() ||
            in_.trace.object(write.value.object()).birth < branch_end_);
  }

  /// The last step before the searching frame goes round to its next choice.
  Time after_call() const {
    for (const Time time : in_.steps_of(in_.trace.step(call_).frame, call_, left_.seen)) {
      if (in_.trace.line(time) < in_.trace.line(call_)) return time - 1;
    }
    return left_.seen - 1;
  }

  std::optional<Restore> restore_at(Time time, Time after_call) const {
    std::optional<Restore> restore;
    for (const Views::Change& change : in_.views.changes(time - 1, time)) {
      const View& view = *change.view;
      const Entries before = view.at(time - 1);
      const Entries forked = view.at(left_.fork);
      bool mends = false;
      for (int entry = 0; entry < kCells; ++entry) {
        const int8_t now = (*change.entries)[entry];
        mends |= now != before[entry] && (time <= after_call || (now == forked[entry] && now > 0));
      }
      if (!mends || in_.trace.object(view.object).birth > branch_end_) continue;
      if (!restore) restore.emplace();
      restore->is_whole |=
          !copied_views(in_, view, time).empty() || in_.progress.is_mover(in_.trace.line(time));
      restore->is_same |= left_.view != nullptr && view.layout == left_.view->layout;
      restore->is_kin |=
          left_.view != nullptr && view.layout->by_cell == left_.view->layout->by_cell;
    }
    const int line = in_.trace.line(time);
    if (restore || in_.listing.is_loop(line) || in_.trace.frame_at(time).start == time)
      return restore;
    for (const Trace::Write& write : in_.trace.writes(time)) {
      if (rebinds(write)) return Restore{.is_whole = true};
    }
    if (time > after_call || !in_.listing.stores(line) || in_.listing.has(line, {"max"}))
      return restore;
    for (const Trace::Write& write : in_.trace.writes(time)) {
      const bool is_own = write.object == in_.trace.frame_at(time).variables;
      if (!is_own && write.value != Value{} &&
          write.value == in_.trace.value(write.object, write.key, left_.fork)) {
        return Restore{.is_kin = left_.view == nullptr};
      }
    }
    // A store that changes nothing was meant to.
    const std::vector<NamedView> named = in_.views.in_use(in_.listing, time, time);
    if (!in_.trace.writes(time).empty() || in_.listing.is_test(line) ||
        in_.trace.step(time).returned >= 0 || time == call_ ||
        std::ranges::count(named, left_.view, &NamedView::view) == 0) {
      return restore;
    }
    return Restore{!copied_views(in_, *left_.view, time).empty(), true};
  }

  /// Charges the lines that put other things back. Returns whether any is of the missing kind.
  bool blame_restores() {
    const Time end = after_call();
    bool any = false;
    std::set<std::pair<int, bool>> seen;
    for (Time time = in_.progress.stretch_end(branch_end_) + 1; time < left_.seen; ++time) {
      if (in_.probes.reads_table(in_.trace.line(time))) continue;
      const std::optional<Restore> restore = restore_at(time, end);
      if (!restore || !seen.insert({in_.trace.line(time), restore->is_same}).second) continue;
      const bool fits = restore->is_whole == by_turn_ || left_.view == nullptr;
      any |= fits || restore->is_whole;
      const double suspiciousness = kPlausible +
                                    (fits                ? 0.2
                                     : restore->is_whole ? 0.12
                                     : restore->is_same  ? 0.02
                                                         : -0.1) +
                                    (restore->is_same ? 0.1 : 0) +
                                    (restore->is_kin ? kNudge / 2 : 0);
      // In a function that turns use too, it is the call that falls short.
      const bool is_borrowed = in_.progress.is_mover(in_.trace.line(time));
      in_.charge_at(time, suspiciousness - (is_borrowed ? 0.3 : 0));
      if (restore->is_same && restore->is_whole)
        charge_copy_loops(in_, time, suspiciousness + 0.05);
      charge_copy_call(in_, time, suspiciousness - (is_borrowed ? 0 : 0.15));
    }
    return any;
  }

  /// The way out of the branch may pass by the restore.
  void blame_ways_out() {
    for (Time time = branch_end_; time < left_.seen; ++time) {
      const int line = in_.trace.line(time);
      const Trace::Frame& frame = in_.trace.frame_at(time);
      const bool is_searcher = frame.function == in_.trace.frame_at(call_).function;
      if (!is_searcher || time != frame.end || !in_.listing.has(line, {"return"})) continue;
      const auto is_saved = [&](const Views::Change& change) {
        return !is_swum_in(in_, *change.view, left_.seen) &&
               change.view->readings[0].time >= frame.start;
      };
      const bool has_backup =
          std::ranges::any_of(in_.views.changes(frame.start - 1, time), is_saved);
      in_.charge(line, has_backup ? kCertain - 0.05 : kPossible);
    }
  }

  Inquiry& in_;
  const Leftover& left_;
  int changer_;
  bool by_turn_;
  /// The last turn of the branch, and the step of the searching frame that began the branch.
  Time branch_end_;
  Time call_;
};

}  // namespace

void blame_unrestored(Inquiry& inquiry, const Leftover& leftover) {
  Unrestored(inquiry, leftover).blame();
}

}  // namespace sharkcheck::follow
