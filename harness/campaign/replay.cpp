#include "harness/campaign/replay.h"

#include <fmt/core.h>

#include "harness/campaign/recorder.h"
#include "harness/campaign/solver_run.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostListed = 100;
constexpr size_t kMostCompared = 3;

class Replay {
 public:
  Replay(Session& session, const ReplayOptions& options) : session_(session), options_(options) {}

  void load();
  void run_solvers();
  void run_program(const BuiltProgram& built, Result& result);
  void check_stored_answers();
  void run_reader_findings();
  /// A finding that passes may only have been given to the wrong subject.
  void mention_absent_subject();

 private:
  void add_finding(Result& result, Subject& subject, size_t index, const Failure& failure,
                   bool intermittent);
  /// Lists each case that fails, and says how many cases it got through.
  size_t list_failures(Result& result, Subject& subject);
  /// Runs the findings that need their script, the sanitizers, or several tries.
  void run_special(Result& result,
                   const std::function<std::shared_ptr<Subject>(const Finding&)>& subject_for);

  Session& session_;
  const ReplayOptions& options_;
  std::vector<StoredCase> stored_;
  std::vector<Case> cases_;
  std::map<size_t, Finding> records_;
  std::vector<Finding> reader_findings_;
};

void Replay::load() {
  std::vector<fs::path> paths = session_.options().corpora;
  for (const fs::path& path : options_.paths) {
    std::error_code unknown;
    const bool is_folder = fs::is_directory(path, unknown);
    const size_t before = reader_findings_.size();
    for (const fs::path& file : is_folder ? files_under(path) : std::vector{path}) {
      const auto record = file.native().ends_with(".txt") ? finding_beside(file) : std::nullopt;
      if (record && !record->start) reader_findings_.push_back(*record);
    }
    if (is_folder || reader_findings_.size() == before) paths.push_back(path);
  }
  stored_ = load_cases(paths, session_.search_end());
  if (stored_.empty() && reader_findings_.empty() && !session_.search_end().passed()) {
    throw InputError("there is no case to replay: a folder's cases end in .in or .pos");
  }
  std::erase_if(stored_, [&](const StoredCase& stored) {
    return !session_.options().shard.owns(stored.start);
  });
  for (const StoredCase& stored : stored_) {
    if (auto record = finding_beside(stored.file)) records_[cases_.size()] = std::move(*record);
    cases_.push_back(stored.start);
  }
}

void Replay::add_finding(Result& result, Subject& subject, size_t index, const Failure& failure,
                         bool intermittent) {
  Finding& finding = result.findings.emplace_back(Finding{result.subject, failure, cases_[index]});
  finding.file = stored_[index].file;
  finding.intermittent = intermittent;
  finding.known = records_.contains(index) && records_[index].subject == result.subject;
  finding.reproduce = command_to_replay(session_, finding.file, subject.replay_arguments());
  if (result.findings.size() > 1 || intermittent) return;
  const Stopwatch triage;
  annotate(session_, subject, finding);
  session_.add_triage_time(triage.seconds());
}

size_t Replay::list_failures(Result& result, Subject& subject) {
  size_t done = 0;
  while (done < cases_.size()) {
    const Scan scan = subject.judge(std::span(cases_).subspan(done), session_.search_end());
    done += scan.passed;
    if (!scan.failure) break;
    add_finding(result, subject, done++, *scan.failure, false);
    const bool hangs = scan.failure->verdict == Verdict::kTimeout && !session_.options().keep_going;
    if (done < cases_.size() && (hangs || result.findings.size() == kMostListed)) {
      result.warnings.push_back(fmt::format("It was stopped after {}, with {} still to run.",
                                            counted(result.findings.size(), "failure"),
                                            counted(cases_.size() - done, "case")));
      break;
    }
  }
  result.complete = done == cases_.size();
  return done;
}

void Replay::run_special(
    Result& result, const std::function<std::shared_ptr<Subject>(const Finding&)>& subject_for) {
  for (const auto& entry : records_) {
    const size_t index = entry.first;
    const Finding& record = entry.second;
    const auto is_listed = [&](const Finding& finding) { return finding.file == record.file; };
    const bool is_special = record.sanitized || record.intermittent || !record.bytes.empty();
    if (!is_special || std::any_of(result.findings.begin(), result.findings.end(), is_listed))
      continue;
    const auto subject = subject_for(record);
    const Scan scan = judge_again(*subject, record, cases_[index], session_.search_end());
    if (scan.failure) add_finding(result, *subject, index, *scan.failure, record.intermittent);
    if (!scan.failure && scan.passed == 0) result.complete = false;
  }
}

// All solvers first run side by side; one that fails then runs alone, to list its cases in order.
void Replay::run_solvers() {
  if (options_.solvers.empty() || (cases_.empty() && !reader_findings_.empty())) return;
  std::map<int, Sighting> sighted;
  Pool pool(session_, options_.solvers, options_.limits,
            [&](const Sighting& sighting, const Task& /*task*/, bool /*accident*/) {
              if (sighting.subject < 0)
                throw HarnessError("a worker failed. " + sighting.failure.detail);
              sighted.try_emplace(sighting.subject, sighting);
              pool.retire(sighting.subject);
            });
  const bool done = pool.run(pool.replay_tasks("replay", cases_));
  for (int index = 0; index < static_cast<int>(options_.solvers.size()); ++index) {
    const SolverInfo& solver = *options_.solvers[index];
    Result& result = session_.add_result(solver.name);
    result.boards = pool.total().by_subject[index];
    result.complete = done;
    if (sighted.contains(index)) {
      SolverSubject subject(solver, options_.limits);
      result.boards = std::max<uint64_t>(1, list_failures(result, subject));
      const size_t seen =
          std::find(cases_.begin(), cases_.end(), sighted[index].cases.at(0)) - cases_.begin();
      if (result.findings.empty())
        add_finding(result, subject, seen, sighted[index].failure, result.complete);
    }
    run_special(result, [&](const Finding& record) {
      return std::make_shared<SolverSubject>(solver, options_.limits, record.sanitized,
                                             record.bytes);
    });
    for (size_t at = 0; at < std::min(result.findings.size(), kMostCompared); ++at) {
      compare_solvers(result.findings[at], options_.solvers, options_.limits, session_.end());
    }
    result.seconds = session_.search_seconds();
  }
}

void Replay::run_program(const BuiltProgram& built, Result& result) {
  const double began = session_.search_seconds();
  auto subject = std::make_shared<ProgramSubject>(built);
  const auto done = std::span(cases_).first(list_failures(result, *subject));
  result.boards = std::count_if(done.begin(), done.end(), is_board);
  if (result.boards < done.size()) {
    result.warnings.push_back("A program takes only full boards, so it was not given " +
                              counted(done.size() - result.boards, "mid-game position") + ".");
  }
  run_special(result, [&](const Finding& /*record*/) { return subject; });
  for (const Case& start : done) {
    if (is_board(start)) result.situations |= situations_in(survey(start));
  }
  session_.cover(result.situations);
  result.mode = "fresh";
  result.seconds = session_.search_seconds() - began;
}

void Replay::check_stored_answers() {
  const auto wrong = find_wrong_answers(stored_);
  if (wrong.empty()) return;
  Result& result = session_.add_result(kStoredAnswersSubject);
  result.boards = stored_.size();
  for (const auto& [index, problem] : std::span(wrong).first(std::min(wrong.size(), kMostListed))) {
    const Failure failure{Verdict::kWrongAnswer, "stored-answer",
                          std::to_string(*stored_[index].answer), problem};
    Finding& finding =
        result.findings.emplace_back(Finding{result.subject, failure, cases_[index]});
    finding.file = stored_[index].file;
    finding.reproduce = command_to_replay(session_, finding.file, "");
  }
}

void Replay::run_reader_findings() {
  if (reader_findings_.empty()) return;
  Result& result = session_.add_result(kReaderSubject);
  for (Finding finding : reader_findings_) {
    const auto failure = judge_reader(finding.bytes, options_.limits, session_.search_end());
    if (!failure && session_.search_end().passed()) break;
    ++result.boards;
    if (!failure) continue;
    finding.failure = *failure;
    finding.reproduce = command_to_replay(session_, finding.file, "");
    result.findings.push_back(std::move(finding));
  }
}

void Replay::mention_absent_subject() {
  Report& report = session_.report();
  if (stored_.size() != 1 || records_.empty() || report.finding_count() > 0) return;
  const std::string& subject = records_.begin()->second.subject;
  const auto is_it = [&](const Result& result) { return result.subject == subject; };
  if (std::any_of(report.results.begin(), report.results.end(), is_it)) return;
  report.warnings.push_back("This is a finding of " + subject +
                            ", which did not run: name it with --solver or --program.");
}

}  // namespace

Report replay(const SessionOptions& session_options, const ReplayOptions& options) {
  std::vector<BuiltProgram> programs;
  std::map<std::string, std::string> build_errors;
  for (const ProgramSource& source : options.programs) {
    try {
      programs.push_back(BuiltProgram::build(source, options.program_options));
    } catch (const BuildError& error) {
      build_errors[source.text] = error.what();
    }
  }
  Session session("replay", session_options);
  return session.run([&] {
    Replay run(session, options);
    run.load();
    for (const auto& [name, error] : build_errors) session.add_result(name).build_error = error;
    for (const BuiltProgram& built : programs) {
      Result& result = session.add_result(subject_name(built.source, built.options.build.sanitize));
      result.warnings = built.program->warnings();
      run.run_program(built, result);
    }
    run.run_solvers();
    run.run_reader_findings();
    run.check_stored_answers();
    run.mention_absent_subject();
  });
}

}  // namespace sharkcheck
