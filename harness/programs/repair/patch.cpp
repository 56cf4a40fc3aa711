#include "harness/programs/repair/patch.h"

#include <algorithm>

#include "harness/core/process/process.h"
#include "harness/programs/building/languages/toolchain.h"
#include "support/encoding.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr int kContextLines = 3;

std::string unified_diff(const std::string& name, std::string_view before, std::string_view after,
                         int context) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "before", before);
  write_file(scratch.path() / "after", after);
  Process diff(
      {.arguments = {find_tool("", {"diff"}, "diffutils"), "-a", "-U" + std::to_string(context),
                     "-L", name, "-L", name, "before", "after"},
       .environment = {"LC_ALL=C"},
       .folder = scratch.path(),
       .kept_output = SIZE_MAX});
  const Exit exit = diff.run("", {}, Deadline());
  if (!exit.out.end.starts_with("--- "))
    throw HarnessError(say("{tool} failed", {{"tool", "diff"}}) + ". " + exit.describe());
  return exit.out.end;
}

/// The real folder from which all of `files` can be named without "..", which `patch` refuses.
fs::path folder_holding(const std::vector<fs::path>& files) {
  const auto holds_all = [&](const fs::path& folder) {
    return std::ranges::all_of(files, [&](const fs::path& file) {
      return *fs::canonical(file).lexically_relative(folder).begin() != "..";
    });
  };
  fs::path folder = fs::current_path();
  if (!holds_all(folder)) folder = fs::canonical(files[0]).parent_path();
  while (!holds_all(folder)) folder = folder.parent_path();
  return folder;
}

/// Whether each line that `diff` quotes or adds is the same in UTF-8 and in the file's encoding.
bool is_plain_ascii(std::string_view diff) {
  const std::string_view hunks = diff.substr(diff.find("\n@@"));
  return std::all_of(hunks.begin(), hunks.end(), [](char byte) { return (byte & 0x80) == 0; });
}

Patch patch_of_file(const Source& source, std::string_view patched, const fs::path& folder) {
  // By this name `git apply`, `patch -p0` and `patch -p1` all find the file. Neither of them
  // follows a link, and a tab ends a name that has spaces.
  const std::string name =
      "./" + printable_line(fs::canonical(source.path).lexically_relative(folder).string()) + "\t";
  Patch patch;
  patch.shown = replaced(unified_diff(source.name(), source.text, patched, 1), "\r", "");
  const std::string bytes = read_file(source.path);
  const std::string encoding = TextDecoder(bytes, kCp949).encoding();
  const std::string unchanged = encoded(source.text, encoding);
  // A file with illegal bytes cannot be spelled again, but a diff that quotes only ASCII fits it.
  const bool is_respelled = bytes.ends_with(unchanged);
  if (!is_respelled && contains(bytes, '\0')) return patch;
  const std::string before = is_respelled ? bytes : source.text;
  const std::string after =
      is_respelled ? bytes.substr(0, bytes.size() - unchanged.size()) + encoded(patched, encoding)
                   : std::string(patched);
  for (int context = kContextLines; context >= 0 && !patch.diff; --context) {
    const std::string diff = unified_diff(name, before, after, context);
    if (is_respelled ? encoded(diff, kUtf8) == diff : is_plain_ascii(diff)) patch.diff = diff;
    if (patch.bytes.empty() && (is_respelled || patch.diff)) patch.bytes = diff;
  }
  return patch;
}

}  // namespace

Patch patch_between(std::span<const Source> sources, std::span<const Source> patched) {
  Patch whole{.diff = ""};
  for (size_t at = 0; at < sources.size(); ++at) {
    if (sources[at].text != patched[at].text) whole.files.push_back(sources[at].path);
  }
  whole.folder = folder_holding(whole.files);
  bool has_bytes = true;
  for (size_t at = 0; at < sources.size(); ++at) {
    if (sources[at].text == patched[at].text) continue;
    const Patch part = patch_of_file(sources[at], patched[at].text, whole.folder);
    has_bytes &= !part.bytes.empty();
    whole.shown += part.shown;
    whole.bytes = has_bytes ? whole.bytes + part.bytes : "";
    whole.diff = whole.diff && part.diff ? std::optional(*whole.diff + *part.diff) : std::nullopt;
  }
  return whole;
}

}  // namespace sharkcheck
