#pragma once

#include <span>
#include <string>
#include <vector>

#include "harness/programs/repair/edits/edit.h"

namespace sharkcheck::repairing {

/// One text that holds many edits, each of which is in force when a variable has its number, so
/// that all are compiled at once. Mutation testing calls this a mutant schema.
struct Schema {
  /// Where a line of `text` came from.
  struct Origin {
    /// The number of the edit that wrote it, or 0.
    size_t edit = 0;
    /// Otherwise, where in the program the line starts.
    size_t offset = 0;
  };

  std::string text;
  std::vector<Origin> lines;
};

/// Whether a schema can hold `edit`.
bool is_switchable(const syntax::Tree& tree, const Edit& edit);

/// For C, C++ and Java. Edits are numbered from 1, and a null one is left out.
Schema schema_of(const syntax::Tree& tree, std::span<const Edit* const> edits);

/// The program with `splices` made. Java and JavaScript also count their steps, for the screen to
/// end a loop that would never end.
std::string runnable_text(const syntax::Tree& tree, const std::vector<Splice>& splices);

}  // namespace sharkcheck::repairing
