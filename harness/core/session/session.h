#pragma once

#include <functional>
#include <optional>
#include <set>

#include "harness/core/session/report.h"
#include "harness/core/store/corpus.h"
#include "support/clock.h"
#include "support/message.h"

namespace sharkcheck {

/// How far a run has got, for its display.
struct Progress {
  std::string_view stage;
  double seconds;
  std::optional<double> seconds_left;
  uint64_t cases;
  size_t situations;
  size_t findings;
};

/// Gives the old version of a solver, or throws an InputError that says why it has none.
using OldSolvers = std::function<std::unique_ptr<Subject>(const std::string& name)>;

struct SessionOptions {
  uint64_t seed = 0;
  /// Bounds the whole run, shrinking included.
  std::optional<double> time;
  int jobs = 1;
  Shard shard;
  /// Used as well as the built-in corpus.
  std::vector<fs::path> corpora;
  fs::path out = "sharkcheck-out";
  /// Make `out` even if there is no finding to put there.
  bool always_store = false;
  bool keep_going = false;
  bool strict = false;
  /// What the command line named that will have no effect, a sentence each.
  Messages left_out;
  /// Likewise for the sources that it gave and that cannot be run. With any, there is no pass.
  Messages unrun;
  /// Empty without --baseline.
  OldSolvers old_solvers;
  /// How the user starts this program, for commands that they can paste.
  std::string invocation = "sharkcheck";
  /// Called often; it decides itself when to draw.
  std::function<void(const Progress&)> on_progress;
  /// The same for work that runs no cases, which a few words describe.
  std::function<void(const Message&)> on_activity;
  /// Cuts short a run that has no time of its own.
  Deadline limit;
  /// Whether a failure is shrunk and diagnosed.
  bool triages = true;
};

/// What a run starts from, each case once.
struct StoredCases {
  std::vector<Case> built_in;
  /// The user's own, and those of stored findings.
  std::vector<Case> supplied;
  std::vector<Finding> findings;
};

/// What every run of verify, fuzz, check and replay has: a clock, a folder and a report.
/// It is not safe to share between threads without a lock.
class Session {
 public:
  Session(std::string command, SessionOptions options);

  /// A session for one program of a class, with a time of its own, which another thread may use.
  /// It shares the folder, has one job, and keeps going after a failure.
  Session part(std::optional<double> time) const;
  bool is_part() const { return is_part_; }
  /// Takes over all that a part has to report, and gives its results.
  std::deque<Result> absorb(Session& part);

  const SessionOptions& options() const { return options_; }
  const OutFolder& folder() const { return folder_; }
  Report& report() { return report_; }
  Result& add_result(const Subject& subject) {
    return report_.results.emplace_back(result_for(subject));
  }
  /// For what has only a name so far.
  Result& add_result(std::string_view subject);

  /// A seed that no other stream, and no other shard, has.
  uint64_t seed_for(uint64_t stream) const;

  /// When everything must be done.
  Deadline end() const { return end_; }
  /// A little earlier, which leaves time to shrink a late finding.
  Deadline search_end() const { return search_end_; }
  /// Moves both later, for a build, which the run's time does not count.
  void give_back(double seconds);
  /// The run so far, without shrinking.
  double search_seconds() const { return clock_.seconds() - triage_seconds_; }
  void add_triage_time(double seconds) { triage_seconds_ += seconds; }

  /// Makes the folder whole, and reads all of its findings, and this shard's share of the built-in
  /// corpus, of `--corpus` and, if asked, of the working corpus. Sets damaged working files aside,
  /// and throws InputError for any other damage.
  StoredCases open_stored(bool with_working_corpus, bool with_cases_found = true);
  /// Whether open_stored() has been called, so that this run may write findings.
  bool stores() const { return folder_open_; }
  /// Whether this run may update a finding: it lies in the folder, and that is open.
  bool keeps(const Finding& finding) const {
    return folder_open_ && finding.file.parent_path() == folder_.findings_folder();
  }

  /// Runs something that writes. If it fails, that becomes an error of the report and the run goes
  /// on, so that a failing board is still printed.
  bool store(const std::function<void()>& write);

  void cover(const SituationSet& seen);
  void show_progress(std::string_view stage, uint64_t cases);

  /// Runs `body`, in which a HarnessError ends the run but not the report, and stores the totals.
  Report run(const std::function<void()>& body);

 private:
  void open_folder();
  void store_totals();
  void explain_shortfall(Result& result) const;

  SessionOptions options_;
  OutFolder folder_;
  Report report_;
  Stopwatch clock_;
  Deadline end_;
  Deadline search_end_;
  double triage_seconds_ = 0;
  uint64_t disturbed_before_;
  bool folder_open_ = false;
  bool is_part_ = false;
  bool storing_failed_ = false;
  std::string run_name_;
  uint64_t cases_ = 0;
  Stopwatch since_totals_;
};

}  // namespace sharkcheck
