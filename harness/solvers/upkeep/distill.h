#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/files.h"

namespace sharkcheck {

struct DistillOptions {
  uint64_t seed = 1;
  /// How many directed boards to sift. With the seed it decides the result.
  uint64_t boards = 2'000'000;
  int jobs = 1;
  std::function<void(const std::string&)> log = [](const std::string& /*line*/) {};
};

struct Distillate {
  std::vector<Board> boards;       ///< The most deadly first.
  std::vector<std::string> unmet;  ///< Situations and mutants that fewer than three boards meet.
};

/// Searches for few boards that have every situation three times, catch every mutant three times by
/// their answer alone, tell the mutants apart, and hold the records, such as the widest tree.
Distillate distill(const DistillOptions& options);

/// The files of an earlier distillate. Throws InputError if the folder holds anything else.
std::vector<fs::path> distilled_files_in(const fs::path& folder);

/// Numbers the boards in order, and removes what is left of `earlier`.
void save_distillate(const fs::path& folder, const std::vector<Board>& boards,
                     const std::vector<fs::path>& earlier);

}  // namespace sharkcheck
