#include "harness/repair/patch.h"

#include <algorithm>

#include "harness/process/process.h"
#include "harness/programs/languages/toolchain.h"
#include "support/encoder.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

constexpr int kContextLines = 3;

std::string unified_diff(const std::string& name, std::string_view before, std::string_view after,
                         int context) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "before", before);
  write_file(scratch.path() / "after", after);
  const Descriptor output = memory_file();
  Process diff(
      {.arguments = {find_tool("", {"diff"}, "diffutils"), "-a", "-U" + std::to_string(context),
                     "-L", name, "-L", name, "before", "after"},
       .environment = {"LC_ALL=C"},
       .folder = scratch.path()},
      {{1, output.get()}});
  const Exit exit = diff.run("", {}, Deadline());
  std::string text = read_file("/proc/self/fd/" + std::to_string(output.get()));
  if (!text.starts_with("--- ")) throw HarnessError("diff failed. " + exit.describe());
  return text;
}

/// The name by which `git apply`, `patch -p0` and `patch -p1` all find the file, from the current
/// folder or, if it lies outside that, from its own. Neither of them follows a link.
std::string header_name(const fs::path& file) {
  const fs::path real = fs::canonical(file);
  const fs::path relative = real.lexically_relative(fs::current_path());
  const fs::path path = *relative.begin() == ".." ? real.filename() : relative;
  // A tab ends a name that has spaces.
  return "./" + printable_line(path.string()) + "\t";
}

/// Whether each line that `diff` quotes or adds is the same in UTF-8 and in the file's encoding.
bool is_plain_ascii(std::string_view diff) {
  const std::string_view hunks = diff.substr(diff.find("\n@@"));
  return std::all_of(hunks.begin(), hunks.end(), [](char byte) { return (byte & 0x80) == 0; });
}

}  // namespace

Patch patch_between(const Source& source, std::string_view patched) {
  const std::string name = header_name(source.path);
  Patch patch;
  patch.shown = replaced(unified_diff(source.name(), source.text, patched, 1), "\r", "");
  const std::string bytes = read_file(source.path);
  const std::string encoding = TextDecoder(bytes, kCp949).encoding();
  const std::string unchanged = encoded(source.text, encoding);
  // A file with illegal bytes cannot be spelled again, but a diff that quotes only ASCII fits it.
  const bool is_respelled = bytes.ends_with(unchanged);
  if (!is_respelled && bytes.find('\0') != std::string::npos) return patch;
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

}  // namespace sharkcheck::repairing
