// Adds cases and findings to a folder, from files or from whole campaigns.

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "game/writer.h"
#include "harness/core/store/out_folder.h"
#include "harness/core/store/own_files.h"
#include "harness/solvers/upkeep/case_files.h"
#include "harness/solvers/upkeep/upkeep.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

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
  FileContents files;
  for (const MergeSource& source : sources) {
    const fs::path inputs = OutFolder(source.root).inputs_folder("");
    if (!is_folder(inputs)) continue;
    for (const fs::path& file : files_under(inputs))
      files.emplace_back(into.inputs_folder("") / file.lexically_relative(inputs), read_file(file));
  }
  write_all_or_none(files);
}

}  // namespace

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

}  // namespace sharkcheck
