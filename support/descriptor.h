#pragma once

#include <unistd.h>

#include <memory>
#include <string_view>
#include <utility>

namespace sharkcheck {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor() { close(); }

  int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }
  void close() {
    if (fd_ >= 0) ::close(std::exchange(fd_, -1));
  }

 private:
  int fd_ = -1;
};

/// Both ends close on exec.
struct Pipe {
  Pipe();
  Descriptor read_end;
  Descriptor write_end;
};

/// A file that lives in memory. Throws HarnessError.
Descriptor memory_file();

/// Maps `file`, made `size` bytes long, so that other processes see what is written to it.
std::shared_ptr<void> map_shared(int file, size_t size);

/// Carries on through short writes and signals. False, with errno set, on an error.
bool write_all(int fd, std::string_view bytes);

}  // namespace sharkcheck
