#pragma once

#include <optional>
#include <string>

#include "harness/programs/locate/tracers/trace.h"
#include "harness/programs/locate/tracers/tracers.h"

namespace sharkcheck::locating {

/// One run of a program. The trace is empty if it ran without its tracer.
struct Recording {
  Trace trace{""};
  /// The trace as the tracer wrote it.
  std::string events;
  /// Nothing if it crashed, never ended or printed no number.
  std::optional<int64_t> answer;
  /// It was still running when its time was up.
  bool is_endless = false;
  /// The tracer ended it after kMostTracedLines.
  bool is_overlong = false;
  /// As Exit::signature(), if it crashed.
  std::string crash;

  bool is_cut_short() const { return is_endless || is_overlong; }
};

class Recorder {
 public:
  static bool supports(const fs::path& path);

  /// Builds the program for its tracer. Throws BuildError.
  Recorder(const Source& source, const BuildOptions& options);

  /// Nothing if the deadline came first. Threads may share a Recorder.
  std::optional<Recording> record(const Board& board, Deadline deadline) const;

  /// As the build found it: a .c file may be C++.
  const std::string& language() const { return program_.recipe.language; }
  /// The program's files, with the modules that `run` loaded.
  ProgramText text_of(const Recording& run) const;
  /// The types of the values in `run` that the tracer could not read.
  std::vector<std::string> unread_in(const Recording& run) const;

 private:
  Traceable program_;
};

/// Runs the program as `check` does. Nothing if the deadline came first. Throws BuildError.
std::optional<Recording> record_plainly(const Source& source, BuildOptions options,
                                        const Board& board, Deadline deadline);

}  // namespace sharkcheck::locating
