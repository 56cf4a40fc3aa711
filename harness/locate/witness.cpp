#include "harness/locate/witness.h"

#include <algorithm>
#include <tuple>

namespace sharkcheck::follow {

Witness::Witness(const Inquiry& inquiry, Time from, Time until) : in_(inquiry) {
  std::vector<NamedView> used = in_.views.in_use(in_.listing, from, until);
  std::erase_if(used, [&](const NamedView& named) { return named.view->readings[0].time > from; });
  const auto aspect_of = [](const NamedView& named) { return named.view->layout->aspect; };
  if (const auto alive = std::ranges::find(used, Aspect::kAlive, aspect_of); alive != used.end())
    flags_ = *alive;
  std::erase_if(used, [](const NamedView& named) { return !named.view->layout->tells_place(); });
  std::ranges::stable_sort(used, {}, [&](const NamedView& named) {
    return std::tuple(named.view->at(from - 1) == named.view->at(until), aspect_of(named));
  });
  if (used.empty()) return;
  if (aspect_of(used[0]) == Aspect::kNumber || aspect_of(used[0]) == Aspect::kCell) {
    places_ = {used[0]};
    return;
  }
  const auto rows = std::ranges::find(used, Aspect::kRow, aspect_of);
  const auto columns = std::ranges::find(used, Aspect::kColumn, aspect_of);
  if (rows != used.end() && columns != used.end()) places_ = {*rows, *columns};
}

bool Witness::shows(const Grid& grid, Time time) const {
  return !places_.empty() && std::ranges::all_of(places_, [&](const NamedView& named) {
    return named.view->shows(grid, time);
  });
}

std::vector<Time> Witness::changes(Time after, Time until) const {
  std::set<Time> times;
  for (const NamedView& named : places_) {
    for (const View::Reading& reading : named.view->readings) {
      if (reading.time > after && reading.time <= until) times.insert(reading.time);
    }
  }
  return {times.begin(), times.end()};
}

std::vector<Witness::Match> Witness::matches(Time time) const {
  std::vector<Match> found;
  for (int node = 0; node < in_.tree.size(); ++node) {
    const Position& bitten = in_.tree[node].position;
    if (!in_.progress[node].is_reached || bitten.grid.fish_count() < kTellingFish) continue;
    if (shows(bitten.grid, time)) found.push_back({node, &bitten, time});
    for (const explain::FishTurn& turn : in_.progress[node].turns) {
      if (shows(turn.after.grid, time)) found.push_back({node, &turn.after, time});
    }
  }
  // An eaten fish may keep its place, and then only its flag tells one bite from another.
  const auto fit = [&](const Match& match) {
    const Grid& grid = match.position->grid;
    return std::pair(flags_ && flags_->view->shows(grid, time), grid.fish_count());
  };
  if (found.empty()) return found;
  const auto best = fit(std::ranges::max(found, {}, fit));
  std::erase_if(found, [&](const Match& match) { return fit(match) != best; });
  return found;
}

std::optional<Witness::Match> Witness::last_match(Time time) const {
  std::vector<Time> times = changes(-1, time - 1);
  times.push_back(time);
  for (auto at = times.rbegin(); at != times.rend(); ++at) {
    const std::vector<Match> found = matches(*at);
    if (found.empty()) continue;
    return found[0].node == found.back().node ? std::optional(found.back()) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace sharkcheck::follow
