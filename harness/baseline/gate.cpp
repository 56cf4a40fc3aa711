#include "harness/baseline/gate.h"

#include <algorithm>

#include "harness/baseline/regression.h"
#include "harness/baseline/side_by_side.h"
#include "harness/campaign/findings.h"
#include "harness/subjects/solver_subject.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// For each subject, if the run has no time of its own.
constexpr double kDefaultSeconds = 3;
// Of a run's own time. The rest is for holding its findings against the old version.
constexpr double kShareSideBySide = 0.4;
constexpr double kShareOfRestForUsualRun = 0.8;
constexpr double kSecondsForOtherCases = 2;

/// Null for a program that does not build, which the usual run reports.
using Subjects = std::vector<std::unique_ptr<Subject>>;
/// The command on the subjects with these indexes.
using UsualRun = std::function<Report(const SessionOptions&, const std::vector<size_t>&)>;

template <class Item>
std::vector<Item> pick(const std::vector<Item>& items, const std::vector<size_t>& indexes) {
  std::vector<Item> picked;
  picked.reserve(indexes.size());
  for (const size_t index : indexes) picked.push_back(items[index]);
  return picked;
}

template <class List>
void append(List& list, const List& more) {
  for (const auto& item : more) {
    if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(item);
  }
}

void append(Remarks& remarks, const Remarks& more) {
  append(remarks.warnings, more.warnings);
  append(remarks.skipped, more.skipped);
}

bool gets_a_sample_right(Subject& subject) {
  const std::vector<Board> samples = built_in_boards("samples/");
  return std::any_of(samples.begin(), samples.end(), [&](const Board& board) {
    const auto given = subject.answers({&board, 1}, {});
    return !given.empty() && given[0] == answer_of(board);
  });
}

class Gate {
 public:
  Gate(Session& session, const Baseline& baseline) : session_(session), baseline_(baseline) {}

  void run(const Subjects& subjects, const UsualRun& usual);

 private:
  struct Entry {
    Versions versions;  ///< With no old one, every failure counts.
    Result result;
  };

  Entry compare(Subject& subject, const std::vector<Case>& stored, double seconds);
  void merge(Report usual);
  void sift(Result& result, const Versions& versions);
  std::optional<Finding> move_to_unknown_case(OldRegression& regression, const Finding& finding);

  Session& session_;
  const Baseline& baseline_;
  std::vector<Entry> entries_;
};

Gate::Entry Gate::compare(Subject& subject, const std::vector<Case>& stored, double seconds) {
  Entry entry{{&subject}, {printable_line(subject.name())}};
  const auto do_without = [&](const std::string& reason) {
    entry.versions.old.reset();
    entry.result.baseline.reset();
    entry.result.remarks.warnings.push_back("It has no baseline, so every failure counts: " +
                                            reason);
  };
  try {
    entry.versions.old = baseline_.version_of(subject);
  } catch (const InputError& error) {
    do_without(error.what());
    return entry;
  }
  entry.versions.timed = baseline_.timed_twin_of(subject);
  const bool is_command =
      subject.identity().arguments[0] == "--command" && baseline_.sort == Baseline::Sort::kCheckout;
  const Comparison& comparison = entry.result.baseline.emplace(
      Comparison{is_command ? baseline_.name : entry.versions.old->name()});
  const double began = session_.search_seconds();
  try {
    run_side_by_side(session_, entry.result, entry.versions, stored,
                     session_.search_end().at_most(seconds));
    // The comparison may have had time for few boards, or for none.
    if (comparison.mended.count + comparison.both_wrong.count == comparison.boards &&
        !gets_a_sample_right(*entry.versions.old) && !interrupted())
      do_without("the old version gets no board right, and would excuse anything.");
  } catch (const BuildError& error) {
    do_without(error.what());  // If it is the new version that cannot run, the usual run says so.
    return entry;
  }
  entry.result.seconds = session_.search_seconds() - began;
  return entry;
}

/// Shrinking may have slid into a known bug, or onto a case where two bugs meet.
std::optional<Finding> Gate::move_to_unknown_case(OldRegression& regression,
                                                  const Finding& finding) {
  if (!finding.experiment.has_one_case() || finding.failure.kind == Kind::kTimeout)
    return std::nullopt;
  std::vector<Case> cases;
  if (finding.original) cases.push_back(*finding.original);
  // The answers on the corpus have been compared already.
  if (finding.failure.kind != Kind::kScore) {
    for (const Board& board : built_in_boards()) cases.emplace_back(board);
  }
  Experiment others{{}, finding.experiment.sanitized};
  for (const Case& start : cases)
    others.calls.emplace_back(finding.experiment.calls[0]).cases = {start};
  const Outcome outcome =
      regression.screen(others, finding.failure, session_.end().at_most(kSecondsForOtherCases));
  if (!outcome.failure) return std::nullopt;
  return confirm(regression,
                 {0, *outcome.failure, {{others.calls[outcome.calls_passed]}, others.sanitized}},
                 session_.end());
}

void Gate::sift(Result& result, const Versions& versions) {
  OldRegression regression(*versions.now, *versions.old);
  std::vector<Finding>& known = result.baseline->known;
  for (Finding& finding : std::exchange(result.findings, {})) {
    // Past the end of the run if need be, or a lack of time would make a known bug a regression.
    const bool is_known = regression.is_known(finding.experiment, finding.failure, {});
    (is_known ? known : result.findings).push_back(std::move(finding));
  }
  for (const Finding& finding : known) {
    if (!result.findings.empty()) break;
    if (auto moved = move_to_unknown_case(regression, finding))
      record(session_, result, regression, std::move(*moved));
  }
  if (!known.empty() && result.findings.empty()) {
    result.notes.emplace_back(
        "A known failure hides others of its kind from the usual search, so for those this pass "
        "rests on the comparison.");
  }
}

void Gate::merge(Report usual) {
  for (Result& result : usual.results) {
    const auto entry = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& one) {
      return result.subject == one.result.subject ||
             result.subject == one.result.subject + std::string(kSanitizedSuffix);
    });
    if (entry == entries_.end()) continue;
    append(result.remarks, entry->result.remarks);
    result.baseline = entry->result.baseline;
    if (!entry->versions.old) continue;
    sift(result, entry->versions);
    result.boards += entry->result.boards;
    result.seconds += entry->result.seconds;
  }
  Report& report = session_.report();
  append(usual.remarks, report.remarks);
  append(usual.errors, report.errors);
  usual.results.insert(usual.results.begin(), report.results.begin(), report.results.end());
  report = std::move(usual);
}

void Gate::run(const Subjects& subjects, const UsualRun& usual) {
  const StoredCases opened = session_.open_stored(true);
  std::vector<Case> stored = opened.built_in;
  stored.insert(stored.end(), opened.supplied.begin(), opened.supplied.end());
  SessionOptions options = session_.options();
  const double seconds =
      options.time ? kShareSideBySide * *options.time / static_cast<double>(subjects.size())
                   : kDefaultSeconds;
  std::vector<size_t> remaining;
  for (size_t index = 0; index < subjects.size(); ++index) {
    if (subjects[index]) entries_.push_back(compare(*subjects[index], stored, seconds));
    if (subjects[index] && !entries_.back().result.findings.empty()) {
      session_.report().results.push_back(entries_.back().result);
    } else {
      remaining.push_back(index);
    }
  }
  if (remaining.empty()) return;
  // A known failure must not end the run.
  options.keep_going = true;
  if (options.time) options.time = kShareOfRestForUsualRun * session_.end().seconds_left();
  merge(usual(options, remaining));
}

Report run_gate(const Baseline& baseline, const std::string& command, const SessionOptions& options,
                const Subjects& subjects, const UsualRun& usual) {
  Session session(command, options);
  return session.run([&] { Gate(session, baseline).run(subjects, usual); });
}

}  // namespace

Report check_against(const Baseline& baseline, const SessionOptions& session_options,
                     const CheckOptions& options) {
  Subjects subjects;
  for (const Build& build :
       build_all(options.programs, options.program_options, session_options.jobs, Builds::kPlain)) {
    subjects.push_back(build.built ? std::make_unique<ProgramSubject>(*build.built) : nullptr);
  }
  return run_gate(baseline, "check", session_options, subjects,
                  [&](const SessionOptions& rest, const std::vector<size_t>& indexes) {
                    CheckOptions fewer = options;
                    fewer.programs = pick(options.programs, indexes);
                    return check(rest, fewer);
                  });
}

Report run_solvers_against(const Baseline& baseline, const std::string& command,
                           const SessionOptions& session_options,
                           const std::vector<const SolverInfo*>& solvers,
                           const SolverCommand& usual) {
  Subjects subjects;
  for (const SolverInfo* solver : solvers)
    subjects.push_back(std::make_unique<SolverSubject>(*solver, baseline.limits));
  return run_gate(baseline, command, session_options, subjects,
                  [&](const SessionOptions& rest, const std::vector<size_t>& indexes) {
                    return usual(rest, pick(solvers, indexes));
                  });
}

}  // namespace sharkcheck
