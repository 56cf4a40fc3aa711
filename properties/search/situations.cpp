#include "properties/search/situations.h"

#include "properties/search/definitions.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

struct Catalogue {
  /// Neighbours in the list that share a gauge, which is then read only once.
  struct Run {
    Gauge gauge;
    size_t end;
  };

  std::vector<Situation> situations;
  std::vector<Condition> conditions;
  std::vector<Run> runs;
};

Catalogue make_catalogue() {
  Catalogue made;
  for (const auto& [situation, gauge, condition, leads_on] : definitions()) {
    made.situations.push_back(situation);
    made.conditions.push_back(condition);
    if (made.runs.empty() || made.runs.back().gauge.read != gauge.read ||
        made.runs.back().gauge.which != gauge.which) {
      made.runs.push_back({gauge, 0});
    }
    made.runs.back().end = made.conditions.size();
  }
  return made;
}

const Catalogue& catalogue() {
  static const Catalogue made = make_catalogue();
  return made;
}

}  // namespace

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

const std::vector<Situation>& situations() { return catalogue().situations; }

SituationSet situations_in(const Survey& found) {
  const Catalogue& all = catalogue();
  SituationSet set;
  size_t at = 0;
  for (const auto& [gauge, end] : all.runs) {
    const uint32_t reading = gauge.read(found, gauge.which);
    for (; at < end; ++at) {
      if (all.conditions[at].passes(reading)) set[at] = true;
    }
  }
  return set;
}

SituationSet situations_in(const GameTree& tree) { return situations_in(survey(tree.start())); }

}  // namespace sharkcheck
