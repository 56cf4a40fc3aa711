#include "harness/cli/feedback.h"

#include <set>

#include "harness/programs/repair/inspection.h"
#include "harness/report/pages.h"
#include "harness/report/report_file.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Relative, and never leads up.
fs::path page_name(const ProgramSource& program) {
  if (program.is_command) return "command-" + name_by_content(program.text) + ".html";
  const fs::path whole = fs::absolute(program.text + ".html").lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path());
  return *relative.begin() == ".." ? whole.relative_path() : relative;
}

}  // namespace

std::vector<fs::path> feedback_files(const fs::path& folder,
                                     const std::vector<ProgramSource>& programs,
                                     const std::vector<fs::path>& other_reports) {
  if (folder.empty()) throw InputError(say("--feedback needs a folder."));
  if (is_there(folder) && !is_folder(folder)) throw ForeignFile(folder);
  std::set<fs::path> taken;
  for (const fs::path& report : other_reports) taken.insert(real_path(report));
  std::vector<fs::path> files;
  for (const ProgramSource& program : programs) {
    const fs::path& file = files.emplace_back(folder / page_name(program));
    require_replaceable(file, is_report);
    if (!taken.insert(real_path(file)).second)
      throw InputError(say("{file} would be written twice.", {{"file", file.string()}}));
  }
  return files;
}

Report own_report(const Report& whole, size_t operand) {
  Report own{.command = whole.command,
             .seed = whole.seed,
             .shard = whole.shard,
             .invocation = whole.invocation,
             .folder = whole.folder,
             .hint = whole.hint};
  for (const Result& result : whole.results) {
    if (result.operand != operand) continue;
    own.results.push_back(result);
    own.seconds += result.seconds;
    own.covered |= result.situations;
  }
  return own;
}

void write_feedback(const fs::path& file, Report own) {
  own.folder.clear();
  for (Result& result : own.results) {
    for (Finding& finding : result.findings) {
      finding.file.clear();
      finding.reproduce.clear();
      if (!finding.inspection) continue;
      Inspection inspection = *finding.inspection;
      inspection.patch_file.clear();
      finding.inspection = std::make_shared<Inspection>(std::move(inspection));
    }
  }
  const Translating for_the_user;
  write_report(file, report_page(own));
}

}  // namespace sharkcheck
