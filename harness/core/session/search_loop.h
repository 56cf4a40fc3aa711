#pragma once

#include "harness/core/session/findings.h"

namespace sharkcheck {

/// A search gives subjects many cases, in pieces of work that the session's jobs do side by side.
/// This is its loop, for solvers and programs alike: it keeps the jobs busy, turns their leads into
/// findings, and decides who goes on. A subclass says only how a piece is run. Everything here
/// happens on the thread that called run_jobs(), so the session needs no lock.
class SearchLoop {
 public:
  virtual ~SearchLoop() = default;

  /// Whether the search was ended before its time.
  bool is_halted() const;

 protected:
  /// Unless the session keeps going, a subject retires at its first finding. With
  /// `halts_at_first_finding`, the whole search ends there.
  explicit SearchLoop(Session& session, bool halts_at_first_finding = false)
      : session_(session), halts_at_first_finding_(halts_at_first_finding) {}

  /// Runs pieces until there is none left. False if `end` passed or the search was halted.
  bool run_jobs(Deadline end);
  void halt() { halted_ = true; }

  /// Whether a lead with this failure would be worth following.
  static bool is_news(const Result& result, const Failure& failure);

  enum class Fate { kKnown, kRecorded, kDropped };
  /// Gets the confirmed finding, or nothing if the lead did not show again, and may change it.
  /// False drops the lead.
  using Review = std::function<bool(std::optional<Finding>&)>;
  /// Confirms a lead and keeps it, unless it is known or `review` drops it. One that does not show
  /// again is kept too, as a failure that comes and goes.
  Fate follow(Result& result, Subject& subject, const Lead& lead, const Review& review = {},
              double shrink_seconds = kShrinkSeconds);
  /// Records the finding, unless the result has as good a one, and calls after_finding().
  void keep(Result& result, Subject& subject, Finding finding,
            double shrink_seconds = kShrinkSeconds);
  /// Decides whether the subject, and the search, go on.
  void after_finding(Result& result, const Failure& failure);

  /// The time ran out during a call that looked like a hang. That is no finding, and no pass
  /// either.
  void note_stall(Result& result, double seconds, const Case& start);

  Session& session_;
  /// Of the subjects that are searched. The search ends when all have retired.
  std::vector<Result*> results_;

 private:
  /// Starts a piece on a job that is free. False if there is none for it.
  virtual bool start(int job) = 0;
  /// Takes a busy job's leads and counts, and if told to `stop`, ends its piece as soon as it can.
  /// False once the piece has ended.
  virtual bool tend(int job, bool stop) = 0;
  /// Returns when a busy job may have news.
  virtual void wait() = 0;
  virtual void show_progress() = 0;
  /// For a session that keeps going: whether a subject that fails like this can be searched on.
  virtual bool can_go_on(Result& result, const Failure& failure) = 0;

  bool halts_at_first_finding_;
  bool halted_ = false;
  double began_ = session_.search_seconds();
};

}  // namespace sharkcheck
