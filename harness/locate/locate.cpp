#include "harness/locate/locate.h"

#include "harness/locate/follow.h"
#include "harness/locate/layout.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {

bool can_locate(const fs::path& path) { return follow::Recorder::supports(path); }

Location locate(const Source& source, const BuildOptions& options, const Board& board,
                Deadline deadline) {
  if (!can_locate(source.path)) {
    return {.note = "Only a source file in C, C++, Python, Java or JavaScript can be followed."};
  }
  const std::array boards{follow::calibration_board(), board};
  std::array<std::optional<follow::Recording>, 2> runs;
  try {
    if (!deadline.passed()) {
      const follow::Recorder recorder(source, options);
      parallel_for(runs.size(), available_cores(),
                   [&](size_t index) { runs[index] = recorder.record(boards[index], deadline); });
    }
  } catch (const BuildError& error) {
    return {.note = "It could not be built for tracing: " + std::string(error.what())};
  }
  if (!runs[0] || !runs[1]) return {.note = "There was no time left to follow its variables."};
  return follow::follow(source, *runs[0], *runs[1], board);
}

}  // namespace sharkcheck
