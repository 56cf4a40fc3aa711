#include "harness/core/triage/confirm.h"

#include <map>

#include "sharkcheck/solvers/registry.h"
#include "solvers/mutants/catalogue.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Status = Recheck::Status;

constexpr int kTriesToConfirm = 5;
/// A failure that shows so many times in a row is taken to show every time, and likewise a pass.
constexpr uint64_t kRunsToBeSteady = 3;
/// Fewer, for a failure that takes a whole limit to show. One would be the lead's own run.
constexpr uint64_t kSlowRunsToBeSteady = 2;
constexpr uint64_t kFewestRunsOfFlaky = 20;
/// A failure that shows once in N runs gets through 5 N of them less than once in a hundred times.
constexpr uint64_t kRunsForEachExpected = 5;
constexpr size_t kMostCallsInRepeat = 4096;
/// An unchanged subject fails whatever the runs show, so they are cut short.
constexpr double kSecondsIfUnchanged = 2;
constexpr double kSecondsIfChanged = 60;

/// The last call that had the case on which the lead failed.
Call culprit_of(const Lead& lead) {
  const std::vector<Call>& calls = lead.experiment.calls;
  const std::optional<Case>& start = lead.failure.start;
  const auto found = std::find_if(calls.rbegin(), calls.rend(), [&](const Call& call) {
    return !start || std::count(call.cases.begin(), call.cases.end(), *start) > 0;
  });
  return found != calls.rend() ? *found : Call{Call::Method::kEveryCheck, {start.value()}};
}

/// The shortest first.
std::vector<Experiment> candidates_for(const Lead& lead, bool with_history) {
  const Call culprit = culprit_of(lead);
  std::vector<Experiment> candidates;
  const Script script = culprit.method == Call::Method::kProperty ? Script{} : culprit.bytes;
  if (lead.failure.start)
    candidates.push_back({{{Call::Method::kEveryCheck, {*lead.failure.start}, script}}});
  if (candidates.empty() || candidates[0].calls[0] != culprit) candidates.push_back({{culprit}});
  const std::vector<Call>& calls = lead.experiment.calls;
  for (size_t length = 1; with_history && length < calls.size();) {
    length = std::min(8 * length, calls.size());
    candidates.push_back({{calls.end() - length, calls.end()}});
  }
  const size_t plain = candidates.size();
  for (size_t at = 0; lead.experiment.sanitized && at < plain; ++at)
    candidates.push_back({candidates[at].calls, true});
  if (lead.experiment.sanitized && lead.failure.kind == Kind::kSanitizer)
    candidates.erase(candidates.begin(), candidates.begin() + plain);
  return candidates;
}

struct Repeats {
  uint64_t passed = 0;
  std::optional<Failure> failure;
};

/// Each of the first runs has a process of its own. The rest go the fast way.
Repeats repeat(Subject& subject, const Finding& finding, uint64_t runs, Deadline deadline) {
  const Experiment& experiment = finding.experiment;
  Repeats repeats;
  while (repeats.passed < runs && !repeats.failure) {
    const bool is_alone = repeats.passed < kFewestRunsOfFlaky;
    Experiment many = experiment;
    for (uint64_t copies = 1;
         !is_alone && copies < std::min(repeats.passed, runs - repeats.passed) &&
         many.calls.size() < kMostCallsInRepeat;
         ++copies) {
      many.calls.insert(many.calls.end(), experiment.calls.begin(), experiment.calls.end());
    }
    const Outcome outcome =
        is_alone ? subject.run(many, deadline) : subject.run_quickly(many, deadline);
    repeats.passed += outcome.calls_passed / experiment.calls.size();
    repeats.failure = outcome.failure;
    if (!outcome.passed) break;
  }
  return repeats;
}

bool is_sanitized_program(const Finding& stored) {
  return stored.subject.ends_with(kSanitizedSuffix);
}

/// Whether `now` is the failure that was stored, and not another bug on the same case.
bool is_same_bug(const Finding& stored, const Failure& now) {
  const bool is_steady_answer = now.kind == Kind::kScore && !stored.intermittent;
  return now.fails_like(stored.failure) &&
         (!is_steady_answer || now.actual == stored.failure.actual);
}

/// The options under which a finding was made that the present run does not set at all.
std::vector<std::string> dropped_options(const Identity& then, const Identity& now) {
  std::vector<std::string> dropped = then.options;
  std::erase_if(dropped, [&](const std::string& option) {
    const std::string name = option.substr(0, option.find('='));
    const auto is_it = [&](const std::string& word) {
      return word.substr(0, word.find('=')) == name;
    };
    return name == "--cache" || name == "--ignore-debug" ||
           std::any_of(now.options.begin(), now.options.end(), is_it);
  });
  return dropped;
}

/// The option that draws the line for this kind of failure, if it is not what it was.
std::optional<std::string> moved_limit(const Finding& stored, const Identity& now) {
  static const std::map<Kind, std::string> kLimits = {{Kind::kTimeout, "--time-limit"},
                                                      {Kind::kMemory, "--memory-limit"},
                                                      {Kind::kFlood, "--output-limit"},
                                                      {Kind::kExtraOutput, "--ignore-debug"}};
  const auto limit = kLimits.find(stored.failure.kind);
  // Older records have no options.
  if (limit == kLimits.end() || stored.identity.arguments.empty()) return std::nullopt;
  const auto setting_in = [&](const Identity& identity) {
    for (const std::string& word : identity.options) {
      if (word.starts_with(limit->second)) return word;
    }
    return std::string();
  };
  // Without --ignore-debug, and so more strictly, is as good as with it.
  const bool is_stricter = stored.failure.kind == Kind::kExtraOutput && setting_in(now).empty();
  if (is_stricter || setting_in(now) == setting_in(stored.identity)) return std::nullopt;
  return limit->second;
}

/// Runs in different folders can share an --out, and each have a sol.cpp.
bool is_namesake(const Identity& then, const Identity& now) {
  std::error_code unknown;
  return !now.file.empty() && then.fingerprint != now.fingerprint &&
         fs::is_regular_file(then.file, unknown) && !fs::equivalent(then.file, now.file, unknown);
}

Recheck recheck_other(Subject& subject, Finding finding, Deadline deadline) {
  const bool is_program =
      !subject.identity().arguments.empty() && subject.identity().arguments[0] != "--solver";
  const bool was_program = !finding.subject.empty() && is_sanitized_program(finding);
  const bool wants_sanitizers = finding.experiment.sanitized && is_program == was_program;
  finding.experiment.sanitized = wants_sanitizers && subject.can_sanitize();
  const std::string name = finding.file.string();
  Repeats repeats =
      repeat(subject, finding, finding.intermittent ? kFewestRunsOfFlaky : 1, deadline);
  if (!repeats.failure && repeats.passed > 0 && finding.experiment.sanitized) {
    finding.experiment.sanitized = false;
    repeats = repeat(subject, finding, 1, deadline);
  }
  if (repeats.failure) {
    Finding found{subject.name(), *repeats.failure, finding.experiment};
    found.intermittent = repeats.passed > 0 && finding.intermittent;
    found.file = finding.file;
    return {Status::kFailing, found};
  }
  if (repeats.passed == 0)
    return {Status::kUnsettled, finding,
            say("There was no time to replay {name}.", {{"name", name}})};
  if (wants_sanitizers && !is_program && !subject.can_sanitize()) {
    return {Status::kUnsettled, finding,
            say("{name} may need the sanitizers, which this build lacks.", {{"name", name}})};
  }
  return {Status::kPassed, finding};
}

}  // namespace

Lead lead_from(const Experiment& experiment, const CallFailure& seen) {
  const auto first = experiment.calls.begin();
  return {0, seen.failure, {{first, first + seen.call + 1}, experiment.sanitized}, seen.call + 1};
}

std::optional<Finding> confirm(Subject& subject, const Lead& lead, Deadline deadline) {
  for (int tries = 1; tries <= kTriesToConfirm; ++tries) {
    for (Experiment& experiment : candidates_for(lead, tries == 1)) {
      const Outcome outcome = subject.run(experiment, deadline);
      if (outcome.passed) continue;
      if (!outcome.failure) return std::nullopt;
      experiment.calls.resize(outcome.calls_passed + 1);
      Finding finding{subject.name(), *outcome.failure, std::move(experiment)};
      const bool is_slow =
          finding.failure.kind == Kind::kTimeout || finding.failure.kind == Kind::kMemory;
      const uint64_t due = is_slow ? kSlowRunsToBeSteady : kRunsToBeSteady;
      finding.intermittent = tries > 1;
      for (uint64_t runs = 1; runs < due && !finding.intermittent; ++runs) {
        const Outcome again = subject.run(finding.experiment, deadline);
        // A long run of calls fails a flaky subject every time, but not on the same case.
        finding.intermittent = again.failure ? !again.failure->fails_like(finding.failure) ||
                                                   again.failure->start != finding.failure.start
                                             : again.passed;
      }
      finding.one_in = finding.intermittent ? tries + kRunsToBeSteady : 0;
      return finding;
    }
  }
  return std::nullopt;
}

Finding unconfirmed(const Subject& subject, const Lead& lead) {
  Finding finding{subject.name(), lead.failure, {{culprit_of(lead)}, lead.experiment.sanitized}};
  finding.intermittent = true;
  finding.one_in = std::max<uint64_t>(lead.after_cases, kTriesToConfirm);
  return finding;
}

std::vector<std::string> arguments_of(const Finding& stored) {
  if (!stored.identity.arguments.empty() || stored.subject == kReaderSubject)
    return stored.identity.arguments;
  // Older records have only the name.
  const std::string name = stored.subject.substr(
      0, stored.subject.size() - (is_sanitized_program(stored) ? kSanitizedSuffix.size() : 0));
  const auto is_named = [&](const SolverInfo& solver) { return solver.name == name; };
  if (name.starts_with("mutant:") ||
      std::any_of(real_solvers().begin(), real_solvers().end(), is_named))
    return {"--solver", name};
  return {is_there(name) || name.find(' ') == std::string::npos ? "--program" : "--command", name};
}

bool is_about(const Finding& stored, const Subject& subject) {
  if (stored.subject.empty()) return false;
  const Identity& now = subject.identity();
  if (is_namesake(stored.identity, now)) return false;
  if (stored.subject == printable_line(subject.name())) return true;
  const std::vector<std::string> arguments = arguments_of(stored);
  if (arguments == now.arguments) return true;
  if (now.file.empty() || arguments.size() != 2) return false;
  std::error_code unknown;
  return stored.identity.fingerprint == now.fingerprint ||
         fs::equivalent(
             stored.identity.file.empty() ? fs::path(arguments[1]) : stored.identity.file, now.file,
             unknown);
}

Recheck recheck(Subject& subject, const Finding& stored, Deadline deadline) {
  if (!is_about(stored, subject)) return recheck_other(subject, stored, deadline);
  const bool needs_positions = (stored.start() && !is_board(*stored.start())) ||
                               (stored.failure.kind == Kind::kSubtree && !stored.fixed);
  if (needs_positions && !subject.takes_positions()) {
    return {Status::kUnsettled, stored,
            say("The finding {file} needs mid-game positions, which it no longer takes. Delete it "
                "if that is meant.",
                {{"file", stored.file.string()}})};
  }
  if (stored.experiment.sanitized) subject.require_sanitizers();
  const Identity& now = subject.identity();
  const bool is_known = !stored.identity.fingerprint.empty() && !now.fingerprint.empty();
  const bool is_unchanged = is_known && stored.identity.fingerprint == now.fingerprint;
  uint64_t due = stored.fixed ? 1 : kRunsToBeSteady;
  // Other options may well explain a pass of the same code. Under the same ones, only chance can.
  const bool is_same_run = is_unchanged && stored.identity.options == now.options;
  if (is_same_run || (stored.intermittent && (is_unchanged || !stored.fixed))) {
    due = std::max(kFewestRunsOfFlaky, kRunsForEachExpected * stored.one_in);
  }
  Repeats repeats = repeat(subject, stored, 1, deadline);
  if (repeats.passed == 1 && due > 1) {
    repeats = repeat(subject, stored, due - 1,
                     deadline.at_most(is_unchanged ? kSecondsIfUnchanged : kSecondsIfChanged));
    ++repeats.passed;
  }

  Finding finding = stored;
  if (repeats.failure) {
    finding.known = is_unchanged || is_same_bug(stored, *repeats.failure);
    finding.intermittent = repeats.passed > 0 || (stored.intermittent && finding.known);
    finding.one_in = finding.intermittent ? std::max(stored.one_in, repeats.passed + 1) : 0;
    finding.failure = *repeats.failure;
    finding.identity = now;
    finding.fixed = false;
    if (!is_unchanged) finding.diagnosis = {};
    return {Status::kFailing, finding};
  }
  const auto tell = [&](const char* sentence, const std::string& value = "") {
    return say(sentence, {{"file", stored.file.string()},
                          {"runs", say_counted("{count} run", "{count} runs", repeats.passed)},
                          {"option", value},
                          {"due", value}});
  };
  if (repeats.passed == 0)
    return {
        Status::kUnsettled, finding,
        say("There was no time to replay the finding {file}.", {{"file", stored.file.string()}})};
  const std::optional<std::string> limit = moved_limit(stored, now);
  // A program that sat at the edge of one limit is not to be failed for ever under another.
  if (is_unchanged && stored.intermittent && limit) {
    return {Status::kUnsettled, finding,
            tell(marked("The finding {file} was not seen in {runs}, but it comes and goes, and was "
                        "found with another {option}."),
                 *limit)};
  }
  if (is_unchanged && stored.intermittent) {
    finding.known = true;
    finding.unseen_in = repeats.passed;
    return {Status::kFailing, finding};
  }
  if (const auto dropped = dropped_options(stored.identity, now);
      !dropped.empty() && !stored.fixed) {
    return {
        Status::kUnsettled, finding,
        tell(marked("The finding {file} was not seen in {runs}, but it was found with {option}."),
             join(dropped, " "))};
  }
  if (is_unchanged && !is_same_run) {
    return {Status::kPassed, finding,
            tell(marked("The finding {file} was not seen in {runs}. The code is unchanged, but it "
                        "was found with other options, so it is not marked as fixed."))};
  }
  if (limit && !stored.fixed) {
    return {Status::kPassed, finding,
            tell(marked("The finding {file} was not seen in {runs}, but {option} has changed too, "
                        "so it is not marked as fixed."),
                 *limit)};
  }
  // A command may run files that it does not name, so only its steady pass can be believed.
  const bool is_command = !now.arguments.empty() && now.arguments[0] == "--command";
  if (is_unchanged && !is_command) {
    return {Status::kUnsettled, finding,
            tell(marked("The finding {file} was not seen in {runs}, but the code is unchanged, so "
                        "it is not fixed. Delete it if its cause lay elsewhere."))};
  }
  if (stored.intermittent && !stored.fixed && !is_known) {
    return {Status::kUnsettled, finding,
            tell(marked("The finding {file} was not seen in {runs}. It comes and goes, and nothing "
                        "tells whether the code has changed. Delete it once it is mended."))};
  }
  if (stored.intermittent && repeats.passed < due) {
    return {
        Status::kUnsettled, finding,
        tell(marked(
                 "The finding {file} was not seen in {runs}, and it takes {due} to call it fixed."),
             with_commas(due))};
  }
  finding.fixed = true;
  return {Status::kFixed, finding};
}

}  // namespace sharkcheck
