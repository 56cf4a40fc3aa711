#include "harness/campaign/recorder.h"

#include "harness/triage/diagnose.h"
#include "harness/triage/shrink.h"
#include "properties/search/simplicity.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kLongestDiagnosis = 10;
/// How often a failure that comes and goes must pass before it is called fixed.
constexpr int kTriesOfIntermittent = 20;

void save(Session& session, const Subject* subject, Finding& finding) {
  if (!session.store([&] { session.folder().save(finding); })) return;
  finding.reproduce =
      command_to_replay(session, finding.file, subject ? subject->replay_arguments() : "");
}

void shrink_finding(Session& session, Subject& subject, Finding& finding, double seconds) {
  const Deadline end = session.end();
  const Shrunk shrunk = shrink(subject, {*finding.start, finding.failure}, session.seed_for(0),
                               end.at_most(std::min(seconds, end.seconds_left() / 2)), end);
  const auto adopt = [](Finding& into, const FailingCase& simpler) {
    into.start = simpler.start;
    into.failure = simpler.failure;
  };
  if (shrunk.board && shrunk.position) {
    Finding companion = finding;
    adopt(companion, *shrunk.position);
    finding.mid_game.push_back(std::move(companion));
  }
  adopt(finding, shrunk.board ? *shrunk.board : *shrunk.position);

  if (finding.failure.verdict == Verdict::kTimeout) return;
  const Scan again = subject.judge_one(*finding.start, end);
  finding.intermittent =
      again.failure ? again.failure->kind != finding.failure.kind : again.passed > 0;
}

void keep_if_simplest(Result& result, Finding finding) {
  Finding* rival = result.finding_of_kind(finding.failure.kind);
  if (rival == nullptr) return result.findings.push_back(std::move(finding));
  if (is_board(*finding.start) != is_board(*rival->start)) {
    if (is_board(*finding.start)) std::swap(finding, *rival);
    if (rival->mid_game.empty()) rival->mid_game.push_back(std::move(finding));
  } else if (complexity_of(*finding.start) < complexity_of(*rival->start)) {
    finding.mid_game = std::move(rival->mid_game);
    *rival = std::move(finding);
  }
}

}  // namespace

std::string command_to_replay(const Session& session, const fs::path& file,
                              const std::string& arguments) {
  const std::string path = file.native().starts_with('-') ? "./" + file.string() : file.string();
  return session.options().invocation + " replay " + shell_quote(path) +
         (arguments.empty() ? "" : " ") + arguments;
}

bool is_news(Result& result, std::string_view kind, const Case& start) {
  const Finding* kept = result.finding_of_kind(kind);
  return kept == nullptr || (is_board(start) && is_board(*kept->start) &&
                             GameTree(start).size() < GameTree(*kept->start).size());
}

void annotate(Session& session, Subject& subject, Finding& finding) {
  if (!finding.file.empty())
    finding.reproduce = command_to_replay(session, finding.file, subject.replay_arguments());
  if (finding.failure.verdict != Verdict::kWrongAnswer || !is_board(*finding.start)) return;
  std::vector<Board> failing{std::get<Board>(*finding.start)};
  if (finding.original && is_board(*finding.original) && finding.original != finding.start) {
    failing.push_back(std::get<Board>(*finding.original));
  }
  finding.diagnosis =
      diagnose(subject, failing, session.seed_for(0), session.end().at_most(kLongestDiagnosis));
}

void record(Session& session, Result& result, Subject* subject, Finding finding,
            double shrink_seconds) {
  const Stopwatch triage;
  finding.subject = result.subject;
  finding.seed = session.options().seed;
  finding.original = finding.start;
  fs::path held;
  session.store([&] { held = session.folder().hold(finding); });

  if (subject != nullptr && !finding.intermittent) {
    shrink_finding(session, *subject, finding, shrink_seconds);
    annotate(session, *subject, finding);
  }
  save(session, subject, finding);
  for (Finding& companion : finding.mid_game) save(session, subject, companion);
  if (!finding.file.empty()) OutFolder::release(held);

  if (Finding* rival = result.finding_of_kind(finding.failure.kind)) {
    finding.known = rival->known;
    *rival = std::move(finding);
  } else {
    result.findings.push_back(std::move(finding));
  }
  session.add_triage_time(triage.seconds());
}

Scan judge_again(Subject& subject, const Finding& stored, const Case& start, Deadline deadline) {
  const int tries = stored.intermittent ? kTriesOfIntermittent : 1;
  Scan scan;
  for (int done = 0; done < tries && !scan.failure; ++done)
    scan = subject.judge_one(start, deadline);
  return scan;
}

void recheck_old_findings(
    Session& session, Result& result,
    const std::function<std::shared_ptr<Subject>(const Finding&)>& subject_for) {
  for (Finding finding : session.old_findings()) {
    if (finding.subject != result.subject || !finding.start) continue;
    const auto subject = subject_for(finding);
    const Scan scan = judge_again(*subject, finding, *finding.start, session.end());
    if (!scan.failure && scan.passed == 0) {
      result.complete = false;
      result.warnings.push_back("There was no time to replay the finding " + finding.file.string() +
                                ".");
      continue;
    }
    ++result.boards;
    const bool was_fixed = std::exchange(finding.fixed, !scan.failure);
    if (was_fixed != finding.fixed) session.store([&] { session.folder().save(finding); });
    if (finding.fixed) {
      result.fixed.push_back(finding.file);
      continue;
    }
    finding.failure = *scan.failure;
    finding.known = true;
    finding.diagnosis = {};
    finding.reproduce = command_to_replay(session, finding.file, subject->replay_arguments());
    keep_if_simplest(result, std::move(finding));
  }
  const Stopwatch triage;
  for (Finding& finding : result.findings) annotate(session, *subject_for(finding), finding);
  session.add_triage_time(triage.seconds());
}

}  // namespace sharkcheck
