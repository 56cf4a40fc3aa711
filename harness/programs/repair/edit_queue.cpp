#include "harness/programs/repair/edit_queue.h"

#include <algorithm>

#include "harness/programs/repair/schemata.h"
#include "support/parallel.h"

namespace sharkcheck::repairing {

EditQueue::EditQueue(const Builder& builder, const Files& files, std::span<const Place> ranking,
                     Budget& budget)
    : builder_(builder) {
  for (size_t file = 0; file < files.size(); ++file) {
    const syntax::Tree& tree = trees_.emplace_back(
        syntax::parse(files[file], files[0], builder.dialect(), builder.options()));
    std::vector<int> lines;
    for (const Place& place : ranking) {
      if (place.file == files[file].path) lines.push_back(place.line);
    }
    add_batches(file, propose_edits(tree, lines, builder.options().deadline));
    budget.work_left -= builder.costs().tool;
  }
  // Files take turns, in the order of their best lines.
  std::ranges::stable_sort(batches_, {}, [&](const Batch& batch) {
    const auto best = std::ranges::find(ranking, files[batch.file].path.native(), &Place::file);
    return std::pair(batch.turn, best);
  });
}

void EditQueue::add_batches(size_t file, std::vector<Edit> edits) {
  const syntax::Dialect dialect = builder_.dialect();
  // In each turn, many edits share a build, and the likeliest few that cannot get their own.
  const size_t most_shared = is_compiled(dialect) ? 500 : 250;
  const size_t most_alone = dialect == syntax::Dialect::kC ? 4 : 2;
  std::vector<Batch> shared = {{file, 0}};
  std::vector<Batch> alone;
  for (Edit& edit : edits) {
    if (is_compiled(dialect) && !is_switchable(trees_[file], edit)) {
      const size_t turn = std::max(shared.back().turn, alone.size() / most_alone);
      alone.push_back({file, turn, {std::move(edit)}});
      continue;
    }
    if (shared.back().edits.size() == most_shared) shared.push_back({file, shared.size()});
    shared.back().edits.push_back(std::move(edit));
  }
  std::ranges::move(shared, std::back_inserter(batches_));
  std::ranges::move(alone, std::back_inserter(batches_));
}

std::shared_ptr<const Screen> EditQueue::unedited() const {
  return std::make_shared<Screen>(builder_, trees_, 0, std::vector<Edit>());
}

std::shared_ptr<const Screen> EditQueue::pop(Budget& budget) {
  const size_t unbuilt = batches_[0].built ? 0 : std::min<size_t>(budget.jobs, batches_.size());
  parallel_for(unbuilt, budget.jobs, [&](size_t index) {
    Batch& batch = batches_[index];
    batch.built = std::make_shared<Screen>(builder_, trees_, batch.file, std::move(batch.edits));
  });
  std::shared_ptr<const Screen> screen = std::move(batches_[0].built);
  batches_.pop_front();
  budget.work_left -= screen->builds() * builder_.costs().tool;
  return screen;
}

}  // namespace sharkcheck::repairing
