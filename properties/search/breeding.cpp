// The searches that breed from an archive of situations.

#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/explorer.h"
#include "properties/search/niches.h"
#include "properties/search/rarest_first.h"
#include "properties/search/search.h"

namespace sharkcheck {
namespace {

struct Recipe {
  SituationSet bred;   ///< The niches to breed from.
  SituationSet given;  ///< Each board that is given has one of these.
  Effort price;        ///< The least work for each board. More leaves rarer ones to choose from.
};

class Breeding : public Search {
 public:
  Breeding(uint64_t seed, const Recipe& recipe)
      : recipe_(recipe), random_(seed), queue_(recipe.given) {}

  void advance(std::vector<Board>& found) override {
    // The rarest niches each hold one family, so the archive starts afresh every few seconds.
    constexpr Effort kLifeOfAnArchive = 200'000'000;
    if (!explorer_ || explorer_->work() > kLifeOfAnArchive) start_archive();
    const Effort before = explorer_->work();
    finds_.clear();
    explorer_->explore(finds_);
    for (const Find& find : finds_) {
      if (adds_variety(find)) queue_.offer(find);
    }
    for (credit_ += explorer_->work() - before; credit_ >= recipe_.price;
         credit_ -= recipe_.price) {
      if (const auto board = queue_.take()) found.push_back(*board);
    }
  }

 private:
  void start_archive() {
    explorer_.emplace(random_.next(), recipe_.bred);
    for (const Board& board : bank()[random_.below(bank().size())]) {
      explorer_->adopt(equivalent_board(board, random_));
    }
  }

  /// Lets a few trees through for each best route, so that no family fills the stream.
  bool adds_variety(const Find& find) {
    return find.novel && (find.niches & recipe_.given).any() &&
           routes_.add(derive_seed(hash_of(find.best_route), random_.below(4)));
  }

  Recipe recipe_;
  Random random_;
  std::optional<Explorer> explorer_;
  RarestFirst queue_;
  Seen routes_{1024};
  std::vector<Find> finds_;
  Effort credit_ = 0;
};

constexpr Effort kPriceOfTwins = 20'000;

}  // namespace

std::unique_ptr<Search> search_transpositions(uint64_t seed) {
  return std::make_unique<Breeding>(
      seed, Recipe{niches_of_groups({"transpositions", "near-transpositions"}),
                   niches_of_groups({"transpositions"}), kPriceOfTwins});
}

std::unique_ptr<Search> search_near_transpositions(uint64_t seed) {
  return std::make_unique<Breeding>(
      seed, Recipe{niches_of_groups({"transpositions", "near-transpositions", "near-misses"}),
                   niches_of_groups({"near-transpositions"}), kPriceOfTwins});
}

std::unique_ptr<Search> search_every_situation(uint64_t seed) {
  const SituationSet all = SituationSet().set();
  return std::make_unique<Breeding>(seed,
                                    Recipe{all, all & ~niches_of_groups({"near-misses"}), 3000});
}

}  // namespace sharkcheck
