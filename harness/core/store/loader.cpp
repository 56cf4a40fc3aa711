#include "harness/core/store/loader.h"

#include <algorithm>

#include "game/bytes.h"
#include "game/reader.h"
#include "harness/core/store/out_folder.h"
#include "harness/core/store/own_files.h"
#include "oracle/game_tree.h"
#include "support/encoding.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::string extension_of(const fs::path& file) { return lowercase(file.extension().native()); }

/// What follows the prefix that libFuzzer gives an artifact's name, if the file has one.
std::optional<std::string> artifact_digest(const fs::path& file) {
  const std::string name = file.filename();
  if (is_fuzzer_input_name(name)) return name;
  for (const std::string_view prefix : {"crash-", "timeout-", "oom-", "leak-", "slow-unit-",
                                        "minimized-from-", "clusterfuzz-testcase"}) {
    if (name.starts_with(prefix) && !file.has_extension()) return name.substr(prefix.size());
  }
  return std::nullopt;
}

/// A person may call a board "timeout-case", and a typo in that is an error like any other.
bool is_raw_input(const fs::path& file, std::string_view content) {
  const std::optional<std::string> digest = artifact_digest(file);
  if (!digest) return file.extension() == ".bin" && is_hexadecimal(file.stem().native());
  const std::string text = to_plain_text(content);
  const auto digits =
      std::count_if(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
  const bool is_text = digits >= kCells && printable(text) == text;
  return (is_hexadecimal(*digest) && digest->size() >= kCells) ||
         file.filename().native().starts_with("clusterfuzz") || !is_text;
}

/// A campaign's own copy, which the fuzzer can find again.
bool is_working_case(const fs::path& file) {
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  const OutFolder campaign(folder.parent_path());
  return folder == campaign.corpus_folder() && has_digest_name(file) && campaign.exists();
}

/// Whether nobody would take it for a case: notes, or what a campaign keeps for itself.
bool is_no_case(const fs::path& file) {
  return extension_of(file) == ".md" || extension_of(file) == ".patch" || file.stem() == "README" ||
         file.filename() == "campaign.json" ||
         (file.extension() == ".bin" && file.parent_path().parent_path().filename() == "inputs");
}

std::vector<int> parse_answers(std::string_view bytes, const std::string& file) {
  std::vector<int> answers;
  const std::string text = to_plain_text(bytes);
  for (const std::string_view line : split(text, '\n')) {
    const std::string_view word = trim(line.substr(0, line.find('#')));
    if (word.empty()) continue;
    if (!number_in<int>(word)) {
      throw InputError(
          say("{file}: '{word}' is not an answer", {{"file", file}, {"word", word.substr(0, 24)}}));
    }
    answers.push_back(*number_in<int>(word));
  }
  return answers;
}

}  // namespace

std::optional<std::vector<int>> Loader::answers_beside(const fs::path& file, size_t cases) {
  std::optional<std::vector<int>> answers;
  fs::path source;
  std::string source_text;
  for (const char* extension : {".ans", ".out", ".ANS", ".OUT"}) {
    const fs::path other = fs::path(file).replace_extension(extension);
    const std::optional<std::string> text = other == file ? std::nullopt : read_(other);
    if (!text) continue;
    companions_.insert(other);
    if (!answers) {
      answers = parse_answers(source_text = *text, source = other);
    } else if (trim(to_plain_text(*text)) != trim(to_plain_text(source_text))) {
      corpus.left_out.push_back(say("{other} disagrees with {source}, and was left out.",
                                    {{"other", other.string()}, {"source", source.string()}}));
    }
  }
  if (answers && answers->size() != cases) {
    throw InputError(
        say("{file}: has {answers} answers, and the number of cases is {cases}",
            {{"file", source.string()}, {"answers", answers->size()}, {"cases", cases}}));
  }
  return answers;
}

std::optional<Finding> Loader::record_beside(const fs::path& file) {
  const fs::path record = fs::path(file).replace_extension(".json");
  const std::optional<std::string> text = read_(record);
  // Other tools keep JSON beside their cases too, but not under such a name.
  const bool is_ours =
      text && (has_digest_name(file) || file.parent_path().filename() == "findings" ||
               text->find("\"sanitized\"") != std::string::npos);
  if (!is_ours) return std::nullopt;
  companions_.insert(record);
  Finding finding = parse_record(*text, record);
  finding.file = file;
  return finding;
}

void Loader::add_cases(const fs::path& file, const std::string& content) {
  const std::vector<Case> starts = parse_cases(content, file);
  const std::optional<std::vector<int>> answers = answers_beside(file, starts.size());
  for (size_t at = 0; at < starts.size(); ++at) {
    corpus.cases.push_back({starts[at], file,
                            answers ? std::optional((*answers)[at]) : std::nullopt,
                            starts.size() == 1});
  }
}

// The file does not say which target or build it came from, so it is read as each one would.
void Loader::add_raw_input(const fs::path& file, const std::string& content) {
  const Script bytes(content.begin(), content.end());
  const auto from = [&](size_t at) { return std::span(bytes).subspan(std::min(at, bytes.size())); };
  const Case start = decode_case(bytes);
  const bool is_corpus_file = is_fuzzer_input_name(file.filename()) && bytes.size() <= kCaseBytes;
  try {
    add_cases(file, content);
  } catch (const InputError&) {
    corpus.cases.push_back({start, file});
  }
  if (is_corpus_file) return;
  Finding raw{"", {.start = start}};
  raw.file = file;
  raw.experiment = {
      {{Call::Method::kEveryCheck, {start}, {from(kCaseBytes).begin(), from(kCaseBytes).end()}}},
      true};
  if (bytes.size() > kCaseBytes) {
    Call& batch = raw.experiment.calls.emplace_back(Call{Call::Method::kBatch});
    for (size_t at = 0; at < bytes.size(); at += kCaseBytes)
      batch.cases.push_back(decode_case(from(at)));
  }
  corpus.findings.push_back(raw);
  raw.failure.start.reset();
  raw.experiment.calls = {{Call::Method::kText, {}, bytes}};
  corpus.findings.push_back(raw);
}

void Loader::load(const fs::path& file) {
  std::optional<Finding> finding = record_beside(file);
  if (finding && (file.extension() == ".json" || !finding->start())) {
    if (finding->start()) corpus.cases.push_back({*finding->start(), file});
  } else {
    const std::optional<std::string> content = read_(file);
    if (!content) open_for_reading(file);  // It says why not.
    is_raw_input(file, content.value_or("")) ? add_raw_input(file, content.value_or(""))
                                             : add_cases(file, content.value_or(""));
  }
  if (finding) corpus.findings.push_back(std::move(*finding));
}

void Loader::add_file(const fs::path& file) {
  const size_t before = corpus.cases.size();
  try {
    load(file);
    if (corpus.cases.size() > before && corpus.cases.back().answer &&
        corpus.cases.back().answer != answer_of(corpus.cases.back().start) &&
        is_working_case(file)) {
      throw InputError(say("{file}: its stored answer is wrong", {{"file", file.string()}}));
    }
  } catch (const InputError& error) {
    if (!is_working_case(file)) return problems.push_back(message_of(error));
    corpus.cases.resize(before);
    corpus.damaged.push_back(file);
    corpus.left_out.push_back(say("A damaged file of the working corpus was left out: {reason}",
                                  {{"reason", error.message()}}));
  }
}

void Loader::add_folder(const fs::path& folder, const std::vector<fs::path>& files,
                        Deadline deadline) {
  std::vector<fs::path> others;
  for (const fs::path& file : files) {
    if (deadline.passed())
      return corpus.left_out.push_back(
          say("There was no time to read all of {folder}.", {{"folder", folder.string()}}));
    std::error_code unknown;
    const std::string extension = extension_of(file);
    if (extension != ".in" && extension != ".pos" && !artifact_digest(file)) {
      others.push_back(file);
    } else if (fs::is_other(file, unknown)) {
      problems.push_back(say("{file}: is not a regular file", {{"file", file.string()}}));
    } else {
      add_file(file);
    }
  }
  // A record with no case beside it is a finding of the reader, or one that is not wholly saved.
  for (const fs::path& file : others) {
    if (file.extension() != ".json" || companions_.contains(file) || is_no_case(file)) continue;
    try {
      if (!record_beside(file)) continue;
      const fs::path text = fs::path(file).replace_extension(".txt");
      load(read_(text) ? text : file);
      companions_.insert({text, fs::path(file).replace_extension(".ans")});
    } catch (const InputError& error) {
      if (is_there(file))
        problems.emplace_back(message_of(error));  // Or another run has just moved it.
    }
  }
  Messages names;
  for (const fs::path& file : others) {
    if (!companions_.contains(file) && !is_no_case(file) && !is_working_case(file))
      names.emplace_back(file.string());
  }
  if (!names.empty()) {
    corpus.left_out.push_back(say("Left out, since a folder's cases end in .in or .pos: {names}.",
                                  {{"names", list_briefly(names)}}));
  }
}

}  // namespace sharkcheck
