#include "harness/solvers/upkeep/case_files.h"

#include <fmt/format.h>

#include "harness/solvers/upkeep/upkeep.h"
#include "oracle/game_tree.h"
#include "sharkcheck/game/text.h"
#include "support/encoding.h"
#include "support/replacing.h"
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

}  // namespace

Corpus load_checked(const std::vector<fs::path>& paths) {
  Corpus corpus = load_corpus(paths);
  if (interrupted()) throw InputError("interrupted");
  require_right_answers(corpus.cases);
  return corpus;
}

std::set<std::string> files_of_findings(const Corpus& corpus) {
  std::set<std::string> files;
  for (const Finding& finding : corpus.findings) files.insert(finding.file);
  return files;
}

bool is_protected(const StoredCase& stored, const fs::path& root,
                  const std::set<std::string>& findings) {
  const fs::path whole = fs::absolute(stored.file).lexically_normal();
  return std::find(whole.begin(), whole.end(), "regressions") != whole.end() ||
         lies_in(stored, root, "regressions") || lies_in(stored, root, "samples") ||
         lies_in(stored, root, "findings") || findings.contains(stored.file);
}

void write_all_or_none(const FileContents& files) {
  for (const auto& file : files)
    require_replaceable(file.first, [&](std::string_view old) { return old == file.second; });
  for (const auto& [path, content] : files) write_file(path, content);
}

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

std::set<fs::path> linked_cases(const Corpus& corpus, const fs::path& folder) {
  const fs::path root = real_path(folder);
  std::set<fs::path> linked;
  for (const StoredCase& stored : corpus.cases) {
    const fs::path real = real_path(stored.file);
    if (real != root / fs::path(stored.file).lexically_relative(folder)) linked.insert(real);
  }
  return linked;
}

}  // namespace sharkcheck
