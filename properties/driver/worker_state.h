#pragma once

#include <atomic>
#include <bitset>
#include <span>

#include "oracle/experiment.h"
#include "properties/search/situations.h"

namespace sharkcheck {

inline constexpr int kMostSubjects = 256;
/// In place of a solver's index: the harness itself, and its text reader.
inline constexpr int kHarness = -1;
inline constexpr int kTextReader = -2;

/// What the cases of one property were like.
struct Spread {
  uint64_t offered = 0;
  uint64_t cases = 0;  ///< Those that a subject got.
  std::array<uint64_t, Route::kCapacity + 1> by_longest_route{};

  /// A tag that the property gave its cases. It has a fixed size, as it lies in shared memory.
  struct Label {
    std::array<char, 56> text{};
    uint64_t cases = 0;
  };
  /// The last one counts all tags for which there was no room.
  std::array<Label, 8> labels{};

  void add_label(std::string_view text, uint64_t count);
};

/// Counts that a worker keeps for the report.
struct Tally {
  static constexpr size_t kMostProperties = 64;

  uint64_t offered = 0;
  uint64_t cases = 0;  ///< Those that at least one subject got.
  std::array<Spread, kMostProperties> by_property{};
  std::array<uint64_t, kMostSubjects> by_subject{};
  /// The part of `by_subject` that was not full boards.
  std::array<uint64_t, kMostSubjects> positions_by_subject{};
  SituationSet situations;

  Tally& operator+=(const Tally& other);
};

/// The latest calls that a worker made: kWholeCalls or more. Repeats in a row count as one.
class CallLog {
 public:
  /// So many calls on one case each are kept, however they differ.
  static constexpr size_t kWholeCalls = 72'000;

  void add(int subject, Call::Method method, size_t setup, std::span<const Case> cases,
           std::span<const uint8_t> bytes = {});
  /// A place in the log, which stays good as the log goes on.
  uint64_t mark();
  /// Oldest first.
  std::vector<Call> calls_of(int subject, uint64_t since_mark = 0) const;

 private:
  static constexpr size_t kPageBytes = 4 << 20;

  /// When the page in use is full, the other one is emptied and takes over.
  size_t page_ = 0;
  uint64_t pages_filled_ = 0;
  std::array<size_t, 2> used_{};
  size_t last_ = 0;  ///< Where the latest entry starts, in the page in use.
  std::array<std::array<char, kPageBytes>, 2> pages_;
};

/// What a worker is told as it starts, so that known failures do not hold its work up.
struct Briefing {
  enum class Reports : uint8_t {
    kFirst,      ///< As Driver::report() says.
    kEvery,      ///< Every lead. Its `after_cases` counts the experiment's calls.
    kWithCalls,  ///< Every lead, with the calls that its subject has had since its last one.
  };

  Reports reports = Reports::kFirst;
  /// So many turns were taken by earlier workers of the same task, and are passed over.
  uint64_t turns_taken = 0;
  /// Solvers that get no turn in this task.
  std::bitset<kMostSubjects> absent;
};

/// With Reports::kWithCalls, a worker waits while so many leads and cases have not been taken.
inline constexpr uint64_t kLongestBacklog = 1 << 15;

/// Memory that a worker shares with its supervisor. It outlives the worker, so it says which
/// solver was given which calls however the worker ended: no output has to be parsed.
struct WorkerState {
  /// Changes whenever a subject is called. If it stands still, the subject hangs.
  std::atomic<uint64_t> heartbeat{0};
  std::atomic<int> running{kHarness};
  std::atomic<bool> finished{false};
  std::optional<Case> current;
  /// Of an experiment.
  size_t calls_passed = 0;
  Tally tally;
  /// Set by the supervisor for solvers that are not to be called any more.
  std::array<std::atomic<bool>, kMostSubjects> retired{};
  Briefing briefing;
  /// Each solver has a turn at each case of Driver::each_solver(), whether or not it is called.
  uint64_t turns = 0;
  uint64_t cases_in_turn = 0;
  std::atomic<uint64_t> backlog{0};
  CallLog log;

  /// Says that the running subject is about to get this call.
  void announce(Call::Method method, size_t setup, std::span<const Case> cases,
                std::span<const uint8_t> bytes = {});
};

}  // namespace sharkcheck
