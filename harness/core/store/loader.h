#pragma once

#include <functional>
#include <set>

#include "harness/core/store/corpus.h"
#include "support/message.h"

namespace sharkcheck {

inline bool is_hexadecimal(std::string_view word) {
  return !word.empty() && word.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// Decides what each file of a corpus is, and reads it.
class Loader {
 public:
  /// Gives a file's content, or nothing if there is no such file.
  using Read = std::function<std::optional<std::string>(const fs::path&)>;

  explicit Loader(Read read) : read_(std::move(read)) {}

  /// One that the user named, whatever it is called.
  void add_file(const fs::path& file);
  /// Those of `files` that are cases or findings. The rest are named as left out.
  void add_folder(const fs::path& folder, const std::vector<fs::path>& files, Deadline deadline);

  Corpus corpus;
  /// What is wrong with each damaged file.
  Messages problems;

 private:
  void load(const fs::path& file);
  void add_cases(const fs::path& file, const std::string& content);
  void add_raw_input(const fs::path& file, const std::string& content);
  std::optional<std::vector<int>> answers_beside(const fs::path& file, size_t cases);
  std::optional<Finding> record_beside(const fs::path& file);

  Read read_;
  /// The answer files and records that have been read along with a case.
  std::set<std::string> companions_;
};

}  // namespace sharkcheck
