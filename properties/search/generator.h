#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/clock.h"
#include "support/random.h"

namespace sharkcheck {

/// An endless stream of boards. Its seed alone decides it: not the clock, the processor, or how
/// many boards each call asks for. Memory stays bounded however long it runs.
class Generator {
 public:
  virtual ~Generator() = default;

  /// Fills `boards` from the front and says how many it made, which is fewer than asked for only
  /// if the deadline passed. It notices that within some milliseconds.
  virtual size_t fill(std::span<Board> boards, Deadline deadline) = 0;
};

struct Profile {
  std::string name;
  std::string description;
  std::function<std::unique_ptr<Generator>(uint64_t seed)> make;
  /// How many boards generate_boards takes from one generator: enough to repay its warming up.
  size_t stretch = size_t{1} << 14;
};

const std::vector<Profile>& profiles();

/// Throws an InputError that suggests the nearest name.
const Profile& find_profile(std::string_view name);

/// Gives `sink` `count` different boards, in batches, on the calling thread. They are the same
/// boards for any number of jobs, and they start as `profile.make(seed)` does. Stops early on an
/// interrupt. Repeats are looked for among the last million boards.
void generate_boards(const Profile& profile, uint64_t seed, uint64_t count, int jobs,
                     const std::function<void(std::span<const Board>)>& sink);

/// One board as `mixed` might give it, for callers that keep no stream. The seed alone decides it.
Board directed_board(uint64_t seed);

/// A board that meets `situations()[situation]`. The first call surveys the bank, which takes some
/// tens of milliseconds.
Board board_in_situation(int situation, uint64_t seed);

/// The record holders (widest tree, most full clears, ...) of a search that weighs about `effort`
/// candidates. Seed and effort alone decide them.
std::vector<Board> find_extremes(uint64_t seed, uint64_t effort, int jobs);

}  // namespace sharkcheck
