#include "game/text_stream.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/errors.h"
#include "support/interrupt.h"

namespace sharkcheck {
namespace {

constexpr size_t kBufferSize = 1 << 16;
/// Enough to tell the encoding by.
constexpr size_t kSignatureSize = 4;
/// Long enough for a busy writer to refill a pipe, and too short for a person to notice.
constexpr std::chrono::milliseconds kIdleAfter{2};
constexpr std::chrono::milliseconds kForever{-1};

bool becomes_readable(int fd, std::chrono::milliseconds limit) {
  pollfd request{fd, POLLIN, 0};
  return poll(&request, 1, static_cast<int>(limit.count())) > 0;
}

}  // namespace

TextStream::TextStream(int fd, std::string name)
    : fd_(fd), name_(std::move(name)), buffer_(kBufferSize, '\0') {}

TextStream::TextStream(std::string_view bytes, std::string name)
    : name_(std::move(name)), decoder_(bytes), unread_(decoder_->decode(bytes)) {}

void TextStream::notice_idleness() {
  const auto began = std::chrono::steady_clock::now();
  const bool readable = becomes_readable(fd_, kIdleAfter);
  waited_ += std::chrono::steady_clock::now() - began;
  if (readable && waited_ < kIdleAfter) return;
  waited_ = {};
  when_idle_();
}

std::string_view TextStream::read_at_least(size_t wanted) {
  size_t size = 0;
  while (size < wanted && fd_ >= 0) {
    if (when_idle_) notice_idleness();
    if (interrupted() && !becomes_readable(fd_, {})) throw InputError(name_ + ": interrupted");
    const ssize_t count = read(fd_, buffer_.data() + size, buffer_.size() - size);
    if (count < 0 && errno == EAGAIN) {
      becomes_readable(fd_, kForever);
    } else if (count < 0 && errno != EINTR) {
      throw InputError(say("{file}: cannot read: {reason}",
                           {{"file", name_}, {"reason", describe_errno(errno)}}));
    }
    if (count == 0) fd_ = -1;
    if (count > 0) size += count;
  }
  return {buffer_.data(), size};
}

void TextStream::refill() {
  const std::string_view bytes = read_at_least(decoder_ ? 1 : kSignatureSize);
  if (!decoder_) decoder_.emplace(bytes);
  unread_ = decoder_->decode(bytes, fd_ < 0);
  if (unread_.empty()) return;
  if (ended_in_return_ && unread_.starts_with('\n')) skip(1);
  ended_in_return_ = unread_.ends_with('\r');
}

char32_t TextStream::next() {
  while (unread_.empty() && fd_ >= 0) refill();
  return unread_.empty() ? kEnd : take_plain_character(unread_);
}

}  // namespace sharkcheck
