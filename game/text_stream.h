#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "support/encoding.h"

namespace sharkcheck {

/// The text of a file, a pipe or a string, in constant memory.
class TextStream {
 public:
  static constexpr char32_t kEnd = 0xffffffff;

  /// Reads from `fd`, which it does not own. `name` is for error messages.
  TextStream(int fd, std::string name);
  /// `bytes` must outlive the stream.
  TextStream(std::string_view bytes, std::string name);
  TextStream(const TextStream&) = delete;
  TextStream& operator=(const TextStream&) = delete;

  const std::string& name() const { return name_; }

  /// The next character, as take_plain_character() gives it. Throws InputError if the file cannot
  /// be read, or on an interrupt while waiting.
  char32_t next();

  /// The UTF-8 that is at hand, for a caller with a faster way through plain ASCII.
  std::string_view buffered() const { return unread_; }
  void skip(size_t bytes) { unread_.remove_prefix(bytes); }

  /// `action` runs inside next(), whenever the file has kept it waiting for about 2 ms in all, and
  /// so before any long wait. It may be empty.
  void when_idle(std::function<void()> action) { when_idle_ = std::move(action); }

 private:
  void notice_idleness();
  std::string_view read_at_least(size_t wanted);
  void refill();

  int fd_ = -1;
  std::string name_;
  std::string buffer_;
  std::optional<TextDecoder> decoder_;
  std::string_view unread_;
  bool ended_in_return_ = false;  ///< Whether the last piece did: its line feed may follow.
  std::function<void()> when_idle_;
  std::chrono::nanoseconds waited_{0};  ///< Since when_idle_ last ran.
};

}  // namespace sharkcheck
