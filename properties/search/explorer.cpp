#include "properties/search/explorer.h"

#include "properties/search/edits.h"
#include "properties/search/niches.h"

namespace sharkcheck {
namespace {

constexpr size_t kParents = 16;
constexpr size_t kOffspring = 16;
constexpr size_t kBatch = kParents * kOffspring;
/// Groups with no parent. They are cheap, and keep new families coming.
constexpr size_t kFreshGroups = 6;

bool stands_out(const Summary& summary) {
  return summary.tree_size >= 80 || summary.longest_route >= 14;
}

}  // namespace

Explorer::Explorer(uint64_t seed, const SituationSet& niches)
    : random_(seed), archive_(niches), shapes_(1 << 16) {}

void Explorer::explore(std::vector<Find>& finds) {
  std::array<Summary, kParents> parents{};
  std::array<Board, kBatch> children;
  for (size_t group = 0; group < kParents; ++group) {
    const bool fresh = group < kFreshGroups || archive_.empty();
    const Candidate parent = fresh ? Candidate{} : archive_.pick(random_);
    parents[group] = parent.summary;
    for (Board& child : std::span(children).subspan(group * kOffspring, kOffspring)) {
      child = fresh ? random_live_board(random_) : parent.board;
      if (!fresh) nudge(child, random_);
    }
  }
  std::array<Summary, kBatch> summaries;
  summarize(children, summaries);

  for (size_t at = 0; at < kBatch; ++at) {
    const Summary parent = parents[at / kOffspring];
    const Summary child = summaries[at];
    work_ += work_to_summarize(child.tree_size);
    const bool promising = parent.tree_size == 0 ? stands_out(child) || random_.one_in(32)
                                                 : worth_a_survey(child, parent, random_);
    if (promising) finds.push_back(adopt(children[at]));
  }
}

Find Explorer::adopt(const Board& board) {
  const Survey found = survey(board);
  const Find find{board, niches_in(found), found.best_route, shapes_.add(found.shape)};
  const Summary summary{static_cast<uint8_t>(found.answer),
                        static_cast<uint8_t>(found.longest_route),
                        static_cast<uint16_t>(found.tree_size)};
  archive_.add({board, summary}, find.niches, find.novel, random_);
  work_ += work_to_survey(found.tree_size);
  return find;
}

}  // namespace sharkcheck
