// Long routes come from sifting unrelated boards. Annealing finds them no faster: a change either
// keeps the route that a board has or loses it altogether. Nor does playing backwards from the
// end, since hardly any late position has a board that leads to it.

#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/recent_hashes.h"
#include "properties/search/search.h"
#include "properties/search/summary.h"

namespace sharkcheck {
namespace {

void append_long_routes(std::span<const Board> boards, int bites, std::vector<Board>& found) {
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  for (size_t at = 0; at < boards.size(); ++at) {
    if (summaries[at].longest_route >= bites) found.push_back(boards[at]);
  }
}

}  // namespace

BoardSearch search_long_routes(uint64_t seed, int bites) {
  constexpr size_t kBatch = 1024;
  Random random(seed);
  std::vector<Board> boards(kBatch);
  for (Board& board : boards) board = random_live_board(random);
  return [=](std::vector<Board>& found) mutable {
    for (Board& board : boards) redraw(board, random);
    append_long_routes(boards, bites, found);
  };
}

BoardSearch search_full_clears(uint64_t seed) {
  return [next_cover = search_bank(seed), covers_left = bank().size(),
          sieve = search_long_routes(seed, kFishCount),
          routes = RecentHashes(kFullClearWindow)](std::vector<Board>& found) mutable {
    std::vector<Board> full_clears;
    if (covers_left > 0) {
      --covers_left;
      Cover cover;
      next_cover(cover);
      append_long_routes(cover, kFishCount, full_clears);
    } else {
      sieve(full_clears);
    }
    GameTree tree;
    for (const Board& board : full_clears) {
      tree.grow(board);
      if (routes.add(hash_of(tree.best_route()))) found.push_back(board);
    }
  };
}

}  // namespace sharkcheck
