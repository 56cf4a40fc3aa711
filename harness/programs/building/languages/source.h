#pragma once

#include <string>
#include <vector>

#include "support/files.h"
#include "support/message.h"

namespace sharkcheck {

/// One file of a program's text.
struct Source {
  /// As the user gave it.
  fs::path path;
  /// UTF-8 without a byte order mark, whatever the file was.
  std::string text;
  Messages warnings;

  fs::path folder() const { return fs::absolute(path).parent_path(); }
  /// The path, fit for a message.
  std::string name() const;
};

/// Reads UTF-8, UTF-16, UTF-32 or CP949.
Source read_source(const fs::path& path);

/// A word, a quoted string or one other character. Points into the text.
using SourceToken = std::string_view;

/// For C and its kin. Drops comments and white space. Rough, but enough to find names.
std::vector<SourceToken> tokens_of(std::string_view text);

inline bool is_string(SourceToken token) {
  return token[0] == '"' || token[0] == '\'' || token[0] == '`';
}

}  // namespace sharkcheck
