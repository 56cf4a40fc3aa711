#include "harness/cli/replay/replay.h"

#include "game/writer.h"
#include "harness/cli/replay/in_process.h"
#include "harness/core/triage/ownership.h"
#include "harness/core/triage/recheck.h"
#include "harness/solvers/campaign/opinions.h"
#include "harness/solvers/campaign/solver_search.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "properties/search/survey.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostListed = 100;
/// The subject that answers for a stored answer which the oracle does not give.
constexpr std::string_view kStoredAnswersSubject = "stored-answers";

/// Runs solvers side by side, only to learn which of them fail. It follows no lead.
class FirstPass : public SolverSearch {
 public:
  using SolverSearch::SolverSearch;

  std::map<int, Lead> leads;  ///< The first of each solver.

 private:
  void take_lead(const Lead& lead) override {
    leads.try_emplace(lead.subject, lead);
    result_of(lead.subject).retired = true;
  }
  void take_death(WorkerJob& job) override {
    const int running = job.worker->state().running;
    if (running >= 0 && job.worker->death()->kind != Kind::kKilled)
      take_lead(job.worker->suspect(running));
    halt();
  }
};

/// One run of `replay`, which takes its subjects in turn.
class Replay {
 public:
  Replay(Session& session, const ReplayOptions& options);

  void run_program(const ProgramBuild& build);
  void run_solvers();
  void run_in_process();
  void run_reader() { recheck_reader(session_, corpus_.findings, options_.limits); }
  /// Adds a result that fails if a stored answer is not the oracle's.
  void check_stored_answers();
  /// A finding that passes may only have been given to the wrong subject. Leads the report with the
  /// command for each that has not had its own.
  void warn_of_absent_subjects();

 private:
  /// The cases that are still due once the findings in `files` have run.
  std::vector<const StoredCase*> cases_due(Result& result, Subject& subject,
                                           const std::set<fs::path>& files);
  /// Rechecks the findings, and gives cases_due().
  std::vector<const StoredCase*> begin(Result& result, Subject& subject) {
    return cases_due(result, subject, recheck_stored(session_, result, subject, corpus_.findings));
  }
  /// Lists each case that fails, and says how many it got through.
  size_t list_failures(Result& result, Subject& subject,
                       const std::vector<const StoredCase*>& cases, bool sanitized);
  /// The same in the plain build and, if asked, in the sanitized one before it.
  void run_cases(Result& result, Subject& subject, std::vector<const StoredCase*> cases);

  Session& session_;
  const ReplayOptions& options_;
  std::vector<fs::path> paths_;
  Corpus corpus_;
  std::vector<bool> had_subject_;
};

Replay::Replay(Session& session, const ReplayOptions& options)
    : session_(session), options_(options), paths_(session.options().corpora) {
  paths_.insert(paths_.end(), options.paths.begin(), options.paths.end());
  corpus_ = load_corpus(paths_, session.search_end());
  if (corpus_.cases.empty() && corpus_.findings.empty() && !session.search_end().passed()) {
    throw InputError(joined({say("there is no case to replay: a folder's cases end in .in or .pos"),
                             joined(corpus_.left_out, "\n")},
                            "\n"));
  }
  const Shard shard = session.options().shard;
  std::erase_if(corpus_.cases, [&](const StoredCase& stored) { return !shard.owns(stored.start); });
  std::erase_if(corpus_.findings,
                [&](const Finding& one) { return one.start() && !shard.owns(*one.start()); });
  had_subject_.resize(corpus_.findings.size());
  for (const Message& sentence : corpus_.left_out) session.report().remarks.skip(sentence);
}

std::vector<const StoredCase*> Replay::cases_due(Result& result, Subject& subject,
                                                 const std::set<fs::path>& files) {
  std::set<std::pair<std::string, std::string>> done;
  for (size_t at = 0; at < corpus_.findings.size(); ++at) {
    const Finding& finding = corpus_.findings[at];
    had_subject_[at] = had_subject_[at] || is_about(finding, subject);
    const bool is_passing =
        std::none_of(result.findings.begin(), result.findings.end(),
                     [&](const Finding& one) { return one.file == finding.file; });
    if (files.contains(finding.file) && !(options_.sanitize && is_passing))
      done.emplace(finding.file, content_of(finding));
  }
  const bool takes_positions = subject.takes_positions();
  std::vector<const StoredCase*> cases;
  size_t positions = 0;
  for (const StoredCase& stored : corpus_.cases) {
    if (files.contains(stored.file) && done.contains({stored.file, to_text(stored.start)}))
      continue;
    if (is_board(stored.start) || takes_positions) {
      cases.push_back(&stored);
    } else {
      ++positions;
    }
  }
  if (positions > 0)
    result.remarks.skip(say_counted(
        "It takes only full boards, so it was not given {count} mid-game position.",
        "It takes only full boards, so it was not given {count} mid-game positions.", positions));
  result.stored_due += cases.size();
  result.fewest = std::clamp<uint64_t>(result.stored_due, 1, kSamples);
  result.finished = true;
  return cases;
}

size_t Replay::list_failures(Result& result, Subject& subject,
                             const std::vector<const StoredCase*>& cases, bool sanitized) {
  size_t done = 0;
  while (done < cases.size()) {
    Experiment rest{{}, sanitized};
    for (const StoredCase* stored : std::span(cases).subspan(done))
      rest.calls.push_back({Call::Method::kEveryCheck, {stored->start}});
    const Outcome outcome = subject.run(rest, session_.search_end());
    done += outcome.calls_passed;
    if (!outcome.failure) break;
    Finding finding{
        result.subject, *outcome.failure, {{rest.calls[outcome.calls_passed]}, sanitized}};
    finding.file = cases[done++]->file;
    const auto is_in_file = [&](const StoredCase& stored) { return stored.file == finding.file; };
    finding.shares_file = std::count_if(corpus_.cases.begin(), corpus_.cases.end(), is_in_file) > 1;
    finding.reproduce = command_to_replay(session_, finding, subject);
    const bool hangs = finding.failure.kind == Kind::kTimeout;
    if (outcome.calls_passed > 0 && !hangs &&
        subject.run(finding.experiment, session_.end()).passed) {
      rest.calls.resize(outcome.calls_passed + 1);
      finding.experiment = rest;
      finding.intermittent = subject.run(rest, session_.end()).passed;
      finding.reproduce =
          command_to_replay(session_.options().invocation, paths_, subject.identity(), sanitized);
    }
    const Stopwatch triage;
    if (result.findings.empty()) add_diagnosis(session_, subject, finding);
    session_.add_triage_time(triage.seconds());
    result.findings.push_back(std::move(finding));
    if (done < cases.size() &&
        ((hangs && !session_.options().keep_going) || result.findings.size() >= kMostListed)) {
      result.remarks.skip(say(
          "It was stopped after {failures}, with {cases} still to run.",
          {{"failures", say_counted("{count} failure", "{count} failures", result.findings.size())},
           {"cases", say_counted("{count} case", "{count} cases", cases.size() - done)}}));
      break;
    }
  }
  return done;
}

void Replay::run_cases(Result& result, Subject& subject, std::vector<const StoredCase*> cases) {
  const size_t listed = result.findings.size();
  const bool sanitizes = options_.sanitize && subject.can_sanitize();
  cases.resize(list_failures(result, subject, cases, sanitizes));
  if (sanitizes && result.findings.size() == listed)
    cases.resize(list_failures(result, subject, cases, false));
  for (const StoredCase* stored : cases) result.count_stored(is_board(stored->start));
}

// All solvers first run side by side; one that fails then runs alone, to list its cases in order.
void Replay::run_solvers() {
  if (options_.solvers.empty() || (corpus_.cases.empty() && !corpus_.findings.empty())) return;
  if (options_.sanitize) require_fuzz_targets();
  std::vector<Case> starts;
  starts.reserve(corpus_.cases.size());
  for (const StoredCase& stored : corpus_.cases) starts.push_back(stored.start);
  FirstPass first(session_, options_.solvers, options_.limits);
  const bool all_ran = !options_.sanitize && first.run_cases("replay", starts);
  for (int index = 0; index < std::ssize(options_.solvers); ++index) {
    SolverSubject subject(*options_.solvers[index], options_.limits);
    Result& result = first.result_of(index);
    std::vector<const StoredCase*> cases = begin(result, subject);
    const bool has_lead = first.leads.contains(index);
    if ((all_ran && !has_lead) || (session_.search_end().passed() && !options_.sanitize)) {
      cases.resize(std::min<size_t>(cases.size(), first.tally("replay").by_subject[index]));
      for (const StoredCase* stored : cases) result.count_stored(is_board(stored->start));
    } else {
      run_cases(result, subject, cases);
    }
    if (result.findings.empty() && has_lead) {
      const Lead& lead = first.leads.at(index);
      Finding& finding = result.findings.emplace_back(
          confirm(subject, lead, session_.end()).value_or(unconfirmed(subject, lead)));
      finding.reproduce =
          command_to_replay(session_.options().invocation, paths_, subject.identity());
    }
    add_opinions(result, options_.solvers, options_.limits, session_.end());
    result.seconds = session_.search_seconds();
  }
}

void Replay::run_in_process() {
  for (const Finding& finding : corpus_.findings) {
    if (finding.experiment.is_text() && !finding.subject.empty())
      session_.report().remarks.skip(finding.file.string() +
                                     " is about the text reader, which --in-process does not run.");
  }
  for (const SolverInfo* solver : options_.solvers) {
    const Stopwatch clock;
    InProcessSolver subject(*solver);
    Result& result = session_.add_result(subject);
    const std::set<fs::path> files = run_once(result, subject, corpus_.findings);
    run_cases(result, subject, cases_due(result, subject, files));
    result.seconds = clock.seconds();
  }
}

void Replay::run_program(const ProgramBuild& build) {
  Result& result = add_result_for(session_, build);
  if (!build.built) return;
  const double began = session_.search_seconds();
  ProgramSubject subject(*build.built);
  result.mode = "fresh";
  try {
    run_cases(result, subject, begin(result, subject));
  } catch (const BuildError& error) {
    result.build_error = error.message();
  }
  uint64_t left = result.boards;
  for (const StoredCase& stored : corpus_.cases) {
    if (is_board(stored.start) && left > 0 && left-- > 0)
      result.situations |= situations_in(survey(stored.start));
  }
  session_.cover(result.situations);
  result.seconds = session_.search_seconds() - began;
}

void Replay::check_stored_answers() {
  const std::vector<StoredCase>& cases = corpus_.cases;
  const auto wrong = find_wrong_answers(cases);
  if (wrong.empty()) return;
  Result& result = session_.add_result(kStoredAnswersSubject);
  result.boards = cases.size();
  result.finished = true;
  for (const auto& [index, problem] : std::span(wrong).first(std::min(wrong.size(), kMostListed))) {
    const StoredCase& stored = cases[index];
    Finding& finding = result.findings.emplace_back(
        Finding{result.subject,
                {Kind::kStoredAnswer, std::to_string(*stored.answer), problem, stored.start},
                Experiment::on(stored.start)});
    finding.file = stored.file;
    finding.reproduce = command_to_replay(session_.options().invocation, {finding.file}, {});
  }
}

void Replay::warn_of_absent_subjects() {
  std::map<Words, std::vector<const Finding*>> absent;
  for (size_t at = 0; at < corpus_.findings.size(); ++at) {
    const Finding& finding = corpus_.findings[at];
    // A regression is kept to be run on any subject.
    const bool is_regression =
        finding.fixed || finding.file.parent_path().filename() == "regressions";
    if (had_subject_[at] || finding.subject.empty() || !finding.start() || is_regression) continue;
    absent[arguments_of(finding)].push_back(&finding);
  }
  Messages warnings;
  warnings.reserve(absent.size());
  for (const auto& [arguments, group] : absent) {
    const std::string command = command_to_replay(session_.options().invocation, paths_,
                                                  {arguments, group[0]->identity.options});
    warnings.push_back(say_counted(
        "{count} finding here is about {subject}, which did not run. This runs it: {command}",
        "{count} findings here are about {subject}, which did not run. This runs it: {command}",
        group.size(), {{"subject", group[0]->subject}, {"command", command}}));
  }
  Remarks& remarks = session_.report().remarks;
  for (auto* list : {&remarks.warnings, &remarks.skipped})
    list->insert(list->begin(), warnings.begin(), warnings.end());
}

}  // namespace

Report replay(const SessionOptions& session_options, const ReplayOptions& options) {
  const std::vector<ProgramBuild> builds =
      build_all(options.programs, options.program_options, session_options.jobs,
                options.sanitize ? Builds::kSanitized : Builds::kPlain);
  Session session("replay", session_options);
  return session.run([&] {
    Replay run(session, options);
    note_unused_options(session, builds);
    for (const ProgramBuild& build : builds) run.run_program(build);
    run.run_solvers();
    run.run_reader();
    run.check_stored_answers();
    run.warn_of_absent_subjects();
  });
}

Report replay_in_process(SessionOptions session_options, const ReplayOptions& options) {
  session_options.triages = false;
  Session session("replay", std::move(session_options));
  return session.run([&] {
    Replay run(session, options);
    run.run_in_process();
    run.check_stored_answers();
    run.warn_of_absent_subjects();
  });
}

}  // namespace sharkcheck
