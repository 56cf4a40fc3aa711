#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/text_stream.h"
#include "game/tokens.h"
#include "sharkcheck/game/text.h"
#include "support/message.h"

namespace sharkcheck {

/// Reads boards and positions from text as people really save it, in constant memory.
/// docs/reference.md lists the forms that it takes and its limits.
class CaseReader {
 public:
  /// Reads from `fd`, which it does not own. `name` is for error messages.
  CaseReader(int fd, std::string name) : source_(fd, std::move(name)) {}
  /// `text` must outlive the reader.
  CaseReader(std::string_view text, std::string name) : source_(text, std::move(name)) {}

  /// The next case, or nothing at the end. Throws an InputError with file, line and cause for
  /// text that is not a legal case, and for text that holds no case at all.
  std::optional<Case> next();

  /// Throws an InputError with the file and last line of the case that next() just gave.
  [[noreturn]] void reject_last_case(const Message& cause) const;

  /// `action` runs inside next() before any long wait for a terminal or a pipe. It may be empty.
  void when_idle(std::function<void()> action) { source_.when_idle(std::move(action)); }

 private:
  struct Word {
    std::string text;
    bool ends_line = false;
  };

  std::optional<Case> next_by_words();
  char32_t next_character();
  Word next_word();
  std::optional<int> value_of(const std::string& word) const;
  void skip_title(const Word& first);
  void end_line();
  [[noreturn]] void reject(const Message& cause) const;

  TextStream source_;
  std::vector<Token> tokens_;
  uint64_t line_ = 1;
  uint64_t last_case_line_ = 0;  ///< Where the last case ended; 0 before the first.
  size_t idle_characters_ = 0;   ///< Read since the last case.
  bool saw_text_ = false;
  bool ended_ = false;
};

}  // namespace sharkcheck
