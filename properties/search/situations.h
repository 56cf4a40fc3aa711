#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "properties/search/survey.h"
#include "support/message.h"

namespace sharkcheck {

/// A situation is something that can happen in a game. A wrong solver may be wrong only there.
struct Situation {
  std::string name;   ///< Stable, such as "full-clear". Stored files and the JSON use it.
  std::string group;  ///< Situations that a report counts together, such as "turns".
  /// Completes "fails only when ...", as in "all 16 fish can be eaten".
  Message description;
};

/// Every situation can occur on a full board.
const std::vector<Situation>& situations();

/// Its index. Throws an InputError that suggests the nearest name.
int find_situation(std::string_view name);

inline constexpr size_t kMostSituations = 1024;
/// Indexed like situations().
using SituationSet = std::bitset<kMostSituations>;

/// Calls `visit` with the index of each member, in order.
template <class Visit>
void for_each_situation(const SituationSet& set, Visit visit) {
  // std::bitset has no portable way to skip zeros. Its words are in order on little-endian
  // machines.
  static_assert(std::endian::native == std::endian::little);
  const auto words = std::bit_cast<std::array<uint64_t, kMostSituations / 64>>(set);
  for (size_t at = 0; at < words.size(); ++at) {
    for (uint64_t left = words[at]; left != 0; left &= left - 1) {
      visit(static_cast<int>(at * 64) + std::countr_zero(left));
    }
  }
}

inline SituationSet every_situation() { return ~(~SituationSet() << situations().size()); }
SituationSet situations_of_group(std::string_view group);

// These are safe to call from any thread.
bool meets(const Survey& found, int situation);
SituationSet situations_in(const Survey& found);
inline SituationSet situations_in(const GameTree& tree) { return situations_in(survey(tree)); }

}  // namespace sharkcheck
