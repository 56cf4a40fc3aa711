#pragma once

#include <atomic>
#include <mutex>

#include "harness/core/session/session.h"
#include "harness/programs/check/score_sheet.h"
#include "harness/programs/running/program_subject.h"
#include "properties/search/generator.h"

namespace sharkcheck {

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

/// Hunts for a board that one program gets wrong, with a runner on each of the session's jobs.
class ProgramSearch {
 public:
  ProgramSearch(Session& session, Result& result, SearchPlan plan)
      : session_(session), result_(result), plan_(std::move(plan)) {}

  /// `first` is the subject for the first job.
  void run(ProgramSubject& first);

 private:
  struct Job;

  void work(ProgramSubject& subject, size_t index);
  bool take_boards(Job& job);
  /// Fills the job's boards from the source that is furthest behind its share of the time.
  void generate(Job& job);
  /// Gives the job the built-in stored boards and a new host, if such a round is due.
  bool repeat_stored(Job& job);
  /// Starts to build the job's copy, and once that is ready, takes the boards that it suggests.
  void steer(Job& job);
  bool has_enough_evidence();
  void report_copies_and_rounds();
  /// Runs some of the job's boards, and says how many it is done with.
  size_t run_boards(Job& job, std::span<const Board> boards);
  /// The failure in each reply, if it has one that is news.
  std::vector<std::optional<Failure>> news_in(Job& job, std::span<const Board> boards,
                                              std::span<const Reply> replies);
  /// False if the reply came from a warm mode that has now been given up.
  bool investigate(Job& job, size_t index, const Reply& reply, const Failure& failure);
  void account(Job& job, std::span<const Board> boards);

  Session& session_;
  Result& result_;
  SearchPlan plan_;

  /// Guards the session, the result and all that follows.
  std::mutex mutex_;
  std::atomic<bool> stopped_{false};
  size_t stored_taken_ = 0;
  size_t stored_done_ = 0;
  int known_hangs_ = 0;
  int rounds_ = 0;  ///< Of the stored boards in a new host.
  uint64_t repeated_boards_ = 0;
  bool expects_steering_ = false;
  uint64_t steered_boards_ = 0;
  uint64_t screened_boards_ = 0;  ///< By fast copies.
  std::string copy_runtime_;      ///< If it is not the program's own.
  int restarts_ = 0;              ///< Of the stored boards.
};

}  // namespace sharkcheck
