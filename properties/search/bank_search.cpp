// How the seed bank is found.

#include <algorithm>
#include <numeric>

#include "properties/search/annealer.h"
#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/explorer.h"
#include "properties/search/search.h"
#include "support/parallel.h"

namespace sharkcheck {
namespace {

/// For each niche, boards that are in it.
using Pool = std::vector<std::vector<Find>>;

/// Keeps a fair sample of each niche's finds, no two with the same best route.
class Sampler {
 public:
  explicit Sampler(uint64_t seed) : random_(seed) {}

  void offer(const Find& find) {
    constexpr size_t kKept = 4;
    for_each_situation(find.niches, [&](int niche) {
      std::vector<Find>& kept = pool[niche];
      if (!find.novel && !kept.empty()) return;
      const size_t place = random_.below(++offered_[niche]);
      const auto same_route = [&](const Find& other) {
        return other.best_route == find.best_route;
      };
      if (kept.size() == kKept && place >= kKept) return;
      if (std::any_of(kept.begin(), kept.end(), same_route)) return;
      (kept.size() < kKept ? kept.emplace_back() : kept[place]) = find;
    });
  }

  Pool pool = Pool(niche_count());

 private:
  Random random_;
  std::vector<uint64_t> offered_ = std::vector<uint64_t>(niche_count());
};

/// Breeds for the niches in `wanted`. Annealing and sifting add what breeding is poor at: the
/// widest trees, and long games of new families.
Pool search_once(uint64_t seed, Effort effort, const SituationSet& wanted,
                 std::span<const Board> starts) {
  constexpr int kWorthAdopting = 220;
  Random random(seed);
  Explorer explorer(random.next(), wanted);
  Annealer annealer(random.next(), kWidestTree);
  Sampler sampler(random.next());
  for (const Board& board : starts) explorer.adopt(board);
  const auto sieve = search_long_routes(random.next(), kFishCount - 1);
  std::vector<Board> long_games;
  std::vector<Find> finds;
  while (explorer.work() + annealer.work() < effort) {
    finds.clear();
    if (starts.empty() && annealer.work() * 2 < explorer.work()) {
      for (const auto& [candidate, size] : annealer.advance()) {
        if (size >= kWorthAdopting) finds.push_back(explorer.adopt(candidate.board));
      }
    } else {
      explorer.explore(finds);
      long_games.clear();
      sieve->advance(long_games);
      for (const Board& board : long_games) finds.push_back(explorer.adopt(board));
    }
    for (const Find& find : finds) sampler.offer(find);
  }
  // The shortest games are never worth breeding from, and come only by chance.
  for (int drawn = 0; drawn < 256; ++drawn) sampler.offer(explorer.adopt(random_board(random)));
  return sampler.pool;
}

/// The rarest situations choose first, and each takes its boards in turn.
std::vector<Cover> make_covers(Pool pool, int count) {
  std::vector<int> rarest_first(situations().size());
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::vector<size_t> frequency(niche_count());
  Random random(0);
  for (std::vector<Find>& finds : pool) {
    random.shuffle(finds);
    for (const Find& find : finds)
      for_each_situation(find.niches, [&](int at) { ++frequency[at]; });
  }
  std::stable_sort(rarest_first.begin(), rarest_first.end(),
                   [&](int one, int other) { return frequency[one] < frequency[other]; });

  std::vector<Cover> covers(count);
  std::vector<size_t> taken(pool.size());
  for (Cover& cover : covers) {
    SituationSet met;
    for (const int situation : rarest_first) {
      if (met[situation] || pool[situation].empty()) continue;
      const Find& find = pool[situation][taken[situation]++ % pool[situation].size()];
      cover.push_back(find.board);
      met |= find.niches;
    }
  }
  return covers;
}

/// The niches with too few boards for each cover to have its own.
SituationSet scarce_in(const Pool& pool, int covers) {
  SituationSet scarce;
  for (size_t niche = 0; niche < pool.size(); ++niche) {
    scarce[niche] = pool[niche].size() < static_cast<size_t>(covers) / 2;
  }
  return scarce;
}

}  // namespace

std::vector<Cover> search_for_bank(const BankOptions& options, int jobs) {
  Pool all(niche_count());
  const auto run_stage = [&](int first, int count, const auto& search) {
    std::vector<Pool> pools(count);
    parallel_for(count, jobs, [&](size_t at) { pools[at] = search(derive_seed(0, first + at)); });
    for (const Pool& pool : pools) {
      for (size_t at = 0; at < all.size(); ++at) {
        all[at].insert(all[at].end(), pool[at].begin(), pool[at].end());
      }
    }
  };
  const int from_nothing = options.searches - options.searches / 3;
  run_stage(0, from_nothing, [&](uint64_t seed) {
    return search_once(seed, options.effort, SituationSet().set(), {});
  });

  // The last third go on from the others' boards, and only for what is scarce or next to it.
  const SituationSet scarce = scarce_in(all, options.covers);
  const SituationSet wanted = scarce | (scarce >> 1 & stepping_stones());
  run_stage(from_nothing, options.searches - from_nothing, [&](uint64_t seed) {
    Random random(seed);
    std::vector<Board> starts;
    for (size_t niche = 0; niche < all.size(); ++niche) {
      for (int copy = 0; copy < 4 && wanted[niche] && !all[niche].empty(); ++copy) {
        starts.push_back(all[niche][random.below(all[niche].size())].board);
      }
    }
    return search_once(random.next(), options.effort, wanted, starts);
  });
  return make_covers(std::move(all), options.covers);
}

}  // namespace sharkcheck
