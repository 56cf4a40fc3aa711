#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/clock.h"
#include "support/files.h"

namespace sharkcheck {

struct StoredCase {
  Case start;
  std::string file;
  std::optional<int> answer;  ///< From the answer file beside it, if there is one.
  bool is_alone = true;       ///< Its file holds no other case.
};

/// Samples first, then regressions, then the distilled boards, most deadly first.
const std::vector<StoredCase>& built_in_corpus();

/// The boards of the built-in corpus whose path starts with `prefix`, such as "samples/".
std::vector<Board> built_in_boards(std::string_view prefix = "");

/// The cases in files, and in folders at any depth, in order of name. In a folder it reads .in and
/// .pos files and libFuzzer's artifacts. Throws one InputError that names every damaged file.
/// Stops early at the deadline.
std::vector<StoredCase> load_cases(const std::vector<fs::path>& paths, Deadline deadline = {});

/// Sorted. Hidden files and folders are left out.
std::vector<fs::path> files_under(const fs::path& folder);

/// What is wrong with each stored answer that is not the oracle's, by index.
std::vector<std::pair<size_t, std::string>> find_wrong_answers(
    const std::vector<StoredCase>& cases);

/// Throws an InputError that names them.
void require_right_answers(const std::vector<StoredCase>& cases);

/// Sixteen hexadecimal digits.
std::string name_by_content(std::string_view content);

/// Writes STEM.ans and then STEM.in or STEM.pos, whose path it returns.
fs::path save_case(const fs::path& stem, const Case& start);

/// As save_case(), under its content's name. False if it was there already.
bool add_case(const fs::path& folder, const Case& start);

/// Whether libFuzzer gives its corpus files such a name: forty hexadecimal digits.
bool is_fuzzer_input_name(const std::string& name);

}  // namespace sharkcheck
