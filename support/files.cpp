#include "support/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <map>
#include <mutex>
#include <set>

#include "support/errors.h"
#include "support/replacing.h"

namespace sharkcheck {
namespace {

constexpr std::string_view kPartialPrefix = ".sharkcheck-partial-";
constexpr std::string_view kScratchPrefix = "sharkcheck-scratch-";

/// A file of its own name inside a scratch root proves that it is ours. Its name alone does not.
fs::path mark_of(const fs::path& root) { return root / root.filename(); }

/// Whoever makes an entry locks it at once. So a partial file with no lock has lost its owner if it
/// is not new, or if the process in its name is gone. A scratch root is marked only once locked.
bool is_abandoned(const fs::path& path, std::string_view prefix) {
  constexpr time_t kSecondsToLock = 5;
  const Descriptor entry(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat status {};
  if (!entry || fstat(entry.get(), &status) != 0 || status.st_uid != geteuid()) return false;
  const auto is_free = [&] { return flock(entry.get(), LOCK_EX | LOCK_NB) == 0; };
  if (prefix == kScratchPrefix) return is_there(mark_of(path)) && is_free();
  const pid_t owner = std::atoi(path.filename().c_str() + prefix.size());
  const bool is_gone = owner > 0 && kill(owner, 0) != 0 && errno == ESRCH;
  return S_ISREG(status.st_mode) &&
         (is_gone || std::time(nullptr) - status.st_mtime > kSecondsToLock) && is_free();
}

void remove_abandoned(const fs::path& folder, std::string_view prefix) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().filename().native().starts_with(prefix) &&
        is_abandoned(entry.path(), prefix)) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

/// `prefix`, this process's number and a dash.
std::string own_name(std::string_view prefix) { return fmt::format("{}{}-", prefix, getpid()); }

void remove_abandoned_once(const fs::path& folder, std::string_view prefix) {
  static std::mutex mutex;
  static std::set<std::string> swept;
  const std::lock_guard lock(mutex);
  if (swept.insert(folder / prefix).second) remove_abandoned(folder, prefix);
}

fs::path make_folder(const fs::path& stem) {
  std::string name = stem.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw_errno(say("cannot make a folder in {parent_path}",
                    {{"parent_path", stem.parent_path().string()}}));
  return name;
}

[[noreturn]] void cannot_read(const fs::path& path) {
  throw InputError(say("{file}: cannot read: {reason}",
                       {{"file", path.string()}, {"reason", describe_errno(errno)}}));
}

/// The folders that hold this process's scratch folders, by their stems, and their lock.
struct ScratchRoots {
  std::mutex mutex;
  std::map<fs::path, std::weak_ptr<const ScratchFolder::Root>> by_stem;
};

ScratchRoots& scratch_roots() {
  static ScratchRoots roots;
  return roots;
}

/// Replaces whatever is there. `action` opens the message of an error.
void write_and_rename(const fs::path& path, std::string_view content, Survives what,
                      const Message& action) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw_errno(action, error.value());

  static std::atomic<unsigned> serial{0};
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  remove_abandoned_once(folder, kPartialPrefix);
  const fs::path partial = folder / (own_name(kPartialPrefix) + std::to_string(serial++));
  const bool syncs = what == Survives::kPowerCut;
  const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) throw_errno(action);
  flock(file.get(), LOCK_EX | LOCK_NB);
  if (!write_all(file.get(), content) || (syncs && fsync(file.get()) != 0) ||
      rename(partial.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    unlink(partial.c_str());
    errno = cause;
    throw_errno(action);
  }
  if (syncs) fsync(Descriptor(open(folder.c_str(), O_RDONLY | O_CLOEXEC)).get());
}

}  // namespace

struct ScratchFolder::Root {
  explicit Root(const fs::path& stem)
      : path(make_folder(stem)), lock(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(lock.get(), LOCK_EX);
    close(open(mark_of(path).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  }
  ~Root() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  /// Whether `file` lies in one of this process's.
  static bool any_holds(const fs::path& file) {
    const std::string name = file.lexically_normal();
    const std::lock_guard guard(scratch_roots().mutex);
    return std::ranges::any_of(scratch_roots().by_stem, [&](const auto& entry) {
      const std::shared_ptr<const Root> root = entry.second.lock();
      return root && name.starts_with((root->path / "").lexically_normal().native());
    });
  }

  fs::path path;
  Descriptor lock;
};

Descriptor open_for_reading(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  if (!file || fstat(file.get(), &status) != 0) cannot_read(path);
  if (S_ISDIR(status.st_mode))
    throw InputError(say("{path}: is a folder, not a file", {{"path", path.string()}}));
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
      throw InputError(say("{path}: longer than the limit of {limit} bytes",
                           {{"path", path.string()}, {"limit", limit}}));
    }
  }
}

ForeignFile::ForeignFile(const fs::path& path)
    : HarnessError(say("{path} is in the way, and is not sharkcheck's to replace. Name another "
                       "place to write to, or move it away.",
                       {{"path", path.string()}})) {}

bool is_stream(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return false;
  // The shell may have sent these to a regular file.
  const bool is_inherited = path == "/dev/stdout" || path == "/dev/stderr" ||
                            (path.parent_path() == "/dev/fd" && path.filename() != "0");
  return is_inherited || S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode);
}

fs::path real_path(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  fs::path followed = fs::absolute(path, error);
  for (int links = 0; links < kMostLinks; ++links) {
    const fs::path real = fs::weakly_canonical(followed, error);
    if (error) break;
    // The path may have gone through a missing folder and back, and on into a link.
    if (real != followed) {
      followed = real;
    } else if (fs::is_symlink(real, error)) {
      followed = real.parent_path() / fs::read_symlink(real, error);
    } else {
      break;
    }
  }
  return followed.has_filename() ? followed : followed.parent_path();
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = real_path(path).lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

void require_replaceable(const fs::path& path, const IsOurs& is_ours) {
  constexpr size_t kLongestOwnFile = size_t{256} << 20;
  const fs::path file = real_path(path);
  std::error_code unknown;
  if (is_stream(path) || !is_there(file)) return;
  if (!fs::is_regular_file(file, unknown)) throw ForeignFile(path);
  try {
    const std::string content = read_file(file, kLongestOwnFile);
    if (content.empty() || is_ours(content)) return;
  } catch (const InputError&) {
    if (!is_there(file)) return;  // Another run has just removed it.
  }
  throw ForeignFile(path);
}

void replace_file(const fs::path& path, std::string_view content, const IsOurs& is_ours,
                  Survives what) {
  const Message action = say("cannot write {name}", {{"name", path.string()}});
  if (is_stream(path)) {
    const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!file || !write_all(file.get(), content)) throw_errno(action);
    return;
  }
  require_replaceable(path, [&](std::string_view old) { return old == content || is_ours(old); });
  write_and_rename(real_path(path), content, what, action);
}

void write_file(const fs::path& path, std::string_view content, Survives what) {
  if (ScratchFolder::Root::any_holds(path)) {
    write_and_rename(path, content, what, say("cannot write {name}", {{"name", path.string()}}));
  } else {
    replace_file(
        path, content, [](std::string_view /*old*/) { return false; }, what);
  }
}

bool is_there(const fs::path& path) { return access(path.c_str(), F_OK) == 0; }

bool is_folder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

void remove_abandoned_writes(const fs::path& folder) { remove_abandoned(folder, kPartialPrefix); }

ScratchFolder::ScratchFolder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) throw_errno(say("cannot use the temporary folder (TMPDIR)"), error.value());
  remove_abandoned_once(parent, kScratchPrefix);
  const fs::path stem = fs::absolute(parent / own_name(kScratchPrefix));
  auto& [mutex, roots] = scratch_roots();
  const std::lock_guard lock(mutex);
  root_ = roots[stem].lock();
  if (!root_) roots[stem] = root_ = std::make_shared<Root>(stem);
  path_ = make_folder(root_->path / "");
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace sharkcheck
