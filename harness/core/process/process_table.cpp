#include "harness/core/process/process_table.h"

#include <dirent.h>
#include <fcntl.h>

#include <charconv>
#include <cstdlib>
#include <cstring>

namespace sharkcheck {
namespace {

using Text = std::array<char, 4096>;

/// Reads /proc/PROCESS/NAME as a C string, which is empty if the process is gone.
void read_entry(pid_t process, std::string_view name, Text& text) {
  std::array<char, 48> path{"/proc/"};
  char* end = std::to_chars(path.data() + std::strlen(path.data()), path.data() + 24, process).ptr;
  *end++ = '/';
  name.copy(end, name.size());
  const Descriptor file(open(path.data(), O_RDONLY | O_CLOEXEC));
  const ssize_t size = file ? read(file.get(), text.data(), text.size() - 1) : 0;
  text[std::max<ssize_t>(size, 0)] = '\0';
}

}  // namespace

NumberedEntries::NumberedEntries(const char* folder)
    : folder_(open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}

std::optional<int> NumberedEntries::next() {
  while (true) {
    if (at_ >= size_) {
      at_ = 0;
      size_ = getdents64(folder_.get(), entries_.data(), entries_.size());
      if (size_ <= 0) return std::nullopt;
    }
    const auto* entry = reinterpret_cast<const dirent64*>(&entries_[at_]);
    at_ += entry->d_reclen;
    const char* name = entry->d_name;
    int number = 0;
    if (std::from_chars(name, name + std::strlen(name), number).ec == std::errc()) return number;
  }
}

std::optional<ProcessStatus> status_of(pid_t process) {
  // Fields are numbered as in proc(5). The second is the name, which may hold anything.
  enum Field { kParent = 4, kUser = 14, kSystem, kChildUser, kChildSystem, kResident = 24 };
  Text text;
  read_entry(process, "stat", text);
  char* at = std::strrchr(text.data(), ')');
  if (at == nullptr) return std::nullopt;
  const bool stopped = at[2] == 'T';
  const bool has_keepers_name =
      std::string_view(std::strchr(text.data(), '(') + 1, at) == kKeeperName;
  at += std::strlen(") S");
  std::array<int64_t, kResident + 1> field{};
  for (int index = kParent; index <= kResident; ++index) field[index] = std::strtoll(at, &at, 10);
  const int64_t ticks = field[kUser] + field[kSystem] + field[kChildUser] + field[kChildSystem];
  return ProcessStatus{static_cast<pid_t>(field[kParent]),
                       stopped,
                       {static_cast<double>(ticks) / static_cast<double>(sysconf(_SC_CLK_TCK)),
                        static_cast<uint64_t>(field[kResident] * getpagesize())},
                       has_keepers_name};
}

uint64_t peak_resident_bytes_of(pid_t process) {
  constexpr std::string_view kLabel = "VmHWM:";
  Text text;
  read_entry(process, "status", text);
  const char* line = std::strstr(text.data(), kLabel.data());
  return line == nullptr ? 0 : std::strtoull(line + kLabel.size(), nullptr, 10) * 1024;
}

}  // namespace sharkcheck
