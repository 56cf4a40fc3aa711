#include "properties/search/archive.h"

#include <algorithm>

namespace sharkcheck {
namespace {

constexpr size_t kMembers = 16;
constexpr uint64_t kAttentionOfAFind = 8;

/// Unrelated boards have the same direction on about two cells.
bool are_related(const Board& one, const Board& other) {
  int same = 0;
  for (const Cell cell : kAllCells) same += one.grid[cell].direction == other.grid[cell].direction;
  return same >= 11;
}

/// A board takes the place of a relative, so that no family crowds out the others.
void admit(std::vector<Candidate>& members, const Candidate& candidate, bool novel,
           Random& random) {
  const auto relative = std::find_if(members.begin(), members.end(), [&](const Candidate& member) {
    // A familiar tree may only drift in place. Otherwise a family would keep falling back to it.
    return (novel || member.summary.tree_size == candidate.summary.tree_size) &&
           are_related(member.board, candidate.board);
  });
  if (relative != members.end()) {
    *relative = candidate;
  } else if (novel && members.size() == kMembers) {
    members[random.below(kMembers)] = candidate;
  } else if (novel || members.empty()) {
    members.push_back(candidate);
  }
}

}  // namespace

Archive::Archive(const SituationSet& wanted) : wanted_(wanted), niches_(niche_count()) {}

void Archive::add(const Candidate& candidate, const SituationSet& found, bool novel,
                  Random& random) {
  const SituationSet kept = found & wanted_;
  if ((kept & ~filled_).any()) {
    filled_ |= kept;
    frontier_ = filled_ & stepping_stones() & ~(filled_ >> 1);
  }
  // Niches far above this will not be picked for long, and are not worth keeping fresh.
  const uint64_t soon_picked = least_attention_ + least_attention_ / 4 + 400;
  for_each_situation(kept, [&](int index) {
    Niche& niche = niches_[index];
    // A new niche gets a burst of picks, but not all that it has missed.
    if (niche.members.empty()) niche.attention = least_attention_ - least_attention_ / 5;
    if (niche.attention <= soon_picked || frontier_[index]) {
      admit(niche.members, candidate, novel, random);
    }
    if (novel) niche.attention += kAttentionOfAFind;
  });
}

const Candidate& Archive::pick(Random& random) {
  const Niche* chosen = nullptr;
  if (random.one_in(2)) {
    int passed = 0;
    for_each_situation(frontier_, [&](int index) {
      if (random.one_in(++passed)) chosen = &niches_[index];
    });
  }
  if (chosen == nullptr) chosen = &most_neglected();
  return chosen->members[random.below(chosen->members.size())];
}

Archive::Niche& Archive::most_neglected() {
  uint64_t least = UINT64_MAX;
  int neediest = 0;
  for_each_situation(filled_, [&](int index) {
    if (niches_[index].attention >= least) return;
    least = niches_[index].attention;
    neediest = index;
  });
  least_attention_ = std::max(least_attention_, least);
  ++niches_[neediest].attention;
  return niches_[neediest];
}

}  // namespace sharkcheck
