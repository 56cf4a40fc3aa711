// The profiles that breed from an archive of situations.

#include <algorithm>

#include "properties/search/annealer.h"
#include "properties/search/edits.h"
#include "properties/search/explorer.h"
#include "properties/search/niches.h"
#include "properties/search/search.h"
#include "properties/search/shelf.h"

namespace sharkcheck {
namespace {

struct Recipe {
  SituationSet bred;   ///< The niches to breed from.
  SituationSet given;  ///< Each board that is given has one of these.
  /// Adds what the archive is poor at: ordinary boards, and the very widest trees.
  bool all_round = false;
};

/// The work that goes into the board at `place` in the stream. The first boards come at once, for
/// common faults. The next two thousand are dear, as a slow subject will see no others. After
/// that the stream speeds up, for subjects that can take more.
Effort price_of(uint64_t place) {
  constexpr Effort kCheapest = 3000;
  constexpr Effort kDearest = 120'000;
  constexpr uint64_t kLastDear = 2000;
  if (place < kLastDear) return std::min(kCheapest + place * 240, kDearest);
  return std::max(kCheapest, kDearest * kLastDear / place * kLastDear / place);
}

class Breeding : public Search {
 public:
  Breeding(uint64_t seed, const Recipe& recipe)
      : recipe_(recipe),
        random_(seed),
        explorer_(random_.next(), recipe.bred),
        annealer_(random_.next(), kWidestTree),
        shelf_(recipe.given) {}

  void advance(std::vector<Board>& found) override {
    breed();
    const Effort work = past_work_ + explorer_.work() + annealer_.work();
    while (paid_ + price_of(place_) <= work) {
      paid_ += price_of(place_);
      if (const auto board = board_at(place_++)) found.push_back(*board);
    }
  }

 private:
  void breed() {
    // The rarest niches each hold one family, so the archive starts afresh every few seconds.
    constexpr Effort kLifeOfAnArchive = 1'000'000'000;
    if (explorer_.work() > kLifeOfAnArchive) {
      past_work_ += explorer_.work();
      explorer_ = Explorer(random_.next(), recipe_.bred);
    }
    finds_.clear();
    if (recipe_.all_round && annealer_.work() * 3 < past_work_ + explorer_.work()) {
      constexpr int kWorthAdopting = 220;
      for (const auto& [specimen, size] : annealer_.advance()) {
        if (size >= kWorthAdopting) finds_.push_back(explorer_.adopt(specimen.board));
      }
    } else {
      explorer_.explore(finds_);
    }
    for (const Find& find : finds_) {
      if (recipe_.all_round || adds_variety(find)) shelf_.offer(find);
    }
  }

  /// Lets a few trees through for each best route, so that no family fills a narrow profile.
  bool adds_variety(const Find& find) {
    return find.novel && (find.niches & recipe_.given).any() &&
           routes_.add(derive_seed(hash_of(find.best_route), random_.below(4)));
  }

  std::optional<Board> board_at(uint64_t place) {
    if (recipe_.all_round && place % 16 == 0) return random_live_board(random_);
    if (recipe_.all_round && place % 16 == 1) return random_board(random_);
    return shelf_.take();
  }

  Recipe recipe_;
  Random random_;
  Explorer explorer_;
  Annealer annealer_;
  Shelf shelf_;
  Seen routes_{1024};
  std::vector<Find> finds_;
  Effort past_work_ = 0;  ///< Of explorers that were replaced.
  Effort paid_ = 0;
  uint64_t place_ = 0;
};

}  // namespace

std::unique_ptr<Search> search_transpositions(uint64_t seed) {
  Recipe recipe{.bred = niches_of_groups({"transpositions", "near-transpositions"}),
                .given = niches_of_groups({"transpositions"})};
  return std::make_unique<Breeding>(seed, recipe);
}

std::unique_ptr<Search> search_near_transpositions(uint64_t seed) {
  Recipe recipe{.bred = niches_of_groups({"transpositions", "near-transpositions", "near-misses"}),
                .given = niches_of_groups({"near-transpositions"})};
  return std::make_unique<Breeding>(seed, recipe);
}

std::unique_ptr<Search> search_mixed(uint64_t seed) {
  const SituationSet all = SituationSet().set();
  return std::make_unique<Breeding>(seed,
                                    Recipe{all, all & ~niches_of_groups({"near-misses"}), true});
}

}  // namespace sharkcheck
