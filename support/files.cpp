#include "support/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <ctime>
#include <mutex>

#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr std::string_view kPartialPrefix = ".sharkcheck-partial-";
constexpr std::string_view kScratchPrefix = "sharkcheck-scratch-";

/// Whoever makes an entry locks it at once, so an older one with no lock has lost its owner.
bool is_abandoned(const fs::path& path) {
  constexpr time_t kSecondsToLock = 5;
  const Descriptor entry(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  return entry && fstat(entry.get(), &status) == 0 && status.st_uid == geteuid() &&
         std::time(nullptr) - status.st_mtime > kSecondsToLock &&
         flock(entry.get(), LOCK_EX | LOCK_NB) == 0;
}

void remove_abandoned(const fs::path& folder, std::string_view prefix) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().filename().native().starts_with(prefix) && is_abandoned(entry.path())) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

[[noreturn]] void cannot_read(const fs::path& path) {
  throw InputError(fmt::format("{}: cannot read: {}", path.string(), std::strerror(errno)));
}

/// A device or pipe, such as /dev/stdout, must be written to and not replaced.
bool is_special(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 &&
         (!S_ISREG(status.st_mode) || path.native().starts_with("/dev/std"));
}

}  // namespace

Descriptor open_for_reading(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) cannot_read(path);
  if (S_ISDIR(status.st_mode)) throw InputError(path.string() + ": is a folder, not a file");
  return file;
}

std::string read_file(const fs::path& path, size_t limit) {
  const Descriptor file = open_for_reading(path);
  std::string content;
  std::array<char, 16384> block;
  while (true) {
    const ssize_t count = read(file.get(), block.data(), block.size());
    if (count == 0) return content;
    if (count < 0 && errno != EINTR) cannot_read(path);
    if (count > 0) content.append(block.data(), count);
    if (content.size() > limit) {
      throw InputError(fmt::format("{}: longer than the limit of {} bytes", path.string(), limit));
    }
  }
}

void write_file(const fs::path& path, std::string_view content) {
  const std::string action = "cannot write " + path.string();
  if (is_special(path)) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file || !write_all(file.get(), content)) throw_errno(action);
    return;
  }
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw HarnessError(action + ": " + error.message());

  static std::atomic<unsigned> serial{0};
  const fs::path partial =
      path.parent_path() / fmt::format("{}{}-{}", kPartialPrefix, getpid(), serial++);
  const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_errno(action);
  flock(file.get(), LOCK_EX | LOCK_NB);
  if (!write_all(file.get(), content) || rename(partial.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(partial.c_str());
    errno = cause;
    throw_errno(action);
  }
}

void remove_abandoned_writes(const fs::path& folder) { remove_abandoned(folder, kPartialPrefix); }

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) throw HarnessError("cannot use the temporary folder (TMPDIR): " + error.message());
  static std::once_flag swept;
  std::call_once(swept, [&] { remove_abandoned(parent, kScratchPrefix); });

  std::string name = fs::absolute(parent / kScratchPrefix).string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw_errno("cannot make a folder in " + parent.string());
  path_ = name;
  lock_ = Descriptor(open(name.c_str(), O_RDONLY | O_CLOEXEC));
  flock(lock_.get(), LOCK_EX);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace sharkcheck
