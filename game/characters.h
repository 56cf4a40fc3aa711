#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <string_view>

namespace sharkcheck {

/// The characters of a file or a string, in constant memory, whichever of UTF-8, UTF-16 and
/// UTF-32 it is in. A byte that is none of them stands for itself, as in Latin-1.
class CharacterSource {
 public:
  static constexpr char32_t kEnd = 0xffffffff;

  /// Reads from `fd`, which it does not own. `name` is for error messages.
  CharacterSource(int fd, std::string name);
  /// `text` must outlive the source.
  CharacterSource(std::string_view text, std::string name);
  CharacterSource(const CharacterSource&) = delete;
  CharacterSource& operator=(const CharacterSource&) = delete;

  const std::string& name() const { return name_; }

  /// Every kind of line break comes as one '\n', every kind of space as ' ', and full-width digits
  /// as plain ones. Throws InputError if the file cannot be read, or on an interrupt while waiting.
  char32_t next();

  /// The bytes that have been read and not yet decoded, for a caller with a faster way through
  /// plain ASCII. Empty if the encoding is not a superset of ASCII.
  std::string_view buffered() const { return unit_ == 1 && !after_return_ ? unread_ : ""; }
  void skip(size_t bytes) { unread_.remove_prefix(bytes); }

  /// `action` runs inside next(), whenever the file has kept it waiting for about 2 ms in all, and
  /// so before any long wait. It may be empty.
  void when_idle(std::function<void()> action) { when_idle_ = std::move(action); }

 private:
  void notice_idleness();
  bool fill(size_t wanted);
  void detect_encoding();
  char32_t decode();

  int fd_ = -1;
  std::string name_;
  std::string buffer_;
  std::string_view unread_;
  int unit_ = 0;  ///< Bytes a code unit; 0 until known.
  bool big_endian_ = false;
  bool after_return_ = false;
  std::function<void()> when_idle_;
  std::chrono::nanoseconds waited_{0};  ///< Since when_idle_ last ran.
};

/// A whole text file as ASCII, cleaned as by CharacterSource. Other characters become '?'.
std::string to_plain_text(std::string_view bytes);

}  // namespace sharkcheck
