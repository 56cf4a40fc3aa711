#include "properties/search/niches.h"

#include <algorithm>

#include "properties/search/definitions.h"

namespace sharkcheck {
namespace {

struct TwinKind {
  TwinMoment moment;
  int parts;
};

/// The twins that are too rare to come by without a slope to follow.
constexpr TwinKind kRareTwins[] = {
    {kAfterBite, kSharkCell},
    {kAfterBite, kSharkDirection},
    {kAfterBite, kFishCells},
    {kAfterBite, kFishDirections},
    {kAfterBite, kSharkCell | kSharkDirection},
    {kAfterBite, kSharkDirection | kFishDirections},
    {kAfterSwim, kSharkCell},
};

/// In each order, a rare kind has a niche for every bound on Twins::gaps, from the widest down to
/// 0.
constexpr int kWidestGap = 4;
constexpr size_t kRungs = kWidestGap + 1;

}  // namespace

size_t niche_count() { return situations().size() + std::size(kRareTwins) * kOrders * kRungs; }

SituationSet niches_in(const Survey& found) {
  SituationSet niches = situations_in(found);
  size_t at = situations().size();
  for (const auto& [moment, parts] : kRareTwins) {
    for (const Gaps& gaps : found.twins[moment].gaps) {
      for (int bound = kWidestGap; bound >= 0; --bound) niches.set(at++, gaps[parts] <= bound);
    }
  }
  return niches;
}

const SituationSet& stepping_stones() {
  static const SituationSet stones = [] {
    SituationSet set;
    const size_t listed = situations().size();
    for (size_t at = 0; at < niche_count(); ++at) {
      set.set(at, at < listed ? definitions()[at].leads_on : (at - listed) % kRungs != kWidestGap);
    }
    return set;
  }();
  return stones;
}

SituationSet niches_of_groups(std::initializer_list<std::string_view> groups) {
  SituationSet set;
  for (size_t at = 0; at < niche_count(); ++at) {
    const std::string group = at < situations().size() ? situations()[at].group : "near-misses";
    set.set(at, std::find(groups.begin(), groups.end(), group) != groups.end());
  }
  return set;
}

}  // namespace sharkcheck
