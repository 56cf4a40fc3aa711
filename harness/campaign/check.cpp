#include "harness/campaign/check.h"

#include "harness/campaign/findings.h"
#include "harness/campaign/known.h"
#include "harness/campaign/program_search.h"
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

/// `only_sanitized`, if the program has a result for each build, says which findings are this
/// one's.
void search_program(Session& session, Result& result, const BuiltProgram& built, SearchPlan plan,
                    std::vector<Finding> findings, std::optional<bool> only_sanitized) {
  ProgramSubject subject(built);
  result.mode = subject.runner().mode();
  result.stored_due = plan.stored.size();
  std::erase_if(findings, [&](const Finding& finding) {
    return only_sanitized == !finding.experiment.sanitized;
  });
  recheck_stored(session, result, subject, findings);
  if (result.findings.empty() || session.options().keep_going)
    ProgramSearch(session, result, std::move(plan)).run(subject);
}

void add_results(Session& session, const CheckOptions& options, const std::vector<Build>& builds) {
  for (const Build& build : builds) {
    Result& result = session.add_result(build.name);
    if (!build.built && !interrupted()) result.build_error = build.error;
    if (!build.built || build.built->options.build.sanitize) continue;
    result.remarks.warnings = build.built->program->warnings();
    if (options.sanitize && !build.built->program->can_sanitize())
      result.remarks.skip(say("--sanitize is for C and C++ source files, so it ran without."));
  }
  note_unused_options(session, builds);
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

}  // namespace

Report check(const SessionOptions& session_options, const CheckOptions& options) {
  find_profile(options.profile.value_or("mixed"));  // A wrong name is said before any build.
  const std::vector<Build> builds =
      build_all(options.programs, options.program_options, session_options.jobs,
                options.sanitize ? Builds::kBoth : Builds::kPlain);
  Session session("check", session_options);
  return session.run([&] {
    add_results(session, options, builds);
    StoredCases stored = session.open_stored(false);
    SearchPlan plan = plan_for(session, options, stored);
    auto waiting =
        std::count_if(builds.begin(), builds.end(), [](const Build& build) { return build.built; });
    for (size_t index = 0; index < builds.size() && !interrupted(); ++index) {
      if (!builds[index].built) continue;
      const BuiltProgram& built = *builds[index].built;
      // Before the search's time starts.
      ProgramSubject subject(built);
      meet_old_version(session, session.report().results[index], subject);
      const auto share = static_cast<double>(waiting--);
      plan.directed_end =
          session.end().at_most(session_options.time ? session.search_end().seconds_left() / share
                                                     : kLongestCheckSeconds);
      if (!session_options.time) plan.earliest_end = Deadline::in(kDefaultCheckSeconds);
      plan.end = Deadline::in(session.end().seconds_left() / share);
      const bool sanitized = built.options.build.sanitize;
      plan.only_accidents = sanitized && !session.report().results[index - 1].findings.empty();
      Result& result = session.report().results[index];
      try {
        search_program(session, result, built, plan, stored.findings,
                       options.sanitize && built.program->can_sanitize() ? std::optional(sanitized)
                                                                         : std::nullopt);
      } catch (const BuildError& error) {
        result.build_error = error.message();
      }
    }
  });
}

}  // namespace sharkcheck
