#include "harness/solvers/upkeep/upkeep.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "game/writer.h"
#include "harness/core/store/out_folder.h"
#include "harness/core/store/own_files.h"
#include "harness/solvers/upkeep/cover.h"
#include "oracle/game_tree.h"
#include "support/encoding.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Whether the file lies in a folder called `name`, at or below `root`.
bool lies_in(const StoredCase& stored, const fs::path& root, std::string_view name) {
  const fs::path top = fs::weakly_canonical(root);
  const fs::path inner =
      top.filename() / fs::path(stored.file).lexically_relative(root).parent_path();
  return std::find(inner.begin(), inner.end(), name) != inner.end();
}

std::set<std::string> files_of_findings(const Corpus& corpus) {
  std::set<std::string> files;
  for (const Finding& finding : corpus.findings) files.insert(finding.file);
  return files;
}

bool is_protected(const StoredCase& stored, const fs::path& root,
                  const std::set<std::string>& findings) {
  return lies_in(stored, root, "regressions") || lies_in(stored, root, "samples") ||
         lies_in(stored, root, "findings") || findings.contains(stored.file);
}

using Files = std::vector<std::pair<fs::path, std::string>>;

/// Writes none of them if another file is in the way of one.
void write_all_or_none(const Files& files) {
  for (const auto& file : files)
    require_replaceable(file.first, [&](std::string_view old) { return old == file.second; });
  for (const auto& [path, content] : files) write_file(path, content);
}

/// A case's own file, and the answers that were read with it. One that disagrees was not.
std::vector<fs::path> files_of_case(const StoredCase& stored) {
  std::vector<fs::path> files{stored.file};
  const auto beside = [&](const char* extension) {
    return fs::path(stored.file).replace_extension(extension);
  };
  if (is_there(beside(".in")) && is_there(beside(".pos"))) return files;  // They share the answer.
  const auto text_of = [](const fs::path& file) {
    return std::string(trim(to_plain_text(read_file(file))));
  };
  for (const char* extension : {".ans", ".out", ".ANS", ".OUT"}) {
    const fs::path answer = beside(extension);
    if (is_there(answer) && (files.size() == 1 || text_of(answer) == text_of(files[1])))
      files.push_back(answer);
  }
  return files;
}

/// Whether its files are just those that save_case() makes under its content's name.
bool is_as_saved(const StoredCase& stored) {
  const std::string text = to_text(stored.start);
  const fs::path stem = fs::path(stored.file).parent_path() / name_by_content(text);
  const std::vector<fs::path> files{case_file(stem, stored.start), stem.string() + ".ans"};
  return files_of_case(stored) == files && read_file(files[0]) == text &&
         read_file(files[1]) == fmt::format("{}\n", answer_of(stored.start));
}

void delete_case(const StoredCase& stored) {
  for (const fs::path& file : files_of_case(stored)) {
    std::error_code error;
    fs::remove(file, error);
    if (error) throw HarnessError("cannot remove " + file.string() + ": " + error.message());
  }
}

/// The real paths of the cases that `folder` holds through a link. Others may rely on those.
std::set<fs::path> linked_cases(const Corpus& corpus, const fs::path& folder) {
  const fs::path root = real_path(folder);
  std::set<fs::path> linked;
  for (const StoredCase& stored : corpus.cases) {
    const fs::path real = real_path(stored.file);
    if (real != root / fs::path(stored.file).lexically_relative(folder)) linked.insert(real);
  }
  return linked;
}

/// Adds cases to a corpus, or to a campaign's working corpus, unless it has them under any name.
class Adder {
 public:
  Adder(const fs::path& folder, bool is_campaign)
      : folder_(is_campaign ? OutFolder(folder).corpus_folder() : folder) {
    if (!is_there(folder_)) return;
    if (!is_folder(folder_)) throw InputError(folder_.string() + ": is not a folder");
    const Corpus corpus = load_checked({folder_});
    const std::set<std::string> findings = files_of_findings(corpus);
    const std::set<fs::path> linked = linked_cases(corpus, folder_);
    for (const StoredCase& stored : corpus.cases) {
      Held& held = held_[to_text(stored.start)];
      if (is_protected(stored, folder_, findings)) {
        held.is_regression = true;
      } else if (!linked.contains(real_path(stored.file)) && is_as_saved(stored)) {
        held.plain = stored;
      }
    }
  }

  /// All of `corpus` but the files in `except`. Findings, and what `is_regression`, are kept for
  /// good.
  void add(const Corpus& corpus, const std::function<bool(const StoredCase&)>& is_regression,
           Changes& changes, const std::set<std::string>& except = {}) {
    std::set<std::pair<std::string, std::string>> recorded;
    for (const Finding& finding : corpus.findings) {
      if (except.contains(finding.file)) continue;
      add_finding(finding, changes);
      if (!finding.subject.empty()) recorded.emplace(finding.file, content_of(finding));
    }
    for (const StoredCase& stored : corpus.cases) {
      if (except.contains(stored.file) || recorded.contains({stored.file, to_text(stored.start)}))
        continue;
      add_case(stored.start, is_regression(stored), changes);
    }
    changes.left_out.insert(changes.left_out.end(), corpus.left_out.begin(), corpus.left_out.end());
  }

 private:
  struct Held {
    bool is_regression = false;
    std::optional<StoredCase> plain;  ///< A copy of ours, which a regression makes needless.
  };

  fs::path regressions() const {
    return fs::weakly_canonical(folder_).filename() == "regressions" ? folder_
                                                                     : folder_ / "regressions";
  }

  void add_case(const Case& start, bool as_regression, Changes& changes) {
    const auto [entry, is_new] = held_.try_emplace(to_text(start));
    Held& held = entry->second;
    ++(is_new ? changes.added : changes.present);
    if (!is_new && (held.is_regression || !as_regression)) return;
    const fs::path file =
        save_case((as_regression ? regressions() : folder_) / name_by_content(entry->first), start);
    if (held.plain && held.plain->file != file) delete_case(*held.plain);
    held = {as_regression, as_regression ? std::nullopt : std::optional(StoredCase{start, file})};
  }

  void add_finding(Finding finding, Changes& changes) {
    if (finding.subject.empty()) {
      // Of the readings of a raw input, the reader's has all of its bytes.
      const std::string bytes = content_of(finding);
      if (!finding.start())
        write_file(regressions() / ("crash-" + name_by_content(bytes)), bytes, Survives::kPowerCut);
      return;
    }
    const fs::path stem = regressions() / name_of(finding);
    const bool is_new = !is_there(case_file(stem, finding.start()));
    ++(is_new ? changes.added : changes.present);
    if (is_new || !finding.fixed) save_finding(stem, finding);
    Held& held = held_[content_of(finding)];
    if (held.plain) delete_case(*held.plain);
    held = {true};
  }

  fs::path folder_;
  std::map<std::string, Held> held_;
};

struct MergeSource {
  fs::path root;
  Corpus corpus;
  std::vector<Finding> findings;  ///< Those of the campaign itself.
  std::optional<Runs> runs;
};

size_t merge_findings(const OutFolder& into, const std::vector<MergeSource>& sources) {
  std::vector<Finding> findings = into.load_findings();
  const auto stem_of = [](const Finding& finding) {
    return finding.file.empty() ? name_of(finding) : finding.file.stem().string();
  };
  std::map<std::string, std::string> named;
  for (const Finding& finding : findings) named.emplace(stem_of(finding), name_of(finding));
  std::set<fs::path> files;
  for (const MergeSource& source : sources) {
    for (Finding finding : source.findings) {
      // People may have given one name to two findings, and the second then takes its digest.
      const std::string& first = named.emplace(stem_of(finding), name_of(finding)).first->second;
      if (first != name_of(finding) && !has_digest_name(finding.file)) finding.file.clear();
      files.insert(stem_of(finding));
      findings.push_back(std::move(finding));
    }
  }
  // Saved last, so that a finding that still fails anywhere stays marked as failing.
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.fixed; });
  for (Finding& finding : findings) into.save(finding);
  return files.size();
}

void merge_inputs(const OutFolder& into, const std::vector<MergeSource>& sources) {
  Files files;
  for (const MergeSource& source : sources) {
    const fs::path inputs = OutFolder(source.root).inputs_folder("");
    if (!is_folder(inputs)) continue;
    for (const fs::path& file : files_under(inputs))
      files.emplace_back(into.inputs_folder("") / file.lexically_relative(inputs), read_file(file));
  }
  write_all_or_none(files);
}

}  // namespace

Corpus load_checked(const std::vector<fs::path>& paths) {
  Corpus corpus = load_corpus(paths);
  if (interrupted()) throw InputError("interrupted");
  require_right_answers(corpus.cases);
  return corpus;
}

Changes add_to_corpus(const fs::path& folder, const std::vector<fs::path>& sources,
                      bool as_regressions) {
  const Corpus corpus = load_checked(sources);
  if (corpus.cases.empty() && corpus.findings.empty())
    throw InputError("there is no case to add: a folder's cases end in .in or .pos");
  const std::set<std::string> findings = files_of_findings(corpus);
  Changes changes;
  Adder(folder, OutFolder(folder).exists())
      .add(
          corpus,
          [&](const StoredCase& stored) {
            return as_regressions || findings.contains(stored.file);
          },
          changes);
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
  if (is_campaign) require_replaceable(into.totals_file(), is_totals);
  merge_inputs(into, sources);
  Changes changes;
  if (is_campaign) changes.findings = merge_findings(into, sources);
  for (const MergeSource& source : sources) {
    const std::set<std::string> findings = files_of_findings(source.corpus);
    std::set<std::string> merged;
    for (const Finding& finding : source.findings) merged.insert(finding.file);
    adder.add(
        source.corpus,
        [&](const StoredCase& stored) { return is_protected(stored, source.root, findings); },
        changes, merged);
    if (is_campaign) into.add_runs(source.runs.value_or(Runs{}));
    if (!source.runs)
      changes.left_out.push_back(OutFolder(source.root).totals_file().string() +
                                 " is damaged, and was left out.");
  }
  return changes;
}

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

Changes export_corpus(const fs::path& folder, const Corpus& corpus, ExportLayout layout) {
  const std::vector<Board> samples = built_in_boards("samples/");
  const bool kattis = layout == ExportLayout::kKattis;
  std::set<std::string> seen;
  Changes changes{.left_out = corpus.left_out};
  size_t positions = 0;
  Files files;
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
