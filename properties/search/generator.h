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

/// A search is a source of boards that works in short rounds. Each call works for a millisecond or
/// so, and appends what it found, which may be nothing. Its seed alone decides what that is.
using BoardSearch = std::function<void(std::vector<Board>& found)>;

/// A generator is an endless stream of what a search finds. Its seed alone decides it: not the
/// clock, the processor, or how many boards each call asks for. Memory stays bounded.
class Generator {
 public:
  explicit Generator(BoardSearch search) : search_(std::move(search)) {}

  /// Fills `boards` from the front and says how many it made, which is fewer than asked for only
  /// if the deadline passed. It notices that within some milliseconds.
  size_t fill(std::span<Board> boards, Deadline deadline);

 private:
  BoardSearch search_;
  std::vector<Board> found_;
  size_t next_ = 0;
};

/// A profile is a named kind of boards.
struct Profile {
  std::string name;
  std::string description;
  BoardSearch (*search)(uint64_t seed);
  /// How many boards generate_boards takes from one generator: enough to repay its warming up.
  size_t stretch = size_t{1} << 14;

  std::unique_ptr<Generator> make(uint64_t seed) const {
    return std::make_unique<Generator>(search(seed));
  }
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

/// A board that meets `situations()[situation]`.
Board board_in_situation(int situation, uint64_t seed);

}  // namespace sharkcheck
