#pragma once

#include "harness/programs/building/languages/source.h"
#include "harness/programs/building/program.h"
#include "harness/programs/locate/syntax/tree.h"

namespace sharkcheck::syntax {

/// By the name that a Recipe gives it. Nothing if it has no parser.
std::optional<Dialect> dialect_named(std::string_view language);

/// Parses `file`, whose text need not be on disk, with its language's own parser. It is `main`, or
/// one of that program's local headers or modules. Throws a BuildError, which names the package to
/// install if the parser is missing.
Tree parse(const Source& file, const Source& main, Dialect dialect, const BuildOptions& options);

}  // namespace sharkcheck::syntax
