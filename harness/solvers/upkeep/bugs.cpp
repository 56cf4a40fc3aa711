#include "harness/solvers/upkeep/bugs.h"

#include <algorithm>

#include "properties/search/simplicity.h"

namespace sharkcheck {
namespace {

bool is_one_bug(const Finding& first, const Finding& later) {
  if (first.subject != later.subject) return false;
  if (first.original && first.original == later.original && !later.has_board()) return true;
  return first.diagnosis.mutant == later.diagnosis.mutant &&
         (first.diagnosis.mutant || first.failure.fails_like(later.failure));
}

}  // namespace

std::vector<std::vector<Finding>> group_by_bug(std::vector<Finding> findings) {
  std::erase_if(findings, [](const Finding& finding) { return finding.fixed; });
  const auto rank = [](const Finding& finding) {
    return std::tuple(finding.subject, !finding.has_board(),
                      complexity_of(finding.start().value_or(Position{})));
  };
  std::stable_sort(
      findings.begin(), findings.end(),
      [&](const Finding& first, const Finding& second) { return rank(first) < rank(second); });
  std::vector<std::vector<Finding>> groups;
  for (const Finding& finding : findings) {
    const auto group =
        std::find_if(groups.begin(), groups.end(), [&](const std::vector<Finding>& members) {
          return std::any_of(members.begin(), members.end(),
                             [&](const Finding& member) { return is_one_bug(member, finding); });
        });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(finding);
  }
  return groups;
}

}  // namespace sharkcheck
