#pragma once

#include <future>
#include <thread>

#include "harness/programs/check/score_sheet.h"
#include "harness/programs/check/steering.h"
#include "harness/programs/running/program_subject.h"

namespace sharkcheck {

/// Which boards a search gives a program, and for how long.
struct SearchPlan {
  std::vector<Board> stored;  ///< Run first, and all of them unless `end` passes.
  size_t first_fresh = 0;     ///< From here on they are the user's, and each gets a new process.
  const Profile* profile = nullptr;  ///< Then its boards, until `directed_end`.
  Deadline directed_end;
  /// From then on the search ends as soon as it has enough evidence.
  Deadline earliest_end;
  Deadline end;
  /// Live boards, new processes and copies of the program get a share of the time too.
  bool varied = false;
  /// What the program prints is known to be wrong, so only a crash or a limit is news.
  bool only_accidents = false;
  /// For a search with one job. Only the stored boards run, until the sheet of their answers ends.
  ScoreSheet* sheet = nullptr;
};

/// One job of a program's search: a runner, and the sources of its boards. A piece touches nothing
/// outside its job, and the search touches a job only between pieces.
struct ProgramJob {
  enum Supply { kBuiltIn, kUsers, kRepeated, kDirected, kLive, kCopy, kSupplies };

  /// One piece: runs `boards` as far as the runner goes at once, and judges the replies. If there
  /// are no boards, it first makes some.
  void run_piece();
  /// Whether other supplies than directed boards get their turns yet.
  bool varies() const;
  bool has_stored_boards() const { return supply == kBuiltIn || supply == kUsers; }

  const SearchPlan& plan;
  ProgramSubject& subject;
  std::unique_ptr<Generator> directed;
  std::unique_ptr<Generator> live;
  CopyKind copy = CopyKind::kNone;
  uint64_t copy_seed = 0;
  double share_for_copy = 0;  ///< Of its time. 0 once the copy is given up.

  std::vector<Board> boards;  ///< Still to run.
  Supply supply = kBuiltIn;   ///< Of `boards`.
  int restarts = 0;           ///< The search's, as of when it took them.
  std::string mode;           ///< The runner's, as the piece began.
  size_t batch = 1;           ///< So many boards take about as long as a piece should.

  // What the latest piece gave:
  std::vector<Reply> replies;
  std::vector<std::pair<size_t, Failure>> failures;  ///< With the index of each one's reply.
  std::vector<SituationSet> situations;              ///< Of the first boards.
  double stall_seconds = 0;  ///< If the time ran out in what looked like a hang.
  uint64_t copy_boards = 0;
  std::optional<Message> copy_error;

  Stopwatch clock;
  std::array<double, kSupplies> seconds_on{};  ///< Making boards and running them.
  uint64_t directed_boards = 0;
  double situation_seconds = 0;
  double running_seconds = 0;
  double bites = 0;  ///< In the games that took `running_seconds`.
  std::future<std::unique_ptr<Steering>> steering_build;
  std::unique_ptr<Steering> steering;
  std::future<void> piece;
  std::jthread thread;

 private:
  /// Fills `boards` from the supply that is furthest behind its share of the time.
  void generate();
  /// Starts to build the copy. Once that is ready, takes the boards that it suggests, and is true.
  bool steer();
  void run_boards();
  void judge_replies();
};

}  // namespace sharkcheck
