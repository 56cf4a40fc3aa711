#include "harness/store/corpus.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "game/bytes.h"
#include "game/reader.h"
#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/embedded.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {

std::span<const EmbeddedFile> built_in_corpus_files();

namespace {

constexpr size_t kLongestFile = size_t{256} << 20;
constexpr size_t kMostNamedProblems = 20;

bool has_case_extension(const fs::path& file) {
  std::string extension = file.extension();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(letter));
  return extension == ".in" || extension == ".pos";
}

bool has_artifact_name(const fs::path& file) {
  constexpr std::array kPrefixes = {"crash-",
                                    "timeout-",
                                    "oom-",
                                    "leak-",
                                    "slow-unit-",
                                    "minimized-from-",
                                    "clusterfuzz-testcase"};
  const std::string name = file.filename();
  const auto is_prefix = [&](const char* prefix) { return name.starts_with(prefix); };
  return !file.has_extension() &&
         (is_fuzzer_input_name(name) || std::any_of(kPrefixes.begin(), kPrefixes.end(), is_prefix));
}

std::vector<int> parse_answers(std::string_view bytes, const std::string& file) {
  std::vector<int> answers;
  const std::string text = to_plain_text(bytes);
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view word = trim(line.substr(0, line.find('#')));
    if (word.empty()) continue;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), answers.emplace_back());
    if (error != std::errc() || end != word.end()) {
      throw InputError(fmt::format("{}: '{}' is not an answer", file, word.substr(0, 24)));
    }
  }
  return answers;
}

struct TextFile {
  std::string name;
  std::string_view content;
};

void append_cases(const TextFile& cases, const std::optional<TextFile>& answer_file,
                  std::vector<StoredCase>& into) {
  const std::vector<Case> starts = parse_cases(cases.content, cases.name);
  std::vector<int> answers;
  if (answer_file) {
    answers = parse_answers(answer_file->content, answer_file->name);
    if (answers.size() != starts.size()) {
      throw InputError(fmt::format("{}: holds {} for {}", answer_file->name,
                                   counted(answers.size(), "answer"),
                                   counted(starts.size(), "case")));
    }
  }
  for (size_t at = 0; at < starts.size(); ++at) {
    into.push_back({starts[at], cases.name, answer_file ? std::optional(answers[at]) : std::nullopt,
                    starts.size() == 1});
  }
}

void load_file(const fs::path& file, std::vector<StoredCase>& into) {
  const std::string content = read_file(file, kLongestFile);
  if (has_artifact_name(file)) {
    const auto* bytes = reinterpret_cast<const uint8_t*>(content.data());
    try {
      append_cases({file, content}, std::nullopt, into);
    } catch (const InputError&) {
      into.push_back({decode_case({bytes, content.size()}), file});
    }
    return;
  }
  for (const char* extension : {".ans", ".out"}) {
    const fs::path answers = fs::path(file).replace_extension(extension);
    std::error_code unknown;
    if (answers == file || !fs::exists(answers, unknown)) continue;
    const std::string answer_text = read_file(answers);
    return append_cases({file, content}, TextFile{answers, answer_text}, into);
  }
  append_cases({file, content}, std::nullopt, into);
}

void reject_if_any(std::vector<std::string> problems) {
  if (problems.empty()) return;
  if (problems.size() > kMostNamedProblems) {
    const size_t more = problems.size() - kMostNamedProblems;
    problems.resize(kMostNamedProblems);
    problems.push_back(fmt::format("and {} more", more));
  }
  throw InputError(join(problems, "\n"));
}

}  // namespace

const std::vector<StoredCase>& built_in_corpus() {
  static const std::vector<StoredCase> corpus = [] {
    std::vector<StoredCase> cases;
    const auto files = built_in_corpus_files();
    for (const EmbeddedFile& file : files) {
      if (file.path.ends_with(".ans")) continue;
      const std::string answers = fs::path(file.path).replace_extension(".ans");
      std::optional<TextFile> answer_file;
      for (const EmbeddedFile& other : files) {
        if (other.path == answers) answer_file = {answers, other.content};
      }
      append_cases({std::string(file.path), file.content}, answer_file, cases);
    }
    for (const char* first : {"regressions/", "samples/"}) {
      std::stable_partition(cases.begin(), cases.end(), [&](const StoredCase& stored) {
        return stored.file.starts_with(first);
      });
    }
    return cases;
  }();
  return corpus;
}

std::vector<Board> built_in_boards(std::string_view prefix) {
  std::vector<Board> boards;
  for (const StoredCase& stored : built_in_corpus()) {
    if (is_board(stored.start) && stored.file.starts_with(prefix)) {
      boards.push_back(std::get<Board>(stored.start));
    }
  }
  return boards;
}

std::vector<fs::path> files_under(const fs::path& folder) {
  std::vector<std::string> names;
  try {
    const auto options = fs::directory_options::follow_directory_symlink;
    for (fs::recursive_directory_iterator entry(folder, options), end; entry != end; ++entry) {
      if (entry->path().filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory()) {
        names.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(folder.string() + ": cannot read: " + error.code().message());
  }
  std::sort(names.begin(), names.end());
  return {names.begin(), names.end()};
}

std::vector<StoredCase> load_cases(const std::vector<fs::path>& paths, Deadline deadline) {
  std::vector<StoredCase> cases;
  std::vector<std::string> problems;
  for (const fs::path& path : paths) {
    std::error_code unknown;
    const bool is_folder = fs::is_directory(path, unknown);
    for (const fs::path& file : is_folder ? files_under(path) : std::vector{path}) {
      if (is_folder && !has_case_extension(file) && !has_artifact_name(file)) continue;
      if (deadline.passed()) break;
      try {
        if (is_folder && fs::is_other(file, unknown))
          throw InputError(file.string() + ": is not a regular file");
        load_file(file, cases);
      } catch (const InputError& error) {
        problems.emplace_back(error.what());
      }
    }
  }
  reject_if_any(std::move(problems));
  return cases;
}

std::vector<std::pair<size_t, std::string>> find_wrong_answers(
    const std::vector<StoredCase>& cases) {
  std::vector<std::pair<size_t, std::string>> wrong;
  GameTree tree;
  for (size_t at = 0; at < cases.size(); ++at) {
    if (!cases[at].answer) continue;
    tree.grow(cases[at].start);
    if (tree.answer() == *cases[at].answer) continue;
    wrong.emplace_back(at, fmt::format("{}: the stored answer is {}, but the rules give {}",
                                       cases[at].file, *cases[at].answer, tree.answer()));
  }
  return wrong;
}

void require_right_answers(const std::vector<StoredCase>& cases) {
  std::vector<std::string> problems;
  for (auto& wrong : find_wrong_answers(cases)) problems.push_back(std::move(wrong.second));
  reject_if_any(std::move(problems));
}

std::string name_by_content(std::string_view content) {
  return fmt::format("{:016x}", hash_bytes(content));
}

fs::path save_case(const fs::path& stem, const Case& start) {
  fs::path file = stem.string() + (is_board(start) ? ".in" : ".pos");
  write_file(stem.string() + ".ans", fmt::format("{}\n", GameTree(start).answer()));
  write_file(file, to_text(start));
  return file;
}

bool add_case(const fs::path& folder, const Case& start) {
  const fs::path stem = folder / name_by_content(to_text(start));
  std::error_code unknown;
  if (fs::exists(stem.string() + (is_board(start) ? ".in" : ".pos"), unknown)) return false;
  save_case(stem, start);
  return true;
}

bool is_fuzzer_input_name(const std::string& name) {
  return name.size() == 40 && name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

}  // namespace sharkcheck
