#include "properties/search/situations.h"

#include "properties/search/definitions.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Indexed like situations().
const Definitions& definitions() {
  static const Definitions made = [] {
    Definitions all;
    for (const auto define :
         {define_outcomes, define_moves, define_search_orders, define_twins, define_turns}) {
      define(all);
    }
    if (all.size() > kMostSituations) throw HarnessError("too many situations for a SituationSet");
    return all;
  }();
  return made;
}

}  // namespace

const std::vector<Situation>& situations() {
  static const auto made = [] {
    std::vector<Situation> all;
    for (const SituationDefinition& definition : definitions()) all.push_back(definition.situation);
    return all;
  }();
  return made;
}

int find_situation(std::string_view name) {
  std::vector<std::string> names;
  for (const Situation& situation : situations()) {
    if (situation.name == name) return static_cast<int>(names.size());
    names.push_back(situation.name);
  }
  throw InputError("there is no situation '" + printable_line(name) + "'." +
                   suggestion(name, names));
}

SituationSet situations_of_group(std::string_view group) {
  SituationSet set;
  for (size_t at = 0; at < situations().size(); ++at) set[at] = situations()[at].group == group;
  return set;
}

bool meets(const Survey& found, int situation) { return definitions().at(situation).holds(found); }

SituationSet situations_in(const Survey& found) {
  const Definitions& all = definitions();
  SituationSet set;
  for (size_t at = 0; at < all.size(); ++at) set[at] = all[at].holds(found);
  return set;
}

}  // namespace sharkcheck
