#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/programs/building/languages/source.h"
#include "support/message.h"

namespace sharkcheck {

/// One edit of a patch.
struct PatchedLine {
  /// In the user's file.
  int line = 0;
  /// Such as "replace `<` with `<=`". Printable.
  Message what;
  /// As a Suspect's.
  std::string file;
};

/// Edits to a program, and their diff.
struct Patch {
  std::vector<PatchedLine> changes;
  /// A unified diff for people: UTF-8 with line feeds. Show it through printable().
  std::string shown;
  /// A unified diff that applies to the files' own bytes. Empty if it would have to quote bytes
  /// that are illegal in a file's encoding.
  std::string bytes;
  /// One that does the same and is valid UTF-8, so that a JSON string holds it. There is none if a
  /// changed line is not.
  std::optional<std::string> diff;
  /// The files that it changes, and the folder from which it names them: the current one if that
  /// holds them all, and else the nearest that does.
  std::vector<fs::path> files;
  fs::path folder;
};

/// The diffs from each of `sources` to the text at its place in `patched`. Leaves `changes` empty.
Patch patch_between(std::span<const Source> sources, std::span<const Source> patched);

}  // namespace sharkcheck
