#include "sharkcheck/generators.h"

#include <map>

#include "properties/generators/shrinks.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/situations.h"

namespace sharkcheck {
namespace {

/// Whether a simpler case may stand for the one that was drawn. Empty if any may.
using Promise = std::function<bool(const Case&)>;

rc::Seq<Case> shrinks_of(const Case& start, const Promise& promise) {
  const auto round = [=](int number) {
    return rc::seq::fromContainer(simpler_cases(start, number));
  };
  rc::Seq<Case> simpler = rc::seq::mapcat(rc::seq::range(0, kShrinkRounds), round);
  return promise ? rc::seq::filter(std::move(simpler), promise) : std::move(simpler);
}

/// RapidCheck's ranges favour small values, so `draw` takes one seed and makes its own choices.
rc::Gen<Case> shrinking(const std::function<Case(uint64_t seed)>& draw,
                        const Promise& promise = {}) {
  return [=](const rc::Random& random, int /*size*/) {
    return rc::shrinkable::shrinkRecur(
        draw(rc::Random(random).next()),
        [promise](const Case& start) { return shrinks_of(start, promise); });
  };
}

template <class Sort>
rc::Gen<Sort> as(rc::Gen<Case> cases) {
  return rc::gen::map(std::move(cases), [](Case&& start) { return std::get<Sort>(start); });
}

Promise any_of(const SituationSet& wanted) {
  return [wanted](const Case& start) { return (situations_in(survey(start)) & wanted).any(); };
}

Promise promise_of(const Profile& profile) {
  const auto tree_of = [](int least) -> Promise {
    return [least](const Case& start) { return GameTree(start).size() >= least; };
  };
  const auto route_of = [](int least) -> Promise {
    return [least](const Case& start) { return GameTree(start).longest_route() >= least; };
  };
  const std::map<std::string, Promise> promises = {
      {"mixed", {}},
      {"uniform", {}},
      {"live", tree_of(2)},
      {"deep", route_of(13)},
      {"wide", tree_of(150)},
      {"fragile", tree_of(50)},
      {"full-clear", route_of(kFishCount)},
      {"transposition", any_of(situations_of_group("transpositions"))},
      {"near-transposition", any_of(situations_of_group("near-transpositions"))}};
  return promises.at(profile.name);
}

Case draw_position(uint64_t seed) {
  Random random(seed);
  if (random.one_in(2)) return random_position(random, random.below(kFishCount));
  const GameTree tree(directed_board(random.next()));
  // Most nodes are leaves, so the larger of two subtrees makes the better case.
  const GameTree::Node& first = tree[random.below(tree.size())];
  const GameTree::Node& second = tree[random.below(tree.size())];
  return (first.size > second.size ? first : second).position;
}

}  // namespace

rc::Gen<Board> gen::board(std::string_view profile) {
  const Profile& source = find_profile(profile);
  const auto draw = [&source](uint64_t seed) -> Case {
    if (source.name == "mixed") return directed_board(seed);
    Board first;
    source.make(seed)->fill({&first, 1}, {});
    return first;
  };
  return as<Board>(shrinking(draw, promise_of(source)));
}

rc::Gen<Board> gen::board_with(std::string_view situation) {
  const int index = find_situation(situation);
  const auto draw = [index](uint64_t seed) -> Case { return board_in_situation(index, seed); };
  return as<Board>(shrinking(draw, any_of(SituationSet().set(index))));
}

rc::Gen<Position> gen::position() { return as<Position>(shrinking(draw_position)); }

rc::Gen<Case> gen::any_case() {
  return shrinking([](uint64_t seed) -> Case {
    return scramble(seed) % 4 == 0 ? draw_position(seed) : directed_board(seed);
  });
}

std::vector<std::string> situations_of(const Case& start) {
  std::vector<std::string> names;
  for_each_situation(situations_in(survey(start)),
                     [&](int index) { names.push_back(situations()[index].name); });
  return names;
}

}  // namespace sharkcheck
