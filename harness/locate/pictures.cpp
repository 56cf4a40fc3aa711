#include "harness/locate/pictures.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::follow {
namespace {

using explain::Divergence;

/// Puts first the views that are wrong, and keeps one that tells places and one for directions.
void choose(std::vector<NamedView>& views, const Grid& right, Time time) {
  std::erase_if(views, [&](const NamedView& named) { return named.view->readings[0].time > time; });
  std::ranges::stable_sort(views, {},
                           [&](const NamedView& named) { return named.view->shows(right, time); });
  const auto place = std::ranges::find_if(
      views, [](const NamedView& named) { return named.view->layout->tells_place(); });
  if (place == views.end()) return;
  const bool by_cell = place->view->layout->by_cell;
  std::set<Aspect> taken;
  std::erase_if(views, [&](const NamedView& named) {
    const Layout& layout = *named.view->layout;
    return (layout.tells_place() && layout.by_cell != by_cell) ||
           !taken.insert(layout.aspect).second;
  });
}

std::string names_of(const std::vector<NamedView>& views) {
  std::vector<std::string> names;
  for (const NamedView& named : views) {
    if (std::ranges::find(names, named.name) == names.end()) names.push_back(named.name);
  }
  return names.empty() ? "the program" : "its " + join(names, ", ");
}

}  // namespace

Divergence draw_turn(const Inquiry& inquiry, int node, int turn, Time from, Time until) {
  const explain::FishTurn& right = inquiry.progress[node].turns[turn];
  Divergence picture{Divergence::Kind::kStep, node};
  picture.headline = fmt::format("Its own state first leaves the rules on the turn of fish {}, {}.",
                                 right.fish, explain::place_text(inquiry.tree[node]));
  explain::show_turn(picture, right);
  std::vector<NamedView> views = inquiry.views.in_use(inquiry.listing, from, until);
  choose(views, right.after.grid, until);
  if (!views.empty()) {
    explain::show_states(picture, right.after, position_in(views, until, right.after),
                         names_of(views), right.fish);
  }
  return picture;
}

Divergence draw_handover(const Inquiry& inquiry, int node, bool is_swum, Time time,
                         const NamedView& wrong, std::vector<NamedView> views) {
  const GameTree::Node& bite = inquiry.tree[node];
  Divergence picture{Divergence::Kind::kStep, node};
  if (is_swum) {
    picture.headline = fmt::format(
        "Its own state first leaves the rules {}: `{}` is wrong as the shark makes its next "
        "choice.",
        explain::place_text(bite), wrong.name);
    choose(views, bite.swum.grid, time);
    explain::show_states(picture, bite.swum, position_in(views, time, bite.swum), names_of(views),
                         0);
    return picture;
  }
  picture.headline = fmt::format(
      "Its own state first leaves the rules at bite {}, {}: `{}` is wrong before a fish has moved.",
      bite.route.size(), explain::place_text(bite), wrong.name);
  explain::show_bite(picture, inquiry.tree, node);
  choose(views, bite.position.grid, time);
  explain::show_states(picture, bite.position, position_in(views, time, bite.position),
                       names_of(views), 0);
  return picture;
}

Divergence draw_wrong_undo(const Inquiry& inquiry, int node) {
  Divergence picture{Divergence::Kind::kStep, node};
  picture.headline =
      fmt::format("Its own state first leaves the rules as it takes back the swim {}.",
                  explain::place_text(inquiry.tree[node]));
  return picture;
}

Divergence draw_missed_bite(const Inquiry& inquiry, int node) {
  std::vector<bool> tried(inquiry.tree.size());
  for (int other = 0; other < inquiry.tree.size(); ++other) {
    tried[other] = inquiry.progress[other].end.has_value();
  }
  return explain::missed_bite(inquiry.tree, node, tried, "the program");
}

Divergence draw_illegal_bite(const Inquiry& inquiry, int node, std::optional<Point> point) {
  const GameTree::Node& last = inquiry.tree[node];
  Divergence picture{Divergence::Kind::kStep, node};
  picture.headline =
      fmt::format("It makes a bite that the rules do not allow, {}.", explain::place_text(last));
  picture.scenes = {
      {"choices by the rules", last.swum, explain::marks_of(rules::choices(last.swum))}};
  picture.notes = {explain::choices_text(last)};
  if (point && is_on_grid(*point)) {
    const Cell cell = Cell::at(point->first, point->second);
    picture.scenes.push_back({"the program", last.swum, explain::marks_of({cell})});
  }
  return picture;
}

Divergence draw_score(const Inquiry& inquiry) {
  const int leaf = inquiry.tree.best_leaf();
  Divergence picture{Divergence::Kind::kMiscounted, leaf};
  picture.headline =
      fmt::format("Its fish move by the rules throughout, but it answers {}.", *inquiry.answer);
  picture.notes = {"The best route is " + explain::route_text(inquiry.tree, leaf) + "."};
  return picture;
}

std::vector<OwnStep> own_replay(const Inquiry& inquiry) {
  const Divergence& picture = inquiry.picture;
  const std::optional<Departure>& departure = inquiry.progress.departure();
  std::vector<OwnStep> steps;
  for (const int node : explain::path_to(inquiry.tree, picture.node)) {
    const Swim& swim = inquiry.progress[node];
    for (size_t turn = 0; turn < swim.shown.size(); ++turn) {
      const explain::FishTurn& right = swim.turns[turn];
      const bool is_lapse =
          picture.before && node == picture.node && picture.kind == Divergence::Kind::kStep &&
          (picture.before->position == right.before || inquiry.lapse != Lapse::kTurn);
      if (is_lapse || (departure && swim.shown[turn] > departure->time)) break;
      steps.push_back(
          {inquiry.trace.line(swim.shown[turn]),
           {fmt::format("bite {}, fish {}", inquiry.tree[node].route.size(), right.fish),
            right.after, right.cells},
           right.text});
    }
  }
  if (picture.scenes.size() > 1 && !inquiry.charges.empty()) {
    steps.push_back({inquiry.charges[0].line, picture.scenes[1], picture.headline});
  }
  return steps;
}

}  // namespace sharkcheck::follow
