#include "harness/programs/check/check.h"

#include <cmath>
#include <numeric>

#include "harness/core/session/findings.h"
#include "harness/core/session/known.h"
#include "harness/core/triage/ownership.h"
#include "harness/programs/check/marking.h"
#include "support/message.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::vector<Board> boards_among(const std::vector<Case>& cases) {
  std::vector<Board> boards;
  for (const Case& start : cases) {
    if (is_board(start)) boards.push_back(std::get<Board>(start));
  }
  return boards;
}

/// What the folder holds of the others in a class must not change a program's mark. A program that
/// is a copy of another has that one's findings too, unless they repeat its own.
bool is_of_classmate(const Session& session, const Finding& finding, const Subject& subject,
                     const std::vector<Finding>& stored) {
  if (!session.is_part() || !session.keeps(finding)) return false;
  if (!is_about(finding, subject)) return true;
  const std::string name = printable_line(subject.name());
  return finding.subject != name && std::ranges::any_of(stored, [&](const Finding& own) {
           return own.subject == name && own.experiment == finding.experiment;
         });
}

/// `only_sanitized`, if the program has a result for each build, says which findings are this
/// one's.
void search_program(Session& session, Result& result, const BuiltProgram& built, SearchPlan plan,
                    const std::vector<Finding>& stored, std::optional<bool> only_sanitized) {
  ProgramSubject subject(built);
  result.mode = subject.runner().mode();
  result.stored_due = plan.stored.size();
  std::vector<Finding> findings;
  std::ranges::copy_if(stored, std::back_inserter(findings), [&](const Finding& finding) {
    return only_sanitized != !finding.experiment.sanitized &&
           !is_of_classmate(session, finding, subject, stored);
  });
  recheck_stored(session, result, subject, findings);
  if (session.is_part()) {
    mark(session, result, subject, std::move(plan));
  } else if (result.findings.empty() || session.options().keep_going) {
    ProgramSearch(session, result, subject, std::move(plan)).run();
  }
}

void add_results(Session& session, const CheckOptions& options,
                 const std::vector<ProgramBuild>& builds) {
  for (const ProgramBuild& build : builds) {
    Result& result = add_result_for(session, build);
    if (!build.built) continue;
    // The plain build has given them already.
    if (build.built->options.build.sanitize) result.remarks.warnings.clear();
    if (options.sanitize && !build.built->recipe->can_sanitize())
      result.remarks.skip(say("--sanitize is for C and C++ source files, so it ran without."));
  }
}

/// What every program is due.
SearchPlan plan_for(Session& session, const CheckOptions& options, StoredCases& stored) {
  SearchPlan plan{.profile = &find_profile(options.profile.value_or("mixed"))};
  Remarks& remarks = session.report().remarks;
  if (options.profile) {
    if (!session.options().corpora.empty())
      remarks.miss(say("--corpus has no effect with --profile."));
    const auto is_open = [&](const Finding& finding) {
      return session.keeps(finding) && !finding.fixed;
    };
    if (std::any_of(stored.findings.begin(), stored.findings.end(), is_open))
      remarks.skip(say("With --profile, the stored findings were not run."));
    stored.findings.clear();
    return plan;
  }
  plan.varied = true;
  plan.stored = boards_among(stored.built_in);
  plan.first_fresh = plan.stored.size();
  const std::vector<Board> supplied = boards_among(stored.supplied);
  plan.stored.insert(plan.stored.end(), supplied.begin(), supplied.end());
  if (supplied.size() < stored.supplied.size() && !session.options().corpora.empty()) {
    remarks.skip(say_counted(
        "A program takes only full boards, so none was given {count} mid-game position.",
        "A program takes only full boards, so none was given {count} mid-game positions.",
        stored.supplied.size() - supplied.size()));
  }
  return plan;
}

/// The builds have the session's results, in the same order.
void search_builds(Session& session, const CheckOptions& options,
                   const std::vector<ProgramBuild>& builds, SearchPlan plan,
                   const std::vector<Finding>& findings) {
  const bool has_time = session.options().time.has_value();
  auto waiting = std::count_if(builds.begin(), builds.end(),
                               [](const ProgramBuild& build) { return build.built; });
  for (size_t index = 0; index < builds.size() && !interrupted(); ++index) {
    if (!builds[index].built) continue;
    const BuiltProgram& built = *builds[index].built;
    // Before the search's time starts.
    ProgramSubject subject(built);
    if (options.old_programs)
      meet_old_version(session, session.report().results[index], subject,
                       [&] { return options.old_programs(built); });
    const auto share = static_cast<double>(waiting--);
    plan.directed_end = session.end().at_most(has_time ? session.search_end().seconds_left() / share
                                                       : kLongestCheckSeconds);
    if (!has_time) plan.earliest_end = Deadline::in(kDefaultCheckSeconds);
    plan.end = Deadline::in(session.end().seconds_left() / share);
    const bool sanitized = built.options.build.sanitize;
    plan.only_accidents = sanitized && !session.report().results[index - 1].findings.empty();
    Result& result = session.report().results[index];
    try {
      search_program(session, result, built, plan, findings,
                     options.sanitize && built.recipe->can_sanitize() ? std::optional(sanitized)
                                                                      : std::nullopt);
    } catch (const BuildError& error) {
      result.build_error = error.message();
    }
  }
}

/// `needed` has the seconds that each program which was started would take.
void say_what_time_would_do(Remarks& remarks, const std::vector<double>& needed, double per_job) {
  const double mean =
      std::reduce(needed.begin(), needed.end()) / static_cast<double>(needed.size());
  const double enough = 2 * (mean * per_job + std::ranges::max(needed));
  remarks.miss(
      say("The time ran out before every program had its mark. At this pace, --time "
          "{seconds} would do. Without --time, there is no limit.",
          {{"seconds", std::lround(std::ceil(enough))}}));
}

/// Each job builds, marks and lets go of one program at a time, until it has used up `time`.
void mark_class(Session& session, const CheckOptions& options, std::optional<double> time) {
  StoredCases stored = session.open_stored(false, false);
  SearchPlan plan = plan_for(session, options, stored);
  fix_list(plan, session.seed_for(0));
  const size_t count = options.programs.size();
  const int jobs = static_cast<int>(std::min<size_t>(session.options().jobs, count));
  std::atomic<size_t> next{0};
  std::mutex mutex;  // Guards the session and what follows.
  std::map<size_t, std::deque<Result>> results;
  std::map<std::string, ProgramBuild> one_in_each_language;
  std::vector<double> needed;
  bool lacked_time = false;
  parallel_for(jobs, jobs, [&](size_t /*job*/) {
    std::optional<double> left = time;
    for (size_t index = 0; left.value_or(1) > 0 && !interrupted() && (index = next++) < count;) {
      const std::vector<ProgramBuild> builds =
          build_all({options.programs[index]}, options.program_options, 1,
                    options.sanitize ? Builds::kBoth : Builds::kPlain);
      const Stopwatch clock;
      Session part = session.part(left);
      add_results(part, options, builds);
      part.report().attempt([&] { search_builds(part, options, builds, plan, stored.findings); });
      if (left) left = part.end().seconds_left();
      const Result& last = part.report().results.back();
      const bool is_cut = left == 0.0 && !last.score && !last.build_error;
      const std::lock_guard lock(mutex);
      lacked_time = lacked_time || is_cut;
      needed.push_back(clock.seconds() / (is_cut ? share_of_work(plan, last.stored_run) : 1));
      one_in_each_language[builds[0].built ? builds[0].built->recipe->language : ""] = builds[0];
      results[index] = session.absorb(part);
      if (const auto& show = session.options().on_activity)
        show(say("{done} of {count} programs are marked.",
                 {{"done", results.size()}, {"count", count}}));
    }
  });
  for (size_t index = 0; index < count; ++index) {
    if (!results.contains(index)) session.add_result(options.programs[index].text).operand = index;
    for (Result& result : results[index])
      session.report().results.emplace_back(std::move(result)).operand = index;
  }
  if (interrupted()) return;
  if (lacked_time || needed.size() < count)
    return say_what_time_would_do(session.report().remarks, needed,
                                  static_cast<double>(count) / jobs);
  std::vector<ProgramBuild> builds;
  builds.reserve(one_in_each_language.size());
  for (const auto& entry : one_in_each_language) builds.push_back(entry.second);
  note_unused_options(session, builds);
}

}  // namespace

Report check(const SessionOptions& session_options, const CheckOptions& options) {
  find_profile(options.profile.value_or("mixed"));  // A wrong name is said before any build.
  if (options.marks) {
    SessionOptions untimed = session_options;
    untimed.time.reset();
    Session session("check", untimed);
    return session.run([&] { mark_class(session, options, session_options.time); });
  }
  const std::vector<ProgramBuild> builds =
      build_all(options.programs, options.program_options, session_options.jobs,
                options.sanitize ? Builds::kBoth : Builds::kPlain);
  Session session("check", session_options);
  return session.run([&] {
    add_results(session, options, builds);
    note_unused_options(session, builds);
    StoredCases stored = session.open_stored(false);
    const SearchPlan plan = plan_for(session, options, stored);
    search_builds(session, options, builds, plan, stored.findings);
  });
}

}  // namespace sharkcheck
