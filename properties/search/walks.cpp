#include "properties/search/walks.h"

#include <algorithm>

#include "properties/search/edits.h"

namespace sharkcheck {
namespace {

constexpr int kPercentOfTreeKept = 70;
constexpr int kPercentOfMeritKept = 85;

bool has_same_numbers(const Board& first, const Board& second) {
  return std::ranges::equal(first.grid.squares, second.grid.squares, {}, &Square::fish,
                            &Square::fish);
}

}  // namespace

/// Also gives the summary of `board` itself, which costs least as one of the batch.
std::vector<SummarizedBoard> Walks::neighbours_of(const Board& board, Summary& summary) {
  std::vector<Board> boards(1 + nudges_, board);
  for (Board& nudged : std::span(boards).subspan(1)) nudge(nudged, random_);
  std::vector<Summary> summaries(boards.size());
  summarize(boards, summaries);
  summary = summaries[0];

  std::vector<SummarizedBoard> neighbours;
  for (size_t at = 1; at < boards.size(); ++at) {
    // A new direction that changes no measure has mostly turned into the old one at once.
    const bool is_same_game = summaries[at] == summary && has_same_numbers(boards[at], board);
    if (!is_same_game && summaries[at].tree_size * 100 >= summary.tree_size * kPercentOfTreeKept) {
      neighbours.push_back({boards[at], summaries[at]});
    }
  }
  return neighbours;
}

void Walks::advance(std::vector<SummarizedBoard>& found) {
  Walk& walk = walks_[steps_++ % walks_.size()];
  const bool starts = walk.steps_left == 0;
  if (starts) walk = start_(random_, steps_);
  --walk.steps_left;

  Summary summary;
  const std::vector<SummarizedBoard> neighbours = neighbours_of(walk.at, summary);
  if (starts) walk.highest_merit = walk.merit({walk.at, summary});
  for (const SummarizedBoard& neighbour : neighbours) {
    const std::optional<uint64_t> key = walk.key(neighbour, summary);
    if (key && given_.add(*key)) found.push_back(neighbour);
  }
  if (neighbours.empty()) return;

  const SummarizedBoard& next = neighbours[random_.below(neighbours.size())];
  const int merit = walk.merit(next);
  if (merit * 100 < walk.highest_merit * kPercentOfMeritKept) return;
  walk.at = next.board;
  walk.highest_merit = std::max(walk.highest_merit, merit);
}

BoardSearch search_along(Walks walks) {
  return [walks = std::move(walks)](std::vector<Board>& found) mutable {
    std::vector<SummarizedBoard> neighbours;
    walks.advance(neighbours);
    for (const SummarizedBoard& neighbour : neighbours) found.push_back(neighbour.board);
  };
}

}  // namespace sharkcheck
