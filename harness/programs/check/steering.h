#pragma once

#include <array>
#include <unordered_map>

#include "harness/programs/running/warm.h"
#include "properties/search/generator.h"
#include "properties/search/summary.h"

struct ProbeEntry;
struct ProbeFile;

namespace sharkcheck {

/// A search on a copy of a program. A probed copy reports the operands of its comparisons, and
/// boards are bred toward the outcomes that have been seen least, or never. A fast copy reports
/// nothing, and gets directed, live and fragile boards. Neither decides anything: it only suggests
/// boards for the real program.
class Steering {
 public:
  /// Builds the copy. Throws BuildError if that fails, or if the copy cannot be kept warm.
  Steering(const fs::path& source, BuildOptions build, const RunOptions& run, uint64_t seed,
           CopyKind kind = CopyKind::kProbed);

  /// Runs these first, so that breeding begins from the extremes that are already known.
  void start_from(std::span<const Board> boards);

  /// Works for some hundredths of a second. Returns the boards that the copy failed or did not
  /// finish, and some that came nearer to an outcome than any before. Throws BuildError if the
  /// copy turns out to be of no use.
  std::vector<Board> advance(Deadline deadline);

  /// How many boards the copy has run.
  uint64_t boards() const { return boards_; }

  /// The runtime or language of the copy, such as "PyPy" for a Python program.
  const std::string& language() const { return copy_->language; }

 private:
  /// That the first operand of one comparison is less, equal, or greater. A board's fitness for
  /// it is how often the board got there or, if never, minus its nearest miss.
  struct ComparisonGoal {
    double best = 0;
    SummarizedBoard holder;  ///< The latest board with `best`.
    /// How many samples have reached the goal or, until a board does, have come as near as `best`.
    uint32_t samples = 0;
    uint64_t picks = 0;  ///< Since `best` last rose.
  };
  /// Short and long runs have goals of their own, or the tiny game that nearly meets one condition
  /// would crowd out the long one that could meet the next too.
  struct Length {
    std::vector<ComparisonGoal> goals;
    std::unordered_map<uint32_t, size_t> first_goal_of_site;
    uint32_t samples = 0;
  };
  enum class Advance { kNone, kNearer, kReached };

  void fill_round();
  void breed();
  /// Takes in the log of the boards just run, and adds those worth a real run to `suggested`.
  void read_log(std::span<const SummarizedBoard> run, std::vector<Board>& suggested);
  Advance record(const SummarizedBoard& candidate, std::span<const ProbeEntry> entries,
                 bool is_sample);

  std::shared_ptr<const Recipe> copy_;
  CopyKind kind_;
  Limits limits_;
  Descriptor probe_file_ = memory_file();
  std::shared_ptr<ProbeFile> probe_;
  std::optional<WarmHost> host_;
  Random random_;
  std::unique_ptr<Generator> directed_;
  std::unique_ptr<Generator> live_;
  std::unique_ptr<Generator> fragile_;
  std::array<Length, 5> lengths_;
  std::vector<SummarizedBoard> waiting_;
  /// So many of `waiting_`, at its front, were not bred, and so show what is ordinary.
  size_t samples_waiting_ = 0;
  uint64_t boards_ = 0;
  uint64_t boards_in_life_ = 0;
  uint64_t lost_hosts_ = 0;
};

}  // namespace sharkcheck
