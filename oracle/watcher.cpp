#include "oracle/watcher.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "oracle/invariants.h"
#include "oracle/rules.h"

namespace sharkcheck {

std::string WrongState::where() const {
  std::string place = route.empty() ? "at the start" : "on route " + to_text(route);
  if (kind == Kind::kMissedBite || kind == Kind::kIllegalBite) return place;
  switch (moment) {
    case Moment::kStepped:
      return fmt::format("after the turn of fish {} {}", fish, place);
    case Moment::kSwum:
      return "after the swim " + place;
    case Moment::kRestored:
      return "after backtracking " + (route.empty() ? "to the start" : "to " + to_text(route));
    default:
      return route.empty() ? place : "after the last bite " + place;
  }
}

void Watcher::start(const Reference& reference, bool steps) {
  reference_ = &reference;
  steps_ = steps;
  saw_any_ = false;
  step_.node = -1;
  visits_.assign(reference.tree().size(), Visit::kNone);
  wrong_.reset();
}

void Watcher::see(const Event& event) {
  if (wrong_) return;
  saw_any_ = true;
  const std::optional<int> node = reference_->tree().find(event.route);
  if (!node) {
    Route before = event.route;
    if (!before.empty()) before.pop_back();
    const Snapshot& chosen_from = reference_->swum(reference_->tree().find(before).value_or(0));
    wrong_ = {Kind::kIllegalBite, "the rules do not allow the last bite of this route",
              event.moment,       event.route,
              event.fish,         chosen_from,
              event.state};
    return;
  }
  switch (event.moment) {
    case Moment::kBitten:
      visits_[*node] = Visit::kEntered;
      return compare(event, *node, reference_->bitten(*node));
    case Moment::kStepped:
      return see_step(event, *node);
    case Moment::kSwum:
    case Moment::kRestored:
      return compare(event, *node, reference_->swum(*node));
    case Moment::kSkipped:
      std::fill_n(visits_.begin() + *node, reference_->tree()[*node].size, Visit::kSkipped);
  }
}

void Watcher::see_step(const Event& event, int node) {
  if (step_.node != node || step_.fish > event.fish) {
    step_ = {node, 0, reference_->tree()[node].position};
  }
  Position& position = step_.position;
  const Snapshot& bitten = reference_->bitten(node);
  while (step_.fish < std::min(event.fish, kFishCount)) {
    if (bitten.fish[++step_.fish].alive())
      rules::take_turn(position, *rules::find_fish(position.grid, step_.fish));
  }
  compare(event, node, Snapshot::of(position, reference_->tree()[node].score));
}

// The reference has passed the invariants, so a state equal to it passes them too, and so did all
// of the solver's earlier states. They need running only to name what is wrong with one that
// differs.
void Watcher::compare(const Event& event, int node, const Snapshot& expected) {
  if (event.state == expected) return;
  const int parent = reference_->tree()[node].parent;
  std::optional<Breach> breach;
  if (event.moment == Moment::kRestored) {
    breach = check_undo(expected, event.state);
  } else if (event.moment != Moment::kBitten) {
    breach = check_swim(reference_->bitten(node), event.state);
  } else if (parent >= 0) {
    breach = check_bite(reference_->swum(parent), event.state);
  }
  if (!breach) breach = check_state(event.state, reference_->total());
  if (!breach) breach = {Kind::kState, describe_difference(expected, event.state)};
  wrong_ = {breach->invariant, breach->text, event.moment, event.route,
            event.fish,        expected,     event.state};
}

std::optional<WrongState> Watcher::finish() {
  const auto missed = std::find(visits_.begin(), visits_.end(), Visit::kNone);
  if (wrong_ || !saw_any_ || missed == visits_.end()) return wrong_;
  const int index = static_cast<int>(missed - visits_.begin());
  const GameTree::Node& node = reference_->tree()[index];
  return WrongState{Kind::kMissedBite,
                    fmt::format("the shark can bite fish {} at {}, and the solver never tries it",
                                node.eaten, to_text(node.position.shark)),
                    Moment::kBitten,
                    node.route,
                    0,
                    reference_->bitten(index),
                    reference_->swum(std::max(node.parent, 0))};
}

}  // namespace sharkcheck
