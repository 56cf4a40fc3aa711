#include <fmt/format.h>

#include "harness/core/store/own_files.h"
#include "harness/solvers/upkeep/case_files.h"
#include "harness/solvers/upkeep/cover.h"
#include "harness/solvers/upkeep/upkeep.h"
#include "sharkcheck/game/text.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {

Changes minimize_corpus(const fs::path& folder, int jobs) {
  Corpus corpus = load_checked({folder});
  const std::set<std::string> findings = files_of_findings(corpus);
  const std::set<fs::path> linked = linked_cases(corpus, folder);
  std::vector<StoredCase>& stored = corpus.cases;
  const auto others =
      std::stable_partition(stored.begin(), stored.end(), [&](const StoredCase& one) {
        return !one.is_alone || is_protected(one, folder, findings) ||
               linked.contains(real_path(one.file));
      });
  const size_t required = others - stored.begin();
  // A second copy of a board is no second catch.
  std::set<std::string> seen;
  std::vector<Case> cases;
  std::vector<size_t> origin;
  size_t required_cases = 0;
  for (size_t index = 0; index < stored.size(); ++index) {
    if (!seen.insert(to_text(stored[index].start)).second) continue;
    cases.push_back(stored[index].start);
    origin.push_back(index);
    required_cases += index < required ? 1 : 0;
  }
  const std::vector<Contribution> weighed = weigh_cases(cases, jobs);
  if (interrupted()) throw InputError("interrupted");
  std::set<size_t> kept;
  for (const size_t index : choose_cover(weighed, required_cases)) kept.insert(origin[index]);

  Changes changes{.left_out = corpus.left_out};
  const fs::path removed = folder / ".removed";
  size_t moved = 0;
  for (size_t index = 0; index < stored.size(); ++index) {
    const bool stays = index < required || kept.contains(index);
    ++(stays ? changes.present : changes.removed);
    if (stays) continue;
    if (is_as_saved(stored[index])) {
      delete_case(stored[index]);
      continue;
    }
    for (const fs::path& file : files_of_case(stored[index]))
      move_aside(file, removed / file.lexically_relative(folder));
    ++moved;
  }
  if (moved > 0) {
    changes.left_out.push_back(fmt::format("Moved {} that sharkcheck did not write to {}.",
                                           counted(moved, "case"), removed.string()));
  }
  return changes;
}

}  // namespace sharkcheck
