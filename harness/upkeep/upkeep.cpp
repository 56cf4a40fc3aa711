#include "harness/upkeep/upkeep.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "game/writer.h"
#include "harness/store/out_folder.h"
#include "harness/upkeep/cover.h"
#include "oracle/game_tree.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

/// Whether the file lies in a folder called `name`, at or below `root`.
bool lies_in(const StoredCase& stored, const fs::path& root, std::string_view name) {
  const fs::path top = fs::weakly_canonical(root);
  const fs::path inner =
      top.filename() / fs::path(stored.file).lexically_relative(root).parent_path();
  return std::find(inner.begin(), inner.end(), name) != inner.end();
}

bool is_protected(const StoredCase& stored, const fs::path& root) {
  return lies_in(stored, root, "regressions") || lies_in(stored, root, "samples") ||
         lies_in(stored, root, "findings") || finding_beside(stored.file);
}

/// Adds cases to a corpus, or to a campaign's working corpus, unless it has them under any name.
class Adder {
 public:
  Adder(const fs::path& folder, bool is_campaign)
      : folder_(is_campaign ? OutFolder(folder).corpus_folder() : folder) {
    std::error_code unknown;
    if (!fs::exists(folder_, unknown)) return;
    if (!fs::is_directory(folder_, unknown))
      throw InputError(folder_.string() + ": is not a folder");
    for (const StoredCase& stored : load_checked({folder_})) {
      Held& held = held_[to_text(stored.start)];
      if (is_protected(stored, folder_)) {
        held.is_regression = true;
      } else if (stored.is_alone) {
        held.plain_file = stored.file;
      }
    }
  }

  void add(const Case& start, bool as_regression, Changes& changes) {
    const auto [entry, is_new] = held_.try_emplace(to_text(start));
    Held& held = entry->second;
    ++(is_new ? changes.added : changes.present);
    if (!is_new && (held.is_regression || !as_regression)) return;
    const bool in_place =
        !as_regression || fs::weakly_canonical(folder_).filename() == "regressions";
    const fs::path file = save_case(
        (in_place ? folder_ : folder_ / "regressions") / name_by_content(entry->first), start);
    if (!held.plain_file.empty() && held.plain_file != file) remove_case(held.plain_file);
    held = {as_regression, as_regression ? fs::path() : file};
  }

  static void remove_case(const fs::path& file) {
    std::error_code error;
    fs::remove(file, error);
    if (error) throw HarnessError("cannot remove " + file.string() + ": " + error.message());
    for (const char* extension : {".ans", ".out"})
      fs::remove(fs::path(file).replace_extension(extension), error);
  }

 private:
  struct Held {
    bool is_regression = false;
    fs::path plain_file;
  };

  fs::path folder_;
  std::map<std::string, Held> held_;
};

struct MergeSource {
  fs::path root;
  std::vector<StoredCase> cases;
  std::vector<Finding> findings;
  std::map<std::string, RunTotals> runs;
};

size_t merge_findings(const OutFolder& into, const std::vector<MergeSource>& sources) {
  std::vector<Finding> findings;
  for (const MergeSource& source : sources) {
    findings.insert(findings.end(), source.findings.begin(), source.findings.end());
  }
  // Saved last, so that a finding that still fails anywhere stays marked as failing.
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.fixed; });
  std::set<fs::path> files;
  for (Finding& finding : findings) {
    finding.file.clear();
    into.save(finding);
    files.insert(finding.file);
  }
  return files.size();
}

void merge_inputs(const OutFolder& into, const fs::path& source) {
  const fs::path inputs = OutFolder(source).inputs_folder("");
  std::error_code unknown;
  if (!fs::is_directory(inputs, unknown)) return;
  for (const fs::path& file : files_under(inputs)) {
    write_file(into.inputs_folder("") / file.lexically_relative(inputs), read_file(file));
  }
}

}  // namespace

std::vector<StoredCase> load_checked(const std::vector<fs::path>& paths) {
  std::vector<StoredCase> cases = load_cases(paths);
  if (interrupted()) throw InputError("interrupted");
  require_right_answers(cases);
  return cases;
}

Changes add_to_corpus(const fs::path& folder, const std::vector<fs::path>& sources,
                      bool as_regressions) {
  const std::vector<StoredCase> cases = load_checked(sources);
  if (cases.empty())
    throw InputError("there is no case to add: a folder's cases end in .in or .pos");
  Adder adder(folder, OutFolder(folder).exists());
  Changes changes;
  for (const StoredCase& stored : cases) {
    adder.add(stored.start, as_regressions || finding_beside(stored.file), changes);
  }
  return changes;
}

Changes merge_corpora(const fs::path& folder, const std::vector<fs::path>& roots) {
  const OutFolder into(folder);
  bool is_campaign = into.exists();
  std::vector<MergeSource> sources;
  for (const fs::path& root : roots) {
    const OutFolder from(root);
    sources.push_back({root, load_checked({root}), from.load_findings(), from.load_runs()});
    is_campaign = is_campaign || from.exists();
  }
  Adder adder(folder, is_campaign);
  Changes changes;
  if (is_campaign) changes.findings = merge_findings(into, sources);
  for (const MergeSource& source : sources) {
    std::set<fs::path> merged;
    for (const Finding& finding : source.findings) merged.insert(finding.file);
    for (const StoredCase& stored : source.cases) {
      if (!merged.contains(stored.file))
        adder.add(stored.start, is_protected(stored, source.root), changes);
    }
    merge_inputs(into, source.root);
    if (is_campaign) into.add_runs(source.runs);
  }
  return changes;
}

Changes minimize_corpus(const fs::path& folder, int jobs) {
  std::vector<StoredCase> stored = load_checked({folder});
  const auto others = std::stable_partition(
      stored.begin(), stored.end(),
      [&](const StoredCase& one) { return !one.is_alone || is_protected(one, folder); });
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

  Changes changes;
  for (size_t index = 0; index < stored.size(); ++index) {
    const bool stays = index < required || kept.contains(index);
    if (!stays) Adder::remove_case(stored[index].file);
    ++(stays ? changes.present : changes.removed);
  }
  return changes;
}

Changes export_corpus(const fs::path& folder, const std::vector<StoredCase>& cases,
                      ExportLayout layout) {
  const std::vector<Board> samples = built_in_boards("samples/");
  const bool kattis = layout == ExportLayout::kKattis;
  std::set<std::string> seen;
  Changes changes;
  for (const StoredCase& stored : cases) {
    const std::string text = to_text(stored.start);
    if (!seen.insert(text).second) continue;
    if (!is_board(stored.start)) {
      ++changes.skipped;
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
    write_file(stem.string() + (kattis ? ".ans" : ".out"),
               fmt::format("{}\n", GameTree(stored.start).answer()));
    write_file(stem.string() + ".in", text);
  }
  changes.added += std::exchange(changes.present, 0);
  if (changes.added == 0) throw InputError("there is no full board to export");
  return changes;
}

}  // namespace sharkcheck
