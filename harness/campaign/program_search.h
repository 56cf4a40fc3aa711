#pragma once

#include <atomic>
#include <mutex>

#include "harness/campaign/session.h"
#include "harness/subjects/program_subject.h"
#include "properties/search/generator.h"

namespace sharkcheck {

struct SearchPlan {
  std::vector<Board> stored;  ///< Run first, and all of them unless `end` passes.
  const Profile* profile;     ///< Then its boards, until `directed_end`.
  Deadline directed_end;
  Deadline end;
  /// Cheap profiles, for the time in which the program would wait for `profile`.
  std::vector<const Profile*> fillers;
};

/// Hunts for a board that one program gets wrong, with a runner on each of the session's jobs.
class ProgramSearch {
 public:
  ProgramSearch(Session& session, Result& result, const BuiltProgram& built, SearchPlan plan)
      : session_(session), result_(result), built_(built), plan_(std::move(plan)) {}

  /// `first` is the subject for the first job.
  void run(ProgramSubject& first);

 private:
  struct Job;

  void work(ProgramSubject& subject, size_t index);
  bool take_boards(Job& job);
  /// Runs some of the job's boards, and says how many it is done with.
  size_t run_boards(Job& job, std::span<const Board> boards);
  /// False if the reply came from a warm mode that has now been given up.
  bool investigate(Job& job, const Board& board, const Reply& reply);
  void account(Job& job, std::span<const Board> boards);

  Session& session_;
  Result& result_;
  const BuiltProgram& built_;
  SearchPlan plan_;

  /// Guards the session, the result and all that follows.
  std::mutex mutex_;
  std::atomic<bool> stopped_{false};
  size_t stored_taken_ = 0;
  size_t stored_done_ = 0;
};

}  // namespace sharkcheck
