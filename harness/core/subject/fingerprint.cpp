#include "harness/core/subject/fingerprint.h"

#include <fmt/format.h>
#include <link.h>

#include <set>

#include "support/encoding.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kLargestFile = size_t{1} << 30;

/// Empty for anything but a file that can be read.
std::string content_of(const fs::path& file) {
  std::error_code unknown;
  const bool is_readable = fs::is_regular_file(file, unknown) && access(file.c_str(), R_OK) == 0 &&
                           fs::file_size(file, unknown) <= kLargestFile;
  return is_readable ? read_file(file, kLargestFile) : "";
}

std::string hash_of(std::string_view bytes) { return fmt::format("{:016x}", hash_bytes(bytes)); }

/// Several times faster, which counts for the megabytes that every run of a solver reads.
std::string hash_of_binary(const fs::path& file) {
  return std::to_string(std::hash<std::string>{}(content_of(file)));
}

Words words_of(std::string_view text) {
  std::string spaced(text);
  for (const char* mark : {"\"", "'", "(", ")", "<", ">", ";", ",", "&", "|", "=", "\t"})
    spaced = replaced(spaced, mark, " ");
  const auto words = split(spaced, ' ');
  return {words.begin(), words.end()};
}

/// If `name` is a folder beside `file`, any source in it may be imported. Adds those to `paths`.
void add_package(const fs::path& file, const fs::path& name, std::vector<fs::path>& paths) {
  if (name.is_absolute() || name.filename().native().find_first_not_of('.') == std::string::npos)
    return;
  std::set<fs::path> sources;
  std::error_code unlisted;
  for (const auto& entry : fs::directory_iterator(file.parent_path() / name, unlisted)) {
    if (is_among(entry.path().extension().native(), ".py .js .cjs .mjs .rs")) sources.insert(entry);
  }
  paths.insert(paths.end(), sources.begin(), sources.end());
}

/// The hashes of `file` and of what it draws in, each once.
std::string hashes_from(const fs::path& file, std::set<fs::path>& seen,
                        const std::vector<fs::path>& header_folders = {}) {
  std::error_code unknown;
  if (!seen.insert(fs::weakly_canonical(file, unknown)).second) return "";
  const std::string content = content_of(file);
  if (content.empty()) return "";
  std::string hashes = hash_of(content);
  const std::string text = content.starts_with("\177ELF") ? "" : to_plain_text(content);
  for (const std::string_view line : split(text, '\n')) {
    const auto has = [&](const char* word) { return contains(line, word); };
    const bool imports = has("import") || has("require") || has("sys.path") || has("mod ");
    if (!imports && !has("include")) continue;
    for (const std::string& word : words_of(line)) {
      const std::string package = replaced(word, ".", "/");
      std::vector<fs::path> paths;
      for (const std::string& name : {word, word + ".js", word + ".rs", package + ".py"})
        paths.push_back(file.parent_path() / name);
      for (const fs::path& folder : header_folders) paths.push_back(folder / word);
      if (imports) add_package(file, word.starts_with('.') ? word : package, paths);
      for (const fs::path& path : paths) hashes += hashes_from(path, seen, header_folders);
    }
  }
  return hashes;
}

std::string hashes_of_program(const fs::path& file, const std::string& flags,
                              std::set<fs::path>& seen) {
  std::vector<fs::path> header_folders;
  for (const std::string& word : words_of(replaced(flags, "-I ", "-I"))) {
    if (word.starts_with("-I")) header_folders.emplace_back(word.substr(2));
  }
  std::string hashes = hashes_from(file, seen, header_folders);
  for (const fs::path& other : files_named_in(flags))
    hashes += hashes_from(other, seen, header_folders);
  return hashes;
}

}  // namespace

std::vector<fs::path> files_named_in(const std::string& command) {
  std::vector<fs::path> files;
  std::error_code unknown;
  for (const std::string& word : words_of(command)) {
    if (fs::is_regular_file(word, unknown)) files.emplace_back(word);
  }
  return files;
}

std::string fingerprint_of_file(const fs::path& file, const std::string& flags) {
  std::set<fs::path> seen;
  return hash_of(hashes_of_program(file, flags, seen));
}

std::set<fs::path> files_drawn_in(const fs::path& file, const std::string& flags) {
  std::set<fs::path> seen;
  hashes_of_program(file, flags, seen);
  return seen;
}

std::string fingerprint_of_command(const std::string& command) {
  std::set<fs::path> seen;
  std::string hashes;
  for (const fs::path& file : files_named_in(command)) hashes += hashes_from(file, seen);
  return hashes.empty() ? "" : hash_of(hashes);
}

std::string fingerprint_of_linked(const std::string& name) {
  static const std::string linked = [] {
    std::string hashes = hash_of_binary("/proc/self/exe");
    const auto add = [](dl_phdr_info* library, size_t /*size*/, void* into) {
      const std::string_view path = library->dlpi_name;
      if (!path.starts_with("/lib") && !path.starts_with("/usr/lib"))
        *static_cast<std::string*>(into) += hash_of_binary(path);
      return 0;
    };
    dl_iterate_phdr(add, &hashes);
    return hashes;
  }();
  return hash_of(name + linked);
}

}  // namespace sharkcheck
