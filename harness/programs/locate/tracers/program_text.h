#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/programs/building/languages/source.h"

namespace sharkcheck {

/// A program's files as one numbered text: the main file, and then each local header or module.
/// Traces count lines in it, so only a report has to know that there are several files.
class ProgramText {
 public:
  struct File {
    Source source;
    /// Its line 1 is line `offset + 1` of the whole.
    int offset = 0;
  };
  struct Macro {
    std::string name;
    /// That of its #define.
    int line = 0;
    bool has_parameters = false;
  };

  explicit ProgramText(const Source& main);

  const std::vector<File>& files() const { return files_; }
  const File& file_at(int line) const;
  /// The offset that the next file needs. It leaves a line between the two.
  int next_offset() const { return static_cast<int>(lines.size()); }
  /// Reads a further file, unless it is there already, and returns its offset.
  int add(const fs::path& path, int offset);

  /// By number, from 1. In C and C++ they are as the preprocessor leaves them.
  std::vector<std::string> lines;
  /// The program's own macros that each line uses, directly or through another.
  std::map<int, std::vector<Macro>> macros;

 private:
  void append(const Source& source, int offset);

  std::vector<File> files_;
};

}  // namespace sharkcheck
