#include "harness/locate/choices.h"

#include <algorithm>

namespace sharkcheck::follow {
namespace {

Time last_move(const Inquiry& in, int node) {
  const Swim& swim = in.progress[node];
  return swim.shown.empty() ? *swim.end : swim.shown.back();
}

/// The innermost frame, from `frame` outwards, of a function under which fish ever swim.
int hunting_frame(const Inquiry& in, int frame) {
  std::set<std::string> hunters;
  const auto add_callers = [&](Time time) {
    for (int at = in.trace.step(time).frame; at > 0; at = in.trace.frame(at).caller) {
      hunters.insert(in.trace.frame(at).function);
    }
  };
  for (int node = 0; node < in.tree.size(); ++node) {
    if (!in.progress[node].shown.empty()) add_callers(in.progress[node].shown[0]);
  }
  if (in.progress.departure()) add_callers(in.progress.departure()->time);
  while (frame > 0 && !hunters.contains(in.trace.frame(frame).function)) {
    frame = in.trace.frame(frame).caller;
  }
  return frame;
}

}  // namespace

std::optional<int> distance_to(const Position& swum, std::optional<Point> point) {
  for (int distance = 0; distance <= 2 * kSide; ++distance) {
    if (point == point_ahead(swum.shark, number_of(swum.shark_direction), distance))
      return distance;
  }
  return std::nullopt;
}

int searcher_of(const Inquiry& inquiry, int node) {
  const Time end = last_move(inquiry, node);
  const auto later = inquiry.probes.between(end, inquiry.trace.last());
  const auto aim = std::ranges::find(later, false, &Probe::is_fish);
  if (aim == later.end() || inquiry.progress.last_turn_between(end, aim->start)) {
    return inquiry.common_frame(end,
                                std::min(*inquiry.progress[node].end + 1, inquiry.trace.last()));
  }
  return hunting_frame(inquiry, aim->frame);
}

std::vector<const Probe*> aims_after(const Inquiry& inquiry, int node, Time until) {
  const int searcher = searcher_of(inquiry, node);
  const Time end = last_move(inquiry, node);
  for (int other = 0; other < inquiry.tree.size(); ++other) {
    if (!inquiry.progress[other].end || searcher_of(inquiry, other) != searcher) continue;
    const Time other_end = last_move(inquiry, other);
    // One frame goes through all the swims of a queue. One that returns unsearched has no aims.
    if (other_end > end &&
        !(inquiry.tree[other].parent == node &&
          inquiry.trace.frame(searcher).start > inquiry.progress.fork(node) && node > 0)) {
      until = std::min(until, other_end);
    }
  }
  std::vector<const Probe*> aims;
  for (const Probe& probe : inquiry.probes.between(end, until)) {
    if (!probe.is_fish && hunting_frame(inquiry, probe.frame) == searcher) aims.push_back(&probe);
  }
  return aims;
}

int forking_node(const Inquiry& inquiry, Time time, const std::vector<NamedView>& used) {
  int best = 0;
  std::optional<std::tuple<Time, bool, int, Time>> best_rank;
  for (int node = 0; node < inquiry.tree.size(); ++node) {
    if (!inquiry.progress[node].end || last_move(inquiry, node) >= time) continue;
    const int searcher = searcher_of(inquiry, node);
    const Grid& grid = inquiry.tree[node].swum.grid;
    int misfit = 0;
    for (const NamedView& named : used) {
      misfit += grid.fish_count() - named.view->layout->fish_shown(named.view->at(time - 1), grid);
    }
    const bool has_choice_left = std::ranges::any_of(inquiry.tree[node].children(), [&](int child) {
      return inquiry.progress[child].end.value_or(time) >= time;
    });
    const std::tuple rank(
        inquiry.trace.is_active(searcher, time) ? inquiry.trace.frame(searcher).start : -1,
        has_choice_left, -misfit, last_move(inquiry, node));
    if (best_rank && rank <= *best_rank) continue;
    best = node;
    best_rank = rank;
  }
  return best;
}

}  // namespace sharkcheck::follow
