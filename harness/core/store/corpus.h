#pragma once

#include "harness/core/store/finding.h"
#include "support/message.h"

namespace sharkcheck {

struct StoredCase {
  Case start;
  std::string file;
  std::optional<int> answer;  ///< From the answer file beside it, if there is one.
  bool is_alone = true;       ///< Its file holds no other case.
};

/// What some files and folders hold.
struct Corpus {
  std::vector<StoredCase> cases;
  /// What takes more than a case: the records of findings, and fuzzers' raw inputs, read in every
  /// way that a target would read them. Their cases are among `cases` too, under the same file.
  std::vector<Finding> findings;
  /// A sentence for whatever was not read.
  Messages left_out;
  /// Those of a campaign's working corpus. They are named in `left_out`.
  std::vector<fs::path> damaged;
};

/// Samples first, then regressions, then the distilled boards, most deadly first.
const Corpus& built_in_corpus();

/// The boards of the built-in corpus whose path starts with `prefix`, such as "samples/".
std::vector<Board> built_in_boards(std::string_view prefix = "");

/// Reads files, and folders at any depth, in order of name. In a folder it reads .in and .pos
/// files, findings and libFuzzer's artifacts. Throws one InputError that names every damaged file.
/// Stops early at the deadline.
Corpus load_corpus(const std::vector<fs::path>& paths, Deadline deadline = {});

/// Sorted. Hidden files and folders are left out. An empty folder can be listed as a file is.
std::vector<fs::path> files_under(const fs::path& folder, bool with_empty_folders = false);

/// "a, b, c and 7 more"
Message list_briefly(Messages names, std::string_view separator = ", ");

/// What is wrong with each stored answer that is not the oracle's, by index.
std::vector<std::pair<size_t, Message>> find_wrong_answers(const std::vector<StoredCase>& cases);
/// Throws an InputError that names them.
void require_right_answers(const std::vector<StoredCase>& cases);

/// STEM.in, STEM.pos, or with no case STEM.txt.
fs::path case_file(const fs::path& stem, const std::optional<Case>& start);

/// Writes STEM.ans and then the case's file, whose path it returns.
fs::path save_case(const fs::path& stem, const Case& start, Survives what = Survives::kKill);

/// As save_case(), under its content's name. False if it was there already.
bool add_case(const fs::path& folder, const Case& start);

/// Writes the record and the case to disk, and sets the finding's file.
void save_finding(const fs::path& stem, Finding& finding);

/// Whether libFuzzer gives its corpus files such a name: forty hexadecimal digits.
bool is_fuzzer_input_name(const std::string& name);

}  // namespace sharkcheck
