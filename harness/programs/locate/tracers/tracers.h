#pragma once

#include "harness/programs/building/recipe.h"
#include "harness/programs/locate/tracers/program_text.h"
#include "support/embedded.h"

/// A tracer runs a program as it is and reports its variables, line by line. It knows nothing of
/// the puzzle. It writes to the file that $SHARKCHECK_TRACE names, one event a line, in UTF-8, with
/// one space between fields:
///
///   L line          The innermost frame starts, or goes on with, this line of the ProgramText.
///                   It is sent for each line that runs, whether or not anything changes.
///   F offset path   A local module starts to run. Its line 1 is line `offset + 1` from now on.
///   C id name       The user's function `name` is called. Its variables are the slots of the new,
///                   empty object `id`. The L of its heading and the S of its arguments follow.
///   R value         The innermost frame returns, or is unwound. The caller is again on the line
///                   that made the call, with no further L.
///   O id            `id` is a new, empty object: an array, list, tuple, map, pair or record. This
///                   comes before any other use of `id`. An id may be used again once it is dead.
///   S id key value  A slot has changed, through the line that the innermost frame is on. The key
///                   is an index, a whole-number key of a map, or a name without spaces. A map's
///                   key that is a pair of numbers is spelled `1,2`.
///   U type          The program holds a value of this type, which the tracer cannot read.
///   X text          The program dies on the present line, of this exception or signal.
///   T               kMostTracedLines have run. The tracer ends the program, with status 0.
///
/// A value is a whole number (a boolean is 0 or 1, a character is its code, and in Python and
/// JavaScript a text of up to three digits is that number), `@id`, or `_` for anything else: null,
/// other text, not yet set, out of scope, or removed from its container. A slot that was never sent
/// is `_`.
///
/// Object 0 always exists and holds the global and static variables. The initial value of one is
/// sent after an L for the line that declares it. Two names for the same memory must give the same
/// id, and a copy must give another: sharing is told from this alone. A row of an array, or a
/// record within one, is an object of its own. A pointer to the first item of an array is that
/// array. `this` and captured variables are slots of the frame, and a reference to a number is that
/// number. Library code has no frames or lines: what it changes is put down to the line that called
/// it. Only the first kMostTracedItems of a container are sent. None of the program's code
/// is run to read a value. Each L is in the file before its line runs, so the trace survives any
/// way of ending.
namespace sharkcheck {

inline constexpr int kMostTracedLines = 400'000;
inline constexpr int kMostTracedItems = 40;

/// A program that is built for its tracer.
struct Traceable {
  /// Its plain command has the standard input, output and exit status of the plain program.
  Recipe recipe;
  /// Without the modules that an F event adds.
  ProgramText text;
  /// The types that the build already shows to be unreadable, as a U event would.
  std::vector<std::string> unread;
};

// Each throws BuildError.

Traceable trace_native(const Source& source, const BuildOptions& options);
Traceable trace_python(const Source& source, const BuildOptions& options);
Traceable trace_java(const Source& source, const BuildOptions& options);
Traceable trace_javascript(const Source& source, const BuildOptions& options);

/// A file of this folder, by its path from here.
EmbeddedFile tracer_file(std::string_view name);

}  // namespace sharkcheck
