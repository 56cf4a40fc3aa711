#include "harness/core/triage/recheck.h"

#include <algorithm>
#include <map>

#include "harness/core/triage/confirm.h"
#include "harness/core/triage/ownership.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Status = Recheck::Status;

constexpr uint64_t kFewestRunsOfFlaky = 20;
/// A failure that shows once in N runs gets through 5 N of them less than once in a hundred times.
constexpr uint64_t kRunsForEachExpected = 5;
constexpr size_t kMostCallsInRepeat = 4096;
/// An unchanged subject fails whatever the runs show, so they are cut short.
constexpr double kSecondsIfUnchanged = 2;
constexpr double kSecondsIfChanged = 60;

/// How the subject's code compares with that on which a finding last failed.
enum class CodeChange { kUnchanged, kChanged, kUnknown };

/// What is known of a finding that has just passed every run.
struct Pass {
  CodeChange code;
  bool is_intermittent;
  bool is_open;  ///< No earlier run has found it fixed.
  bool has_same_options;
  bool has_dropped_option;  ///< It was found with one that this run lacks.
  bool has_moved_limit;     ///< The one that it broke.
  bool had_all_runs;
  bool may_hide_change;
};

struct PassRule {
  bool (*applies)(const Pass&);
  Status status;
  const char* note = nullptr;
};

/// The first that applies decides. If none does, the finding is fixed.
const PassRule kPassRules[] = {
    // A program that sat at the edge of one limit is not to be failed for ever under another.
    {[](const Pass& pass) {
       return pass.code == CodeChange::kUnchanged && pass.is_intermittent && pass.has_moved_limit;
     },
     Status::kUnsettled,
     marked("The finding {file} was not seen in {runs}, but it comes and goes, and was found with "
            "another {option}.")},
    {[](const Pass& pass) { return pass.code == CodeChange::kUnchanged && pass.is_intermittent; },
     Status::kFailing},
    {[](const Pass& pass) { return pass.is_open && pass.has_dropped_option; }, Status::kUnsettled,
     marked("The finding {file} was not seen in {runs}, but it was found with {options}.")},
    {[](const Pass& pass) { return pass.code == CodeChange::kUnchanged && !pass.has_same_options; },
     Status::kPassed,
     marked("The finding {file} was not seen in {runs}. The code is unchanged, but it was found "
            "with other options, so it is not marked as fixed.")},
    {[](const Pass& pass) { return pass.is_open && pass.has_moved_limit; }, Status::kPassed,
     marked("The finding {file} was not seen in {runs}, but {option} has changed too, so it is not "
            "marked as fixed.")},
    {[](const Pass& pass) { return pass.code == CodeChange::kUnchanged && !pass.may_hide_change; },
     Status::kUnsettled,
     marked("The finding {file} was not seen in {runs}, but the code is unchanged, so it is not "
            "fixed. Delete it if its cause lay elsewhere.")},
    {[](const Pass& pass) {
       return pass.is_open && pass.is_intermittent && pass.code == CodeChange::kUnknown;
     },
     Status::kUnsettled,
     marked("The finding {file} was not seen in {runs}. It comes and goes, and nothing tells "
            "whether the code has changed. Delete it once it is mended.")},
    {[](const Pass& pass) { return pass.is_intermittent && !pass.had_all_runs; },
     Status::kUnsettled,
     marked("The finding {file} was not seen in {runs}, and it takes {due} to call it fixed.")},
};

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

/// Whether `now` is the failure that was stored, and not another bug on the same case.
bool is_same_bug(const Finding& stored, const Failure& now) {
  const bool is_steady_answer = now.kind == Kind::kScore && !stored.intermittent;
  return now.fails_like(stored.failure) &&
         (!is_steady_answer || now.actual == stored.failure.actual);
}

/// The options under which a finding was made that the present run does not set at all.
Words dropped_options(const Identity& then, const Identity& now) {
  Words dropped = then.options;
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

CodeChange compare_code(const Identity& then, const Identity& now) {
  if (then.fingerprint.empty() || now.fingerprint.empty()) return CodeChange::kUnknown;
  return then.fingerprint == now.fingerprint ? CodeChange::kUnchanged : CodeChange::kChanged;
}

/// How many passes in a row it takes to believe them.
uint64_t runs_due(const Finding& stored, CodeChange code, bool has_same_options) {
  // Other options may well explain a pass of the same code. Under the same ones, only chance can.
  const bool may_be_chance = code == CodeChange::kUnchanged
                                 ? has_same_options || stored.intermittent
                                 : stored.intermittent && !stored.fixed;
  if (may_be_chance) return std::max(kFewestRunsOfFlaky, kRunsForEachExpected * stored.one_in);
  return stored.fixed ? 1 : kRunsToBeSteady;
}

Recheck lack_of_time(const Finding& stored) {
  return {Status::kUnsettled, stored,
          say("There was no time to replay the finding {file}.", {{"file", stored.file.string()}})};
}

Recheck failed_again(const Finding& stored, const Repeats& repeats, const Identity& now,
                     CodeChange code) {
  Finding finding = stored;
  finding.failure = repeats.failure.value();
  finding.known = code == CodeChange::kUnchanged || is_same_bug(stored, finding.failure);
  finding.intermittent = repeats.passed > 0 || (stored.intermittent && finding.known);
  finding.one_in = finding.intermittent ? std::max(stored.one_in, repeats.passed + 1) : 0;
  finding.identity = now;
  finding.fixed = false;
  if (code != CodeChange::kUnchanged) finding.diagnosis = {};
  return {Status::kFailing, finding};
}

Recheck passed(Finding finding, uint64_t runs, uint64_t due, const Subject& subject,
               CodeChange code) {
  const Identity& now = subject.identity();
  const std::optional<std::string> limit = moved_limit(finding, now);
  const Words dropped = dropped_options(finding.identity, now);
  const Pass pass{.code = code,
                  .is_intermittent = finding.intermittent,
                  .is_open = !finding.fixed,
                  .has_same_options = finding.identity.options == now.options,
                  .has_dropped_option = !dropped.empty(),
                  .has_moved_limit = limit.has_value(),
                  .had_all_runs = runs >= due,
                  .may_hide_change = subject.may_hide_change()};
  const PassRule* rule =
      std::ranges::find_if(kPassRules, [&](const PassRule& each) { return each.applies(pass); });
  if (rule == std::end(kPassRules)) {
    finding.fixed = true;
    return {Status::kFixed, finding};
  }
  if (rule->status == Status::kFailing) {
    finding.known = true;
    finding.unseen_in = runs;
    return {Status::kFailing, finding};
  }
  return {rule->status, finding,
          say(rule->note, {{"file", finding.file.string()},
                           {"runs", say_counted("{count} run", "{count} runs", runs)},
                           {"option", limit.value_or("")},
                           {"options", join(dropped, " ")},
                           {"due", with_commas(due)}})};
}

Recheck recheck_own(Subject& subject, const Finding& stored, Deadline deadline) {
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
  const CodeChange code = compare_code(stored.identity, now);
  const uint64_t due = runs_due(stored, code, stored.identity.options == now.options);
  Repeats repeats = repeat(subject, stored, 1, deadline);
  if (repeats.passed == 1 && due > 1) {
    repeats = repeat(
        subject, stored, due - 1,
        deadline.at_most(code == CodeChange::kUnchanged ? kSecondsIfUnchanged : kSecondsIfChanged));
    ++repeats.passed;
  }
  if (repeats.failure) return failed_again(stored, repeats, now, code);
  return repeats.passed == 0 ? lack_of_time(stored)
                             : passed(stored, repeats.passed, due, subject, code);
}

/// Another subject's finding is one more test, which this one can fail and never mend.
Recheck recheck_other(Subject& subject, Finding finding, Deadline deadline) {
  // A build that is sanitized only on request is made only for the finding of another such.
  const bool was_on_request = finding.subject.ends_with(kSanitizedSuffix);
  const bool wants_sanitizers =
      finding.experiment.sanitized && subject.is_linked() != was_on_request;
  finding.experiment.sanitized = wants_sanitizers && subject.can_sanitize();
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
  if (repeats.passed == 0) return lack_of_time(finding);
  if (wants_sanitizers && subject.is_linked() && !subject.can_sanitize()) {
    return {Status::kUnsettled, finding,
            say("{name} may need the sanitizers, which this build lacks.",
                {{"name", finding.file.string()}})};
  }
  return {Status::kPassed, finding};
}

}  // namespace

Recheck recheck(Subject& subject, const Finding& stored, Deadline deadline) {
  return is_about(stored, subject) ? recheck_own(subject, stored, deadline)
                                   : recheck_other(subject, stored, deadline);
}

}  // namespace sharkcheck
