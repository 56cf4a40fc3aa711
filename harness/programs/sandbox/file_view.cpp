#include "harness/programs/sandbox/file_view.h"

#include <sys/stat.h>

#include <algorithm>

namespace sharkcheck {
namespace {

using Spellings = std::initializer_list<std::string_view>;

constexpr size_t kNone = std::string_view::npos;

/// Takes the first name off `path`.
std::string_view take_name(std::string_view& path) {
  const std::string_view name = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(path.size(), name.size() + 1));
  return name;
}

/// Code and settings, which a runtime looks for in many places and must not find where they are
/// not.
bool is_code(const FixedPath& path) {
  const std::string_view name = path.view().substr(path.view().find_last_of("/\\") + 1);
  const Spellings endings = {".py",    ".pyc", ".js", ".cjs",         ".mjs",       ".node",
                             ".class", ".jar", ".so", "package.json", "pyvenv.cfg", "openssl.cnf"};
  return name.starts_with('.') || name.find(".so.") != kNone ||
         (name.ends_with(".json") && path.exists()) ||
         std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
}

/// Whether `path` lies among installed software, which may also be in a hidden folder.
bool is_installed(const FixedPath& path) {
  const std::string_view folder = path.view().substr(0, path.view().rfind('/') + 1);
  const Spellings signs = {"/.", "-packages/", "/node_modules/"};
  return std::ranges::any_of(signs,
                             [&](std::string_view sign) { return folder.find(sign) != kNone; }) ||
         is_in_installation(path);
}

}  // namespace

FixedPath& FixedPath::operator/=(std::string_view more) {
  while (!more.empty() && size_ < PATH_MAX) {
    const std::string_view name = take_name(more);
    if (name == "..") {
      size_ = size_ == 0 ? 0 : view().rfind('/');
    } else if (!name.empty() && name != ".") {
      text_[size_++] = '/';
      size_ += name.copy(&text_[size_], PATH_MAX - size_);
    }
  }
  text_[size_] = '\0';
  return *this;
}

bool FixedPath::is_within(std::string_view folder) const {
  return view().starts_with(folder) && (size_ == folder.size() || text_[folder.size()] == '/');
}

bool FixedPath::exists() const {
  struct stat status {};
  return lstat(c_str(), &status) == 0;
}

bool FixedPath::is_folder() const {
  struct stat status {};
  return stat(c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

void FixedPath::make_parents() const {
  if ((FixedPath(*this) /= "..").exists()) return;
  FixedPath parent;
  for (std::string_view rest = view(); rest.find('/') != kNone;) {
    mkdir((parent /= take_name(rest)).c_str(), S_IRWXU);
  }
}

FixedPath FileView::own_place(const FixedPath& path) const {
  if (is_in_scratch(path)) return path;
  return (FixedPath(sandbox_.scratch.native()) /= "outside") /= path.view();
}

bool FileView::has_stand_in(const FixedPath& path) const {
  if (!has_stand_ins() || is_in_scratch(path)) return false;
  // The folders that lead to a stand-in do not hide the real ones.
  return own_place(path).exists() && !path.is_folder();
}

bool FileView::gives_input(const FixedPath& path) const {
  if (!sandbox_.gives_input || is_kernel_file(path) || is_code(path) ||
      std::ranges::count(claimed_, std::hash<std::string_view>()(path.view())) > 0) {
    return false;
  }
  const auto holds_it = [&](const fs::path& own) { return path.is_within(own.native()); };
  if (!sandbox_.mirror.empty() && holds_it(sandbox_.mirror)) return !path.is_folder();
  if (is_in_scratch(path) || std::ranges::any_of(sandbox_.launch_files, holds_it))
    return !path.exists();
  return !is_installed(path) && !path.is_folder();
}

void FileView::claim(const FixedPath& path) {
  claimed_[claims_++ % claimed_.size()] = std::hash<std::string_view>()(path.view());
}

bool is_in_installation(const FixedPath& path) {
  const Spellings parts = {"bin", "sbin", "lib", "lib32", "lib64", "libexec", "include", "share",
                           "etc", "conf", "ssl", "jre",   "run",   "nix",     "snap"};
  FixedPath prefix;
  for (std::string_view rest = path.view(); rest.find('/') != kNone;) {
    const std::string_view name = take_name(rest);
    if (std::ranges::count(parts, name) > 0 && (FixedPath(prefix) /= "bin").exists() &&
        (FixedPath(prefix) /= "lib").exists()) {
      return true;
    }
    prefix /= name;
  }
  return path.is_within("/var/lib");
}

bool is_kernel_file(const FixedPath& path) {
  return path.is_within("/proc") || path.is_within("/sys") ||
         (path.is_within("/dev") && !path.is_within("/dev/shm") &&
          (path.exists() || path.is_within("/dev/fd")));
}

}  // namespace sharkcheck
