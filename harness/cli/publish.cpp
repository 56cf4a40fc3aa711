#include "harness/cli/publish.h"

#include <fcntl.h>

#include "harness/cli/class_table.h"
#include "harness/cli/console.h"
#include "harness/report/github.h"
#include "harness/report/json_report.h"
#include "harness/report/junit.h"
#include "harness/report/one_screen.h"
#include "harness/report/pages.h"
#include "harness/report/report_file.h"
#include "harness/report/text_report.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

void append_summary(const Report& report) {
  const fs::path path = environment_variable("GITHUB_STEP_SUMMARY");
  if (!under_github_actions() || path.empty()) return;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0666));
  if (!file || !write_all(file.get(), github_summary(report)))
    throw_errno(say("cannot write the job summary"));
}

/// A file that cannot be written becomes an error of the report, and does not hold up the rest.
void write_files(const GivenOptions& given, Report& report) {
  if (given.contains("html"))
    report.attempt([&] { write_report(given.at("html"), report_page(report)); });
  report.attempt([&] { append_summary(report); });
  if (given.contains("junit"))
    report.attempt([&] { write_report(given.at("junit"), junit_report(report)); });
}

void annotate(const Report& report) {
  if (under_github_actions()) write_all(STDERR_FILENO, github_annotations(report));
}

}  // namespace

int publish(const GivenOptions& given, const std::string& command,
            const std::function<Draft()>& run) {
  Draft draft;
  Report& report = draft.report;
  try {
    draft = run();
    report.invocation = invocation();
    std::error_code deleted;
    if (std::getenv("CI") == nullptr && !under_github_actions())
      report.folder = fs::current_path(deleted);
  } catch (const std::exception& error) {
    // Or the files of an earlier run would stay, and tell of its pass.
    report.command = command;
    report.errors.emplace_back(message_of(error));
    write_files(given, report);
    annotate(report);
    throw;
  }
  const Style style = style_for(STDOUT_FILENO);
  const bool goes_on = draft.finish && (draft.is_class || report.finding_count() > 0);
  if (goes_on) {
    const Translating for_the_user;
    const auto show = [&](std::string_view text) {
      if (!given.contains("json")) print_early(text);
    };
    if (!draft.is_class)
      show(draft.is_brief ? screen_opening(report, style) : text_opening(report, style));
    draft.finish(report, show);
  }
  write_files(given, report);
  if (given.contains("json")) {
    print_data(json_report(report));
    for (const Result& result : report.results) {
      if (result.build_error) print_message(result.subject + ": " + *result.build_error);
    }
  } else {
    const Translating for_the_user;
    print_report(draft.is_class   ? class_closing(report)
                 : draft.is_brief ? screen_closing(report, style)
                 : goes_on        ? text_closing(report, style)
                                  : text_report(report, style));
  }
  for (const Message& error : report.errors) print_message(error);
  if (!under_github_actions() || given.contains("json")) {
    annotate(report);
  } else {
    print_data(github_annotations(report));
  }
  return report.exit_status();
}

}  // namespace sharkcheck
