#include "harness/locate/handover.h"

#include <algorithm>

#include "harness/locate/blame_store.h"
#include "harness/locate/copies.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

constexpr size_t kLongestChain = 8;

Time last_change(const View& view, int entry, Time time) {
  Time when = view.readings[0].time;
  for (size_t at = 1; at < view.readings.size() && view.readings[at].time <= time; ++at) {
    if (view.readings[at].entries[entry] != view.readings[at - 1].entries[entry]) {
      when = view.readings[at].time;
    }
  }
  return when;
}

}  // namespace

Handover::Handover(Inquiry& inquiry, int parent, Time from, Time time, Time until)
    : in_(inquiry),
      parent_(parent),
      grid_(parent < 0 ? inquiry.tree[0].position.grid : inquiry.tree[parent].swum.grid),
      from_(from),
      time_(time),
      until_(until),
      fork_(parent < 0 ? *inquiry.progress.start() : *inquiry.progress[parent].end),
      other_branch_(inquiry.progress.last_turn_between(fork_, time)),
      used_(inquiry.views.in_use(inquiry.listing, from, until)) {
  const Grid& grid = grid_;
  for (const NamedView& named : used_) {
    const Layout& layout = *named.view->layout;
    // Only what the program keeps up to date can be held against it.
    const auto was_right = [&](const View& view) {
      return view.layout == &layout && view.shows(grid, parent < 0 ? fork_ + kDirections : fork_);
    };
    if (named.view->readings[0].time >= time || std::ranges::none_of(in_.views.all(), was_right)) {
      continue;
    }
    const Entries entries = named.view->at(time - 1);
    for (int entry = 0; entry < kCells && layout.aspect == Aspect::kAlive && parent >= 0; ++entry) {
      const auto knew = [&](const View& view) {
        return view.layout == &layout && view.at(fork_)[entry] == 0;
      };
      if (entries[entry] == 1 && !rules::find_fish(grid, entry + 1) &&
          std::ranges::any_of(in_.views.all(), knew)) {
        Cause cause = cause_of(named, entry + 1, entry);
        if (cause.time > fork_) causes_.push_back(std::move(cause));
      }
    }
    for (const Cell cell : kAllCells) {
      const int entry = layout.entry_of(grid, cell);
      if (!grid[cell].has_fish() || entries[entry] == layout.expected(grid, cell)) continue;
      Cause cause = cause_of(named, grid[cell].fish, entry);
      // The first fish may have begun to turn.
      const bool is_first = parent < 0 && cause.fish == in_.progress[0].turns[0].fish &&
                            cause.kind == Cause::Kind::kWrite && !in_.probes.any();
      const bool is_turning = layout.aspect == Aspect::kDirection &&
                              (is_first || (time - cause.time <= kSide &&
                                            in_.runs_in_turns(in_.trace.line(cause.time))));
      if (parent < 0 && cause.kind == Cause::Kind::kOutdated) continue;
      if (!is_turning) causes_.push_back(std::move(cause));
    }
  }
}

Handover::Cause Handover::cause_of(const NamedView& wrong, int fish, int entry) const {
  Cause cause{fish, entry, wrong, wrong, Cause::Kind::kWrite, time_};
  for (Time time = time_ - 1; cause.copies.size() < kLongestChain; time = cause.time - 1) {
    const View& view = *cause.first.view;
    cause.time = last_change(view, entry, time);
    const std::optional<Time> copied = last_copy_into(in_, view, time);
    const Grid& grid = grid_;
    // A restore changes nothing if the backup has gone wrong in the same way.
    const bool is_unset = cause.time == view.readings[0].time && copied > cause.time;
    if (copied > std::max(cause.time, fork_) && (cause.time > fork_ || is_unset)) {
      for (const NamedView& other : copied_views(in_, view, *copied)) {
        if (other.view->at(*copied)[entry] == view.at(time)[entry] &&
            last_change(*other.view, entry, *copied) >= (is_unset ? fork_ : cause.time)) {
          cause.copies.push_back({*copied, other, cause.first});
          cause.first = other;
          cause.time = *copied;
          break;
        }
      }
      if (cause.first.view != &view) continue;
    }
    if (cause.time <= fork_ || is_unset) {
      const bool is_nearly_right =
          copied && view.layout->fish_shown(view.at(time), grid) >= grid.fish_count() * 2 / 3 &&
          (copied > fork_ || is_unset);
      const bool is_cut_short =
          copied > fork_ &&
          std::ranges::any_of(copied_views(in_, view, *copied), [&](const NamedView& source) {
            return source.view->shows(grid, *copied);
          });
      cause.kind = is_nearly_right || is_cut_short || is_unset ? Cause::Kind::kBadCopy
                                                               : Cause::Kind::kOutdated;
      return cause;
    }
    if (in_.is_turn(cause.time)) {
      cause.kind = Cause::Kind::kTurn;
      return cause;
    }
    const std::vector<NamedView> from = copied_views(in_, view, cause.time);
    const auto source = std::ranges::find_if(from, [&](const NamedView& other) {
      return other.view->at(cause.time - 1)[entry] == view.at(time)[entry];
    });
    if (source == from.end()) {
      if (!from.empty() || cause.time == view.readings[0].time) cause.kind = Cause::Kind::kBadCopy;
      return cause;
    }
    cause.copies.push_back({cause.time, *source, cause.first});
    cause.first = *source;
  }
  return cause;
}

int Handover::prey(int likely) const {
  const auto is_played = [&](int fish) {
    return std::ranges::any_of(in_.tree[parent_].children(), [&](int child) {
      return in_.tree[child].eaten == fish && in_.progress[child].end.value_or(time_) < time_;
    });
  };
  const Cause* latest = nullptr;
  for (const Cause& cause : causes_) {
    if (cause.kind == Cause::Kind::kTurn || cause.kind == Cause::Kind::kOutdated) continue;
    if (cause.fish == likely) return likely;
    const bool is_new = cause.kind == Cause::Kind::kWrite && !is_played(cause.fish) &&
                        rules::find_fish(grid_, cause.fish);
    if (is_new && (latest == nullptr || cause.time > latest->time)) latest = &cause;
  }
  return latest == nullptr ? 0 : latest->fish;
}

bool Handover::blame(int prey) {
  // What a turn of another branch changed tells most, and then what went wrong first.
  const auto rank = [&](const Cause& cause) {
    return std::tuple(cause.fish == prey, cause.kind != Cause::Kind::kTurn, cause.time);
  };
  const auto cause = std::ranges::min_element(causes_, {}, rank);
  if (cause == causes_.end() || cause->fish == prey) return false;
  // A view in which the fish swam is not outdated. A turn failed to write to it.
  for (const Cause& other : causes_) {
    if (other.kind != Cause::Kind::kOutdated || other.fish == prey) continue;
    const Swim& swim = in_.progress[parent_];
    const auto is_own = [&](const Views::Change& change) {
      return change.view->object == other.first.view->object;
    };
    if (!swim.shown.empty() &&
        std::ranges::any_of(in_.views.changes(swim.shown[0], fork_), is_own) &&
        blame_turn_that_wronged(in_, parent_, static_cast<int>(swim.shown.size()),
                                {other.fish, other.first.view->layout, true})) {
      return true;
    }
  }
  in_.lapse = Lapse::kRestore;
  in_.suspected_start = {parent_, cause->shown, cause->entry, from_, time_, until_};
  for (const Copy& copy : cause->copies) {
    in_.charge_at(copy.time, kPossible + 0.1);
  }
  if (blame_overwritten(*cause) || blame_global_backup(*cause) || blame_late_backup(*cause))
    return true;
  if (cause->kind == Cause::Kind::kBadCopy) {
    blame_bad_copy(*cause);
  } else if (cause->kind == Cause::Kind::kOutdated) {
    blame_outdated(*cause);
  } else if (cause->time > other_branch_.value_or(-1) && cause->kind == Cause::Kind::kWrite &&
             !is_shared(in_, *cause->first.view, cause->time)) {
    blame_write(*cause);
  } else {
    blame_unrestored(in_, {fork_, cause->time, time_, cause->first.view->object, cause->first.view,
                           cause->entry});
  }
  return true;
}

}  // namespace sharkcheck::follow
