#include "support/descriptor.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <array>
#include <cerrno>

#include "support/errors.h"

namespace sharkcheck {

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_errno(say("cannot make a pipe"));
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
}

Descriptor memory_file() {
  Descriptor file(memfd_create("sharkcheck", MFD_CLOEXEC));
  if (!file) throw_errno(say("cannot make a file in memory"));
  return file;
}

std::shared_ptr<void> map_shared(int file, size_t size) {
  if (ftruncate(file, static_cast<off_t>(size)) != 0)
    throw_errno(say("cannot size a file in memory"));
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (memory == MAP_FAILED) throw_errno(say("cannot share memory with a process"));
  return {memory, [size](void* mapped) { munmap(mapped, size); }};
}

bool write_all(int fd, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(fd, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(written);
  }
  return true;
}

}  // namespace sharkcheck
