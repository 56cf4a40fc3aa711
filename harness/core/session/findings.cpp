#include "harness/core/session/findings.h"

#include "harness/core/process/process.h"
#include "harness/core/session/known.h"
#include "harness/core/triage/diagnose.h"
#include "harness/core/triage/ownership.h"
#include "harness/core/triage/recheck.h"
#include "harness/core/triage/regression.h"
#include "harness/core/triage/shrink.h"
#include "properties/properties.h"
#include "properties/search/simplicity.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kLongestDiagnosis = 10;
constexpr double kLongestLookAtGit = 2;

/// Of the checkout that the subject's file, or else this run, is in. Empty if there is none.
std::string commit_of(const Identity& identity) {
  Process git({{"/usr/bin/env", "git", "rev-parse", "HEAD"}, {}, identity.file.parent_path()});
  const Exit exit = git.run("", {}, Deadline::in(kLongestLookAtGit));
  return exit.succeeded() ? printable_line(trim(exit.out.end)) : "";
}

void save(Session& session, const Subject& subject, Finding& finding) {
  if (session.store([&] { session.folder().save(finding); }))
    finding.reproduce = command_to_replay(session, finding, subject);
}

void sign(Session& session, const Result& result, const Subject& subject, Finding& finding) {
  finding.subject = result.subject;
  finding.identity = subject.identity();
  finding.seed = session.options().seed;
  finding.original = finding.start();
}

/// For a stored finding that fails again. True if it is known. If a new failure lies behind a
/// known one, `finding` becomes that.
bool excuse(Result& result, Subject& subject, Finding& finding) {
  if (!result.old_version) return false;
  Regression regression(subject, result.old_version.get());
  // Past the end of the run if need be, or a lack of time would make a known failure a new one.
  const Outcome outcome = regression.run(finding.experiment, {});
  if (!regression.has_excused(finding.failure)) return false;
  if (outcome.failure) {
    finding.failure = *outcome.failure;
    finding.known = false;
    return false;
  }
  list_known(result, finding);
  return true;
}

/// Records the subject's failure on the calls of another's finding.
void adopt(Session& session, Result& result, Subject& subject, const Finding& failed) {
  if (!is_worth_confirming(result, failed.failure)) return;
  const Lead lead{0, failed.failure, failed.experiment};
  auto [finding, is_settled] = confirm_new(session, result, subject, lead);
  if (!is_settled) record(session, result, subject, finding.value_or(unconfirmed(subject, lead)));
}

/// Boards first, and the simplest first. A position goes with a board that fails like it.
void arrange(std::vector<Finding>& findings) {
  const auto rank = [](const Finding& finding) {
    return std::tuple(finding.unseen_in.has_value(), !finding.has_board(),
                      complexity_of(finding.start().value_or(Position{})));
  };
  std::stable_sort(findings.begin(), findings.end(),
                   [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
  for (Finding& finding : std::exchange(findings, {})) {
    const auto host = std::find_if(findings.begin(), findings.end(), [&](const Finding& other) {
      return !finding.has_board() && other.has_board() && other.mid_game.empty() &&
             finding.original && other.original == finding.original;
    });
    (host == findings.end() ? findings : host->mid_game).push_back(std::move(finding));
  }
}

/// For `finding`, which is one of `stored` and has just failed again.
void diagnose_again(Session& session, Subject& subject, Finding& finding,
                    const std::vector<Finding>& stored) {
  const Stopwatch triage;
  // A stored diagnosis is only in English, so it stands only if there is no new one.
  const Diagnosis before = finding.diagnosis;
  Diagnosis& now = finding.diagnosis;
  add_diagnosis(session, subject, finding);
  if (!now.mutant && (before.mutant || now.text.empty())) now = before;
  // The same answer on the same board can still come from another mistake.
  const Finding& old = *std::ranges::find(stored, finding.file, &Finding::file);
  if (old.diagnosis.mutant && now.mutant && old.diagnosis.mutant != now.mutant)
    finding.known = false;
  if (is_about(old, subject) && session.keeps(old) && before.text.empty() && !now.text.empty())
    save(session, subject, finding);
  session.add_triage_time(triage.seconds());
}

}  // namespace

std::string command_to_replay(const std::string& invocation, const std::vector<fs::path>& paths,
                              const Identity& identity, bool sanitized) {
  Words words;
  words.reserve(paths.size());
  for (const fs::path& path : paths)
    words.push_back((path.native().starts_with('-') ? "./" : "") + path.string());
  const Words& named = identity.arguments;
  if (named.size() == 2 && named[1].starts_with('-')) {
    words.push_back(named[0] + "=" + named[1]);
  } else {
    words.insert(words.end(), named.begin(), named.end());
  }
  if (sanitized) words.emplace_back("--sanitize");
  words.insert(words.end(), identity.options.begin(), identity.options.end());
  std::transform(words.begin(), words.end(), words.begin(), shell_quote);
  return invocation + " replay " + join(words, " ");
}

std::string command_to_replay(const Session& session, const Finding& finding,
                              const Subject& subject) {
  return command_to_replay(session.options().invocation, {finding.file}, subject.identity(),
                           finding.experiment.sanitized);
}

bool is_worth_confirming(const Result& result, const Failure& failure) {
  return std::none_of(result.findings.begin(), result.findings.end(), [&](const Finding& kept) {
    return kept.failure.fails_like(failure) &&
           !(failure.start && is_board(*failure.start) && kept.has_board() &&
             GameTree(*failure.start).size() < GameTree(*kept.start()).size());
  });
}

void add_diagnosis(Session& session, Subject& subject, Finding& finding) {
  const bool is_steady = !finding.intermittent && finding.experiment.has_one_case();
  if (finding.failure.verdict() != Verdict::kWrongAnswer || !finding.has_board() || !is_steady ||
      !session.options().triages || session.is_part())
    return;
  std::vector<Board> failing{std::get<Board>(*finding.start())};
  if (finding.original && is_board(*finding.original) && finding.original != finding.start()) {
    failing.push_back(std::get<Board>(*finding.original));
  }
  finding.diagnosis =
      diagnose(subject, failing, session.seed_for(0), session.end().at_most(kLongestDiagnosis));
}

void store_as_it_is(Session& session, const Result& result, const Subject& subject,
                    Finding& finding) {
  sign(session, result, subject, finding);
  finding.commit = commit_of(finding.identity);
  save(session, subject, finding);
}

void record(Session& session, Result& result, Subject& subject, Finding finding,
            double shrink_seconds) {
  const Stopwatch triage;
  sign(session, result, subject, finding);
  fs::path held;
  session.store([&] { held = session.folder().hold(finding); });
  // If this fails, the finding stands as it is.
  session.report().attempt([&] {
    finding.commit = commit_of(finding.identity);
    const Deadline end = session.end();
    if (!finding.intermittent && session.options().triages) {
      Regression regression(subject, result.old_version.get());
      finding = shrink(regression, finding, session.seed_for(0),
                       end.at_most(std::min(shrink_seconds, end.seconds_left() / 2)), end);
    }
    add_diagnosis(session, subject, finding);
  });
  save(session, subject, finding);
  for (Finding& companion : finding.mid_game) save(session, subject, companion);
  if (!finding.file.empty()) OutFolder::release(held);

  std::erase_if(result.findings, [&](const Finding& kept) {
    finding.known = finding.known || (kept.known && kept.file == finding.file);
    return kept.failure.fails_like(finding.failure) && (!kept.known || kept.file == finding.file);
  });
  result.findings.push_back(std::move(finding));
  session.add_triage_time(triage.seconds());
}

std::set<fs::path> recheck_stored(Session& session, Result& result, Subject& subject,
                                  const std::vector<Finding>& stored) {
  std::set<fs::path> files;
  std::vector<Finding> failed_of_others;
  bool hangs = false;
  for (const Finding& old : stored) {
    const bool is_own = is_about(old, subject);
    if (old.experiment.is_text() != subject.takes_text() || (!is_own && old.is_plain())) continue;
    const bool is_position = old.start() && !is_board(*old.start());
    if ((!is_own || old.fixed) && is_position && !subject.takes_positions()) continue;
    ++result.stored_due;
    if (const auto missing = missing_property(old.experiment); missing && is_own) {
      result.remarks.skip(
          say("The finding {file} needs the property '{missing}', which this harness lacks.",
              {{"file", old.file.string()}, {"missing", *missing}}));
      continue;
    }
    if (hangs) continue;  // More of those would take too long.
    auto [status, finding, note] = recheck(subject, old, session.end());
    if (status == Recheck::Status::kUnsettled) {
      result.remarks.skip(note);
      continue;
    }
    if (!note.empty()) result.remarks.warnings.push_back(note);
    if (!old.subject.empty() || status == Recheck::Status::kFailing) files.insert(old.file);
    result.count_stored(old.has_board());
    ++result.fewest;
    const bool has_changed = finding.fixed != old.fixed ||
                             finding.intermittent != old.intermittent ||
                             (status == Recheck::Status::kFailing &&
                              finding.identity.fingerprint != old.identity.fingerprint);
    if (is_own && has_changed && session.keeps(old)) {
      if (!finding.fixed) finding.commit = commit_of(finding.identity);
      save(session, subject, finding);
    }
    if (status == Recheck::Status::kFixed) result.fixed.push_back(finding.file);
    if (status != Recheck::Status::kFailing) continue;
    finding.reproduce = command_to_replay(session, finding, subject);
    if (excuse(result, subject, finding)) continue;
    hangs = finding.failure.kind == Kind::kTimeout && !session.options().keep_going;
    if (is_own || old.subject.empty() || !session.stores()) {
      result.findings.push_back(std::move(finding));
    } else {
      failed_of_others.push_back(std::move(finding));
    }
  }
  arrange(result.findings);
  if (!result.findings.empty()) diagnose_again(session, subject, result.findings[0], stored);
  for (const Finding& failed : failed_of_others) adopt(session, result, subject, failed);
  return files;
}

}  // namespace sharkcheck
