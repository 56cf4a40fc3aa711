#include "harness/store/corpus.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/store/loader.h"
#include "oracle/game_tree.h"
#include "support/embedded.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> built_in_corpus_files();

namespace {

constexpr size_t kLongestFile = size_t{256} << 20;
constexpr size_t kMostNamed = 20;

void reject_if_any(const std::vector<std::string>& problems) {
  if (!problems.empty()) throw InputError(list_briefly(problems, "\n"));
}

std::optional<std::string> read_from_disk(const fs::path& file) {
  if (!is_there(file)) return std::nullopt;
  return read_file(file, kLongestFile);
}

}  // namespace

const Corpus& built_in_corpus() {
  static const Corpus corpus = [] {
    Loader loader([](const fs::path& path) -> std::optional<std::string> {
      for (const EmbeddedFile& file : built_in_corpus_files()) {
        if (file.path == path.native()) return std::string(file.content);
      }
      return std::nullopt;
    });
    std::vector<fs::path> files;
    for (const EmbeddedFile& file : built_in_corpus_files()) files.emplace_back(file.path);
    for (const char* first : {"regressions/", "samples/"}) {
      std::stable_partition(files.begin(), files.end(),
                            [&](const fs::path& file) { return file.native().starts_with(first); });
    }
    loader.add_folder("corpus", files, {});
    reject_if_any(loader.problems);
    return loader.corpus;
  }();
  return corpus;
}

std::vector<Board> built_in_boards(std::string_view prefix) {
  std::vector<Board> boards;
  for (const StoredCase& stored : built_in_corpus().cases) {
    if (is_board(stored.start) && stored.file.starts_with(prefix))
      boards.push_back(std::get<Board>(stored.start));
  }
  return boards;
}

std::vector<fs::path> files_under(const fs::path& folder, bool with_empty_folders) {
  std::vector<std::string> names;
  try {
    const auto options = fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
      if (entry->path().filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory() || (with_empty_folders && fs::is_empty(*entry))) {
        names.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(folder.string() + ": cannot read: " + error.code().message());
  }
  std::sort(names.begin(), names.end());
  return {names.begin(), names.end()};
}

std::string list_briefly(std::vector<std::string> names, std::string_view separator) {
  if (names.size() > kMostNamed) {
    names[kMostNamed] = fmt::format("and {} more", names.size() - kMostNamed);
    names.resize(kMostNamed + 1);
  }
  return join(names, separator);
}

Corpus load_corpus(const std::vector<fs::path>& paths, Deadline deadline) {
  Loader loader(read_from_disk);
  for (const fs::path& path : paths) {
    if (is_folder(path)) {
      loader.add_folder(path, files_under(path), deadline);
    } else {
      loader.add_file(path);
    }
  }
  reject_if_any(loader.problems);
  return std::move(loader.corpus);
}

std::vector<std::pair<size_t, std::string>> find_wrong_answers(
    const std::vector<StoredCase>& cases) {
  std::vector<std::pair<size_t, std::string>> wrong;
  for (size_t at = 0; at < cases.size(); ++at) {
    const StoredCase& stored = cases[at];
    if (!stored.answer || *stored.answer == answer_of(stored.start)) continue;
    wrong.emplace_back(at, fmt::format("{}: the stored answer is {}, but the rules give {}",
                                       stored.file, *stored.answer, answer_of(stored.start)));
  }
  return wrong;
}

void require_right_answers(const std::vector<StoredCase>& cases) {
  std::vector<std::string> problems;
  for (auto& wrong : find_wrong_answers(cases)) problems.push_back(std::move(wrong.second));
  reject_if_any(problems);
}

fs::path case_file(const fs::path& stem, const std::optional<Case>& start) {
  return stem.string() + (!start ? ".txt" : is_board(*start) ? ".in" : ".pos");
}

fs::path save_case(const fs::path& stem, const Case& start, Survives what) {
  write_file(stem.string() + ".ans", fmt::format("{}\n", answer_of(start)), what);
  write_file(case_file(stem, start), to_text(start), what);
  return case_file(stem, start);
}

bool add_case(const fs::path& folder, const Case& start) {
  const fs::path stem = folder / name_by_content(to_text(start));
  if (is_there(case_file(stem, start))) return false;
  save_case(stem, start);
  return true;
}

// The record goes first, since the rest can be made again from it, and the case last, so that
// whoever sees the case sees all three.
void save_finding(const fs::path& stem, Finding& finding) {
  const fs::path record = stem.string() + ".json";
  write_file(record, to_record(finding, record), Survives::kPowerCut);
  if (finding.start()) {
    save_case(stem, *finding.start(), Survives::kPowerCut);
  } else {
    write_file(case_file(stem, {}), content_of(finding), Survives::kPowerCut);
  }
  finding.file = case_file(stem, finding.start());
}

bool is_fuzzer_input_name(const std::string& name) {
  return name.size() == 40 && is_hexadecimal(name);
}

}  // namespace sharkcheck
