#include "harness/campaign/check.h"

#include "harness/campaign/program_search.h"
#include "harness/campaign/recorder.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

struct Entry {
  std::string name;
  std::optional<BuiltProgram> built;
  std::string build_error;
  std::vector<std::string> warnings;
};

Entry build_entry(const ProgramSource& source, const ProgramOptions& options) {
  Entry entry{subject_name(source, options.build.sanitize)};
  try {
    entry.built = BuiltProgram::build(source, options);
    if (!options.build.sanitize) entry.warnings = entry.built->program->warnings();
  } catch (const BuildError& error) {
    entry.build_error = error.what();
  }
  return entry;
}

std::vector<Entry> build_all(const CheckOptions& options, int jobs) {
  std::vector<std::vector<Entry>> groups(options.programs.size());
  parallel_for(groups.size(), jobs, [&](size_t index) {
    ProgramOptions program_options = options.program_options;
    Entry& plain =
        groups[index].emplace_back(build_entry(options.programs[index], program_options));
    if (!options.sanitize || !plain.built) return;
    if (!plain.built->program->can_sanitize()) {
      plain.warnings.emplace_back("--sanitize is for C and C++ source files, so it ran without.");
      return;
    }
    program_options.build.sanitize = true;
    groups[index].push_back(build_entry(options.programs[index], program_options));
  });
  std::vector<Entry> entries;
  for (const auto& group : groups) entries.insert(entries.end(), group.begin(), group.end());
  return entries;
}

void search_program(Session& session, Result& result, const BuiltProgram& built, SearchPlan plan,
                    bool with_old_findings) {
  auto subject = std::make_shared<ProgramSubject>(built);
  result.mode = subject->runner().mode();
  if (with_old_findings)
    recheck_old_findings(session, result, [&](const Finding& /*old*/) { return subject; });
  if (!result.findings.empty() && !session.options().keep_going) return;
  ProgramSearch(session, result, built, std::move(plan)).run(*subject);
}

}  // namespace

std::vector<ProgramSource> find_programs(const std::vector<fs::path>& paths) {
  std::vector<ProgramSource> programs;
  const auto add = [&](const fs::path& path) {
    const std::string text = path.lexically_normal();
    const auto is_same = [&](const ProgramSource& other) { return other.text == text; };
    if (std::none_of(programs.begin(), programs.end(), is_same)) programs.push_back({text});
  };
  for (const fs::path& path : paths) {
    std::error_code unknown;
    if (!fs::is_directory(path, unknown)) {
      open_for_reading(path);
      add(path);
      continue;
    }
    std::vector<fs::path> files = files_under(path);
    std::erase_if(files, [](const fs::path& file) { return !is_source_file(file); });
    if (files.empty())
      throw InputError(path.string() + ": has no C, C++, Python, Java or JavaScript file");
    for (const fs::path& file : files) add(file);
  }
  return programs;
}

Report check(const SessionOptions& session_options, const CheckOptions& options) {
  const Profile& profile = find_profile(options.profile.value_or("mixed"));
  const std::vector<Entry> entries = build_all(options, session_options.jobs);
  Session session("check", session_options);
  return session.run([&] {
    for (const Entry& entry : entries) {
      Result& result = session.add_result(entry.name);
      result.warnings = entry.warnings;
      if (!entry.built && !interrupted()) result.build_error = entry.build_error;
    }
    session.open_folder();
    std::vector<Board> stored;
    for (const Case& start : options.profile ? std::vector<Case>{} : session.stored_cases(false)) {
      if (is_board(start)) stored.push_back(std::get<Board>(start));
    }
    auto waiting = std::count_if(entries.begin(), entries.end(),
                                 [](const Entry& entry) { return entry.built; });
    for (size_t index = 0; index < entries.size() && !interrupted(); ++index) {
      if (!entries[index].built) continue;
      SearchPlan plan{stored, &profile, Deadline::in(kDefaultCheckSeconds), Deadline{}};
      if (!options.profile) plan.fillers = {&find_profile("live"), &find_profile("deep")};
      if (session_options.time) {
        const auto share = static_cast<double>(waiting--);
        plan.directed_end = Deadline::in(session.search_end().seconds_left() / share);
        plan.end = Deadline::in(session.end().seconds_left() / share);
      }
      Result& result = session.report().results[index];
      try {
        search_program(session, result, *entries[index].built, std::move(plan), !options.profile);
      } catch (const BuildError& error) {
        result.build_error = error.what();
      }
    }
  });
}

}  // namespace sharkcheck
