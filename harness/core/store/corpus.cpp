#include "harness/core/store/corpus.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/core/store/loader.h"
#include "harness/core/store/own_files.h"
#include "oracle/game_tree.h"
#include "support/embedded.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> built_in_corpus_files();

namespace {

constexpr size_t kLongestFile = size_t{256} << 20;
constexpr size_t kMostNamed = 20;

void reject_if_any(const Messages& problems) {
  if (!problems.empty()) throw InputError(list_briefly(problems, "\n"));
}

std::optional<std::string> read_from_disk(const fs::path& file) {
  if (!is_there(file)) return std::nullopt;
  return read_file(file, kLongestFile);
}

std::string answer_text(const Case& start) { return fmt::format("{}\n", answer_of(start)); }

/// For a file beside a record, which `before` was written to. The user's edits of it are kept.
void update_file(const fs::path& file, const std::optional<std::string>& before,
                 const std::string& now) {
  if (before == now && is_there(file)) return;
  replace_file(
      file, now, [&](std::string_view old) { return before == old; }, Survives::kPowerCut);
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
    throw InputError(
        say("{file}: cannot read: {reason}",
            {{"file", folder.string()}, {"reason", describe_errno(error.code().value())}}));
  }
  std::sort(names.begin(), names.end());
  return {names.begin(), names.end()};
}

Message list_briefly(Messages names, std::string_view separator) {
  if (names.size() > kMostNamed) {
    names[kMostNamed] = say("and {count} more", {{"count", names.size() - kMostNamed}});
    names.resize(kMostNamed + 1);
  }
  return joined(names, separator);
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

std::vector<std::pair<size_t, Message>> find_wrong_answers(const std::vector<StoredCase>& cases) {
  std::vector<std::pair<size_t, Message>> wrong;
  for (size_t at = 0; at < cases.size(); ++at) {
    const StoredCase& stored = cases[at];
    if (!stored.answer || *stored.answer == answer_of(stored.start)) continue;
    wrong.emplace_back(at, say("{file}: the stored answer is {stored}, but the rules give {right}",
                               {{"file", stored.file},
                                {"stored", *stored.answer},
                                {"right", answer_of(stored.start)}}));
  }
  return wrong;
}

void require_right_answers(const std::vector<StoredCase>& cases) {
  Messages problems;
  for (auto& wrong : find_wrong_answers(cases)) problems.push_back(std::move(wrong.second));
  reject_if_any(problems);
}

fs::path case_file(const fs::path& stem, const std::optional<Case>& start) {
  return stem.string() + (!start ? ".txt" : is_board(*start) ? ".in" : ".pos");
}

fs::path save_case(const fs::path& stem, const Case& start, Survives what) {
  fs::path file = case_file(stem, start);
  // A damaged case that was set aside leaves its answer behind.
  const auto is_left_behind = [&](std::string_view /*old*/) {
    return has_digest_name(file) && !is_there(file);
  };
  replace_file(stem.string() + ".ans", answer_text(start), is_left_behind, what);
  write_file(file, to_text(start), what);
  return file;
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
  const std::optional<Finding> earlier = save_record(record, finding);
  if (finding.start()) {
    const bool had_case = earlier && earlier->start();
    update_file(stem.string() + ".ans",
                had_case ? std::optional(answer_text(*earlier->start())) : std::nullopt,
                answer_text(*finding.start()));
  }
  const fs::path file = case_file(stem, finding.start());
  update_file(file, earlier ? std::optional(content_of(*earlier)) : std::nullopt,
              content_of(finding));
  finding.file = file;
}

bool is_fuzzer_input_name(const std::string& name) {
  return name.size() == 40 && is_hexadecimal(name);
}

}  // namespace sharkcheck
