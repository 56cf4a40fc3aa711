#pragma once

#include <condition_variable>
#include <deque>

#include "harness/core/session/search_loop.h"
#include "harness/programs/check/program_job.h"

namespace sharkcheck {

/// Searches for a board that one program gets wrong. A piece is a batch of boards, which a job runs
/// on a thread of its own.
class ProgramSearch : public SearchLoop {
 public:
  /// `first` is the subject for the first job. Each of the others makes its own.
  ProgramSearch(Session& session, Result& result, ProgramSubject& first, SearchPlan plan);

  void run();

 private:
  bool start(int job) override;
  bool tend(int job, bool stop) override;
  void wait() override;
  void show_progress() override;
  bool can_go_on(Result& result, const Failure& failure) override;

  /// Gives the job stored boards, or leaves it to make its own. False if it is done.
  bool assign(ProgramJob& job);
  bool has_enough_evidence() const;
  void take_news_of_copy(ProgramJob& job);
  /// Counts the job's replies and follows their leads. Says how many boards it is done with.
  size_t take_replies(ProgramJob& job);
  Fate follow_reply(ProgramJob& job, size_t index, const Failure& failure);
  void count(const ProgramJob& job, size_t first, size_t end);
  void report_copies_and_rounds();

  Result& result_;
  SearchPlan plan_;
  double seconds_for_rounds_;  ///< On each job.
  size_t stored_taken_ = 0;
  size_t stored_done_ = 0;
  int restarts_ = 0;  ///< Of the stored boards.
  int rounds_ = 0;    ///< Of the stored boards in a new host.
  int known_hangs_ = 0;
  uint64_t repeated_boards_ = 0;
  bool expects_steering_ = false;
  uint64_t steered_boards_ = 0;
  uint64_t screened_boards_ = 0;  ///< By fast copies.
  std::string copy_runtime_;      ///< If it is not the program's own.

  std::mutex mutex_;  ///< Guards the next two.
  std::condition_variable piece_ended_;
  bool has_news_ = false;
  std::deque<ProgramSubject> other_subjects_;
  std::deque<ProgramJob> jobs_;  ///< Last, so that their threads end before all else does.
};

}  // namespace sharkcheck
