#pragma once

#include <memory>
#include <string>
#include <string_view>

struct UConverter;

namespace sharkcheck {

inline constexpr const char* kUtf8 = "UTF-8";
/// What Windows saves in Korea, where the judge is. To ICU, "CP949" is IBM's smaller set.
inline constexpr const char* kCp949 = "windows-949";

/// Turns bytes into UTF-8, a piece at a time. This is the only place that knows about encodings.
class TextDecoder {
 public:
  /// For the text that begins with `start`: UTF-8, UTF-16 or UTF-32, or else `otherwise`.
  explicit TextDecoder(std::string_view start, const char* otherwise = kUtf8);

  const std::string& encoding() const { return encoding_; }

  /// The result lasts as long as `bytes`, and until the next call. A byte that is illegal in the
  /// encoding stands for itself, as in Latin-1. A byte order mark stays, as U+FEFF.
  std::string_view decode(std::string_view bytes, bool is_last = true);

 private:
  std::string encoding_;
  std::shared_ptr<UConverter> converter_;
  std::string text_;
};

/// `utf8` in `encoding`, as a TextDecoder names it. What that cannot spell is replaced.
std::string encoded(std::string_view utf8, const std::string& encoding);

/// Removes the first character of `utf8`, which must not be empty, and returns it in its plain
/// form: '\n' for any line break, ' ' for any space, ASCII for a full-width digit.
char32_t take_plain_character(std::string_view& utf8);

/// A whole text file as ASCII, with each character in its plain form, or else as '?'.
std::string to_plain_text(std::string_view bytes);

}  // namespace sharkcheck
