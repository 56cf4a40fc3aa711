#pragma once

#include <optional>
#include <string>

#include "harness/programs/languages/source.h"
#include "harness/programs/recipe.h"

namespace sharkcheck::follow {

/// One run of a program under its tracer.
struct Recording {
  std::string trace;
  /// Nothing if it crashed, never ended or printed no number.
  std::optional<int64_t> answer;
  /// It was still running when its time was up.
  bool is_endless = false;
};

class Recorder {
 public:
  static bool supports(const fs::path& path);

  /// Builds the program for its tracer. Throws BuildError.
  Recorder(const Source& source, const BuildOptions& options);

  /// Nothing if the deadline came first. Threads may share a Recorder.
  std::optional<Recording> record(const Board& board, Deadline deadline) const;

 private:
  Recipe recipe_;
};

Syntax syntax_of(const fs::path& path);

}  // namespace sharkcheck::follow
