#include "solvers/simd/routes.h"

namespace sharkcheck::simd {
namespace {

Trail extend(Trail trail, Bite bite) { return trail << 4 | cell_in(bite.shark).index; }

Route route_of(Trail trail, int length) {
  Route route;
  append_trail(trail, length, route);
  return route;
}

}  // namespace

void RouteKeeper::played(const Round& round, int lanes, int bottom) {
  PerLane<Trail> parents;
  for (int lane = round.first_lane; lane < lanes; ++lane) parents[lane] = trails_[bottom + lane];
  int top = bottom + round.first_lane;
  for (int choice = 0; choice < kMostChoices; ++choice) {
    for (uint32_t left = round.legal[choice]; left != 0; left &= left - 1) {
      const int lane = std::countr_zero(left);
      const Bite bite = round.choices[choice][lane];
      const Trail trail = extend(parents[lane], bite);
      trails_[top] = trail;
      top += static_cast<int>(round.pushed[choice] >> lane & 1);
      best_[bite.owner()].keep_better({bite, trail});
    }
  }
}

void Reporter::played(const Round& round, int lanes, int bottom) {
  const bool wants_steps = observer_.wants_steps();
  for (int lane = round.first_lane; lane < lanes; ++lane) {
    const Bite parent = round.parents[lane];
    const Trail trail = trail_at(bottom + lane);
    const Route route = route_of(trail, parent.depth());
    show(Moment::kBitten, steps_[0][lane], parent, route);
    for (int fish = 1; wants_steps && fish <= kFishCount; ++fish) {
      if ((steps_[0][lane].poses[fish - 1] & kEaten) != 0) continue;
      show(Moment::kStepped, steps_[fish][lane], parent, route, fish);
    }
    show(Moment::kSwum, round.swum[lane], parent, route);
    for (int choice = 0; choice < kMostChoices; ++choice) {
      if (((round.legal[choice] & ~round.pushed[choice]) >> lane & 1) == 0) continue;
      const Bite bite = round.choices[choice][lane];
      show_last_bite(round.swum[lane], bite, extend(trail, bite));
    }
  }
  RouteKeeper::played(round, lanes, bottom);
}

void Reporter::show_last_bite(School school, Bite bite, Trail trail) {
  for (Pose& pose : school.poses) {
    if (cell_in(pose) == cell_in(bite.shark)) pose = kEaten;
  }
  show(Moment::kBitten, school, bite, route_of(trail, bite.depth()));
}

void Reporter::show(Moment moment, const School& school, Bite bite, const Route& route, int fish) {
  Event event{moment, route, {}, fish};
  for (int number = 1; number <= kFishCount; ++number) {
    const Pose pose = school.poses[number - 1];
    if ((pose & kEaten) != 0) continue;
    event.state.fish[number] = {cell_in(pose), direction_in(pose)};
    event.state.occupant[cell_in(pose).index] = static_cast<uint8_t>(number);
  }
  event.state.shark = cell_in(bite.shark);
  event.state.shark_direction = direction_in(bite.shark);
  event.state.score = bite.score;
  observer_.see(event);
}

}  // namespace sharkcheck::simd
