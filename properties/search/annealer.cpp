#include "properties/search/annealer.h"

#include <bit>

namespace sharkcheck {

Annealer::Annealer(uint64_t seed, const Goal& goal) : random_(seed), goal_(goal) {}

std::span<const Annealer::Step> Annealer::advance() {
  std::array<Board, kBatch> boards;
  for (size_t at = 0; at < kBatch; ++at) {
    const Lineage& lineage = lineages_[at / kOffspring];
    if (lineage.rounds_left == 0) {
      boards[at] = goal_.start(random_);
    } else {
      boards[at] = lineage.at.candidate.board;
      nudge(boards[at], random_);
    }
  }
  std::array<Summary, kBatch> summaries;
  summarize(boards, summaries);

  steps_.clear();
  for (size_t at = 0; at < kBatch; at += kOffspring) {
    choose(lineages_[at / kOffspring], {&boards[at], kOffspring}, {&summaries[at], kOffspring});
  }
  return steps_;
}

void Annealer::choose(Lineage& lineage, std::span<const Board> boards,
                      std::span<const Summary> summaries) {
  if (lineage.rounds_left == 0) {
    // Lifetimes differ, so that the lineages are not all young at once.
    lineage = {{}, goal_.lifetime / 2 + random_.below(goal_.lifetime) + 1};
  }
  const Step parent = lineage.at;
  int64_t bar = int64_t{parent.fitness} * 1000;
  bool stepped = false;
  for (size_t at = 0; at < boards.size(); ++at) {
    const Candidate child{boards[at], summaries[at]};
    work_ += work_to_summarize(child.summary.tree_size);
    const bool alike = child.summary.tree_size == parent.candidate.summary.tree_size;
    const int fitness = fitness_of(child, parent.candidate.summary);
    if (alike && fitness == parent.fitness) {
      // Drifting costs nothing and opens new neighbours, but any real step comes first.
      if (!stepped) lineage.at.candidate = child;
    } else if (fitness * 2 > parent.fitness) {
      // Nearly exponential noise, in integers so that every processor agrees.
      const int halvings = std::countr_zero(random_.next());
      const int luck = halvings * goal_.heat + random_.below(goal_.heat);
      const int64_t bid = int64_t{fitness} * (1000 + luck);
      if (bid <= bar) continue;
      bar = bid;
      lineage.at = {child, fitness};
      stepped = true;
    }
  }
  if (stepped) steps_.push_back(lineage.at);
  if (lineage.at.fitness > best_.fitness) best_ = lineage.at;
  --lineage.rounds_left;
}

void Annealer::cool() {
  if (best_.fitness > 0) lineages_.fill({best_, goal_.lifetime});
  goal_.heat -= goal_.heat / 4;
}

int Annealer::fitness_of(const Candidate& child, const Summary& parent) {
  if (goal_.of_summary != nullptr) return goal_.of_summary(child.summary);
  if (!worth_a_survey(child.summary, parent, random_)) return 0;
  work_ += work_to_survey(child.summary.tree_size);
  return goal_.of_survey(survey(child.board));
}

}  // namespace sharkcheck
