#include "game/characters.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/errors.h"
#include "support/interrupt.h"
#include "support/utf8.h"

namespace sharkcheck {
namespace {

using namespace std::string_view_literals;

constexpr size_t kBufferSize = 1 << 16;
constexpr char32_t kDosEndOfFile = 0x1a;
constexpr char32_t kFullWidthZero = 0xff10;
/// Long enough for a busy writer to refill a pipe, and too short for a person to notice.
constexpr std::chrono::milliseconds kPatience{2};
constexpr std::chrono::milliseconds kForever{-1};

bool becomes_readable(int fd, std::chrono::milliseconds limit) {
  pollfd request{fd, POLLIN, 0};
  return poll(&request, 1, static_cast<int>(limit.count())) > 0;
}

bool is_space(char32_t code) {
  return code == '\t' || code == '\v' || code == '\f' || code == kDosEndOfFile || code == 0xa0 ||
         (code >= 0x2000 && code <= 0x200f) || code == 0x202f || code == 0x205f || code == 0x2060 ||
         code == 0x3000 || code == 0xfeff;
}

}  // namespace

CharacterSource::CharacterSource(int fd, std::string name)
    : fd_(fd), name_(std::move(name)), buffer_(kBufferSize, '\0') {}

CharacterSource::CharacterSource(std::string_view text, std::string name)
    : name_(std::move(name)), unread_(text) {}

void CharacterSource::notice_idleness() {
  const auto began = std::chrono::steady_clock::now();
  const bool readable = becomes_readable(fd_, kPatience);
  waited_ += std::chrono::steady_clock::now() - began;
  if (readable && waited_ < kPatience) return;
  waited_ = {};
  when_idle_();
}

bool CharacterSource::fill(size_t wanted) {
  while (unread_.size() < wanted && fd_ >= 0) {
    if (when_idle_) notice_idleness();
    if (interrupted() && !becomes_readable(fd_, {})) throw InputError(name_ + ": interrupted");
    const size_t kept = unread_.size();
    if (kept > 0) std::memmove(buffer_.data(), unread_.data(), kept);
    const ssize_t count = read(fd_, buffer_.data() + kept, buffer_.size() - kept);
    if (count < 0 && errno == EAGAIN) {
      becomes_readable(fd_, kForever);
    } else if (count < 0 && errno != EINTR) {
      throw InputError(name_ + ": cannot read: " + std::strerror(errno));
    }
    if (count == 0) fd_ = -1;
    unread_ = {buffer_.data(), kept + (count > 0 ? count : 0)};
  }
  return unread_.size() >= wanted;
}

void CharacterSource::detect_encoding() {
  const bool long_enough = fill(4);
  const auto zeros_at = [&](int at) {
    return long_enough && unread_[at] == 0 && unread_[at + 2] == 0 && unread_[1 - at] != 0;
  };
  unit_ = 1;
  if (unread_.starts_with("\xff\xfe\0\0"sv) || unread_.starts_with("\0\0\xfe\xff"sv)) {
    unit_ = 4;
    big_endian_ = unread_[0] == 0;
  } else if (unread_.starts_with("\xff\xfe") || zeros_at(1)) {
    unit_ = 2;
  } else if (unread_.starts_with("\xfe\xff") || zeros_at(0)) {
    unit_ = 2;
    big_endian_ = true;
  }
}

char32_t CharacterSource::decode() {
  if (unit_ == 0) detect_encoding();
  if (!fill(unit_)) {
    // Half a code unit is damage, unless it is a line break that another tool appended.
    const bool damaged = unread_.find_first_not_of("\r\n") != std::string_view::npos;
    unread_ = {};
    return damaged ? 0 : kEnd;
  }
  if (unit_ == 1) {
    if ((unread_[0] & 0x80) != 0) fill(4);
    const Utf8Character character = decode_utf8(unread_);
    skip(character.length);
    return character.code;
  }
  char32_t code = 0;
  for (int at = 0; at < unit_; ++at) {
    code = code << 8 | static_cast<uint8_t>(unread_[big_endian_ ? at : unit_ - 1 - at]);
  }
  skip(unit_);
  return code > 0x10ffff ? 0 : code;
}

char32_t CharacterSource::next() {
  char32_t code = decode();
  if (after_return_ && code == '\n') code = decode();
  after_return_ = code == '\r';
  if (after_return_ && unit_ == 1 && unread_.starts_with('\n')) {
    skip(1);
    after_return_ = false;
  }
  if (code == '\r' || code == 0x2028 || code == 0x2029) return '\n';
  if (code >= kFullWidthZero && code <= kFullWidthZero + 9) return '0' + (code - kFullWidthZero);
  return is_space(code) ? ' ' : code;
}

std::string to_plain_text(std::string_view bytes) {
  CharacterSource source(bytes, "text");
  std::string text;
  for (char32_t code = source.next(); code != CharacterSource::kEnd; code = source.next()) {
    text += code < 0x80 ? static_cast<char>(code) : '?';
  }
  return text;
}

}  // namespace sharkcheck
