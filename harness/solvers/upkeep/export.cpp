#include <fmt/format.h>

#include "harness/solvers/upkeep/case_files.h"
#include "harness/solvers/upkeep/upkeep.h"
#include "oracle/game_tree.h"
#include "sharkcheck/game/text.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {

Changes export_corpus(const fs::path& folder, const Corpus& corpus, ExportLayout layout) {
  const std::vector<Board> samples = built_in_boards("samples/");
  const bool kattis = layout == ExportLayout::kKattis;
  std::set<std::string> seen;
  Changes changes{.left_out = corpus.left_out};
  size_t positions = 0;
  FileContents files;
  for (const StoredCase& stored : corpus.cases) {
    const std::string text = to_text(stored.start);
    if (!seen.insert(text).second) continue;
    if (!is_board(stored.start)) {
      ++positions;
      continue;
    }
    const auto sample = std::find(samples.begin(), samples.end(), std::get<Board>(stored.start));
    const bool is_sample = sample != samples.end();
    const std::string name = is_sample
                                 ? fmt::format("sample-{}", sample - samples.begin() + 1)
                                 : fmt::format("{:05}-{}", ++changes.added, name_by_content(text));
    changes.present += is_sample ? 1 : 0;
    const fs::path stem = folder /
                          (!kattis     ? "test"
                           : is_sample ? "data/sample"
                                       : "data/secret") /
                          name;
    files.emplace_back(stem.string() + (kattis ? ".ans" : ".out"),
                       fmt::format("{}\n", GameTree(stored.start).answer()));
    files.emplace_back(stem.string() + ".in", text);
  }
  if (positions > 0)
    changes.left_out.push_back("left out " + counted(positions, "mid-game position") +
                               ", which a judge cannot take");
  changes.added += std::exchange(changes.present, 0);
  if (changes.added == 0) throw InputError("there is no full board to export");
  write_all_or_none(files);
  return changes;
}

}  // namespace sharkcheck
