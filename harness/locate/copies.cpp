#include "harness/locate/copies.h"

#include <algorithm>

namespace sharkcheck::follow {

std::vector<NamedView> copied_views(const Inquiry& inquiry, const View& into, Time time) {
  const Time step = inquiry.listing.author(time);
  const auto is_unlike = [&](const NamedView& other) {
    return other.view->object == into.object || other.view->layout->aspect != into.layout->aspect ||
           other.view->layout->by_cell != into.layout->by_cell ||
           other.view->at(time) != other.view->at(time - 1);
  };
  std::vector<NamedView> named = inquiry.views.in_use(inquiry.listing, step, step);
  // A table that is worked out from a view of another kind, such as the grid, is no copy.
  const bool is_derived = std::ranges::any_of(named, [&](const NamedView& other) {
    return other.view->layout->by_cell != into.layout->by_cell;
  });
  std::erase_if(named, is_unlike);
  if (is_derived) return named;
  // A copy that is made item by item, or by a function, names its source a little earlier.
  const Entries before = into.at(time - 1);
  const Entries after = into.at(time);
  const auto is_no_source = [&](const NamedView& other) {
    const Entries source = other.view->at(time);
    for (int entry = 0; entry < kCells; ++entry) {
      if (before[entry] != after[entry] && after[entry] > 0 && after[entry] == source[entry])
        return is_unlike(other);
    }
    return true;
  };
  for (Time reach = kSide; named.empty() && reach <= kSide * kCells; reach *= kSide) {
    named = inquiry.views.in_use(inquiry.listing, step - reach, step);
    std::erase_if(named, is_no_source);
    if (std::ranges::count(before, kUnknown) < 2) break;
  }
  return named;
}

bool is_shared(const Inquiry& inquiry, const View& view, Time time) {
  return std::ranges::any_of(inquiry.views.changes(time - 1, time),
                             [&](const Views::Change& change) {
                               return change.view->layout == view.layout && change.view != &view;
                             });
}

void charge_copy_loops(Inquiry& inquiry, Time time, double suspiciousness) {
  const int line = inquiry.trace.line(inquiry.listing.author(time));
  for (const int head : inquiry.loops_around(inquiry.listing.author(time))) {
    if (line - head > kDirections) break;
    // A count of 4 from 0, or one that takes in 16, is whole.
    const bool is_whole = inquiry.listing.has(head, {"17"}) ||
                          (inquiry.listing.has(head, {"4"}) && !inquiry.listing.has(head, {"1"}));
    if (inquiry.listing.has(head, {"1", "2", "3", "4", "15", "16", "17"})) {
      inquiry.charge(head, suspiciousness - (is_whole ? 0.25 : 0));
    }
    suspiciousness -= kNudge / 2;
  }
}

void charge_copy_call(Inquiry& inquiry, Time time, double suspiciousness) {
  const Trace::Frame& frame = inquiry.trace.frame_at(inquiry.listing.author(time));
  if (frame.caller > 0 && frame.end < inquiry.trace.last() &&
      !inquiry.progress.last_turn_between(frame.start, frame.end)) {
    inquiry.charge_at(frame.start - 1, suspiciousness);
  }
}

std::optional<Time> last_copy_into(const Inquiry& in, const View& view, Time time) {
  for (auto reading = view.readings.rbegin(); reading != view.readings.rend(); ++reading) {
    if (reading->time <= time && !in.is_turn(reading->time) &&
        !copied_views(in, view, reading->time).empty()) {
      return reading->time;
    }
  }
  return std::nullopt;
}

bool is_swum_in(const Inquiry& in, const View& view, Time until) {
  return std::ranges::any_of(view.readings, [&](const View::Reading& reading) {
    return reading.time < until && in.is_turn(reading.time);
  });
}

}  // namespace sharkcheck::follow
