#include <algorithm>
#include <atomic>
#include <future>

#include "properties/search/annealer.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

using Measure = int (*)(const Survey&);

constexpr Measure kMeasures[] = {
    [](const Survey& found) { return found.tree_size; },
    [](const Survey& found) { return found.routes; },
    [](const Survey& found) { return found.breadth; },
    [](const Survey& found) { return found.pending; },
    [](const Survey& found) { return found.bites_before_best[kNearestFirst]; },
    [](const Survey& found) { return found.bites_before_best[kFarthestFirst]; },
    [](const Survey& found) { return found.best_routes; },
    [](const Survey& found) { return found.answer == kFullScore ? found.best_routes : 0; },
    [](const Survey& found) { return found.answer == kFullScore ? found.tree_size : 0; },
    [](const Survey& found) { return found.transpositions; },
    [](const Survey& found) { return found.longer_by; },
    [](const Survey& found) { return found.best.worst_rank; },
    [](const Survey& found) { return found.best.worst_deficit; },
    [](const Survey& found) { return found.best.sacrifices; },
    [](const Survey& found) { return found.best.long_jumps; },
    [](const Survey& found) { return found.best.returns; },
};
constexpr size_t kMeasureCount = std::size(kMeasures);

/// The best board so far by each measure. A tie goes to the earlier climb.
class Records {
 public:
  void consider(const Board& board, uint64_t climb) {
    const Survey found = survey(board);
    for (size_t at = 0; at < kMeasureCount; ++at) keep(at, {kMeasures[at](found), climb, board});
  }

  void merge(const Records& other) {
    for (size_t at = 0; at < kMeasureCount; ++at) keep(at, other.records_[at]);
  }

  std::vector<Board> holders() const {
    std::vector<Board> boards;
    for (const Record& record : records_) {
      const bool listed = std::find(boards.begin(), boards.end(), record.board) != boards.end();
      if (record.value > 0 && !listed) boards.push_back(record.board);
    }
    return boards;
  }

 private:
  struct Record {
    int value = 0;
    uint64_t climb = 0;
    Board board;
  };

  void keep(size_t at, const Record& rival) {
    Record& held = records_[at];
    if (rival.value > held.value || (rival.value == held.value && rival.climb < held.climb)) {
      held = rival;
    }
  }

  std::array<Record, kMeasureCount> records_{};
};

constexpr uint64_t kRoundsOfAClimb = 3000;

/// Three climbs in four go for the widest tree, where most other records are found too. The rest
/// take turns at the other measures.
void run_climb(uint64_t seed, uint64_t climb, uint64_t rounds, Records& records) {
  const Goal other{.of_survey = kMeasures[1 + climb / 4 % (kMeasureCount - 1)], .heat = 50};
  Annealer annealer(derive_seed(seed, climb), climb % 4 == 3 ? other : kWidestTree);
  int best = 0;
  for (uint64_t round = 0; round < rounds && !interrupted(); ++round) {
    // The last third polishes what the rest has found.
    if (round * 3 >= rounds * 2 && round % 200 == 0) annealer.cool();
    for (const auto& [candidate, fitness] : annealer.advance()) {
      best = std::max(best, fitness);
      if (fitness * 10 >= best * 9) records.consider(candidate.board, climb);
    }
  }
}

}  // namespace

std::vector<Board> find_extremes(uint64_t seed, uint64_t effort, int jobs) {
  const uint64_t rounds = effort / Annealer::kBatch + 1;
  std::atomic<uint64_t> next_climb = 0;
  const auto work = [&] {
    Records records;
    while (!interrupted()) {
      const uint64_t climb = next_climb++;
      const uint64_t spent = climb * kRoundsOfAClimb;
      if (spent >= rounds) break;
      run_climb(seed, climb, std::min(kRoundsOfAClimb, rounds - spent), records);
    }
    return records;
  };

  std::vector<std::future<Records>> others;
  for (int job = 1; job < jobs; ++job) others.push_back(std::async(std::launch::async, work));
  Records records = work();
  for (auto& other : others) records.merge(other.get());
  return records.holders();
}

}  // namespace sharkcheck
