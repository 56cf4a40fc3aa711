#include "harness/report/github.h"

#include <fmt/format.h>

#include <cctype>

#include "harness/programs/repair/inspection.h"
#include "harness/report/text_report.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kMostAnnotations = 10;
/// A step's summary may have 1 MiB, which several runs may share.
constexpr size_t kLongestSummary = 256 << 10;

struct Annotation {
  std::string subject;
  std::string title;
  std::string text;
  /// Where in the source, if that is known.
  std::vector<Suspect> suspects;
};

std::vector<Annotation> annotations_of(const Report& report) {
  std::vector<Annotation> annotations;
  for (const Message& error : report.errors)
    annotations.push_back({"sharkcheck", "error", printable(error.text())});
  for (const Result& result : report.results) {
    if (result.build_error)
      annotations.push_back(
          {result.subject, headline(result).text(), printable(result.build_error->text())});
    if (result.verdict() == Verdict::kNotRun)
      annotations.push_back({result.subject, headline(result).text(), "Nothing was checked."});
    for (const Finding& finding : result.findings) {
      const Inspection* inspection = finding.inspection.get();
      annotations.push_back(
          {result.subject, headline(finding).text(), describe_alone(report, result, finding),
           inspection == nullptr ? std::vector<Suspect>() : inspection->suspects()});
    }
  }
  return annotations;
}

std::string percent_encode(std::string_view text, std::string_view special) {
  std::string result;
  for (const char byte : text) {
    const bool is_special = contains(special, byte);
    result += is_special ? fmt::format("%{:02X}", static_cast<int>(byte)) : std::string(1, byte);
  }
  return result;
}

/// Punctuation as entities means nothing to Markdown or HTML.
std::string as_text(std::string_view text) {
  std::string result;
  for (const char byte : printable_line(text)) {
    const bool is_plain = std::ispunct(static_cast<unsigned char>(byte)) == 0 || byte == '.' ||
                          byte == ',' || byte == '-' || byte == '/';
    result += is_plain ? std::string(1, byte) : fmt::format("&#{};", static_cast<int>(byte));
  }
  return result;
}

std::string as_code(std::string_view text) { return "<code>" + as_text(text) + "</code>"; }

std::string as_block(const std::string& text) {
  std::string fence = "```";
  while (contains(text, fence)) fence += fence;
  return fmt::format("{0}text\n{1}{2}{0}\n", fence, text, text.ends_with('\n') ? "" : "\n");
}

/// The runner trims Unicode spaces too, so nothing outside ASCII may come before "::" either.
bool starts_as_command(std::string_view line) {
  while (!line.empty() &&
         (static_cast<uint8_t>(line[0]) <= ' ' || static_cast<uint8_t>(line[0]) >= 0x80))
    line.remove_prefix(1);
  return line.starts_with("::");
}

}  // namespace

std::string defuse_commands(std::string_view text) {
  std::string result;
  for (const std::string_view line : split(text, '\n')) {
    result.append(starts_as_command(line) ? "| " : "").append(line).append("\n");
  }
  if (!text.empty() && !text.ends_with('\n')) result.pop_back();
  return replaced(result, "##[", "## [");
}

std::string github_annotations(const Report& report) {
  std::vector<Annotation> annotations = annotations_of(report);
  annotations.resize(std::min(annotations.size(), kMostAnnotations));
  std::string commands;
  for (const Annotation& annotation : annotations) {
    const auto property = [](const std::string& value) { return percent_encode(value, "%\r\n:,"); };
    std::error_code unknown;
    std::string file = fs::is_regular_file(annotation.subject, unknown)
                           ? "file=" + property(annotation.subject) + ","
                           : "";
    const auto place = [&](const Suspect& suspect) {
      return fmt::format("file={},line={},", property(printable_line(suspect.file)), suspect.line);
    };
    if (!annotation.suspects.empty()) file = place(annotation.suspects[0]);
    commands += fmt::format("::error {}title={}::{}\n", file,
                            property(annotation.subject + ": " + annotation.title),
                            percent_encode(annotation.text, "%\r\n"));
    for (size_t rank = 1; rank < annotation.suspects.size(); ++rank) {
      const Suspect& suspect = annotation.suspects[rank];
      commands += fmt::format("::notice {}title=Another suspect::{}\n", place(suspect),
                              percent_encode(suspect.why.text(), "%\r\n"));
    }
  }
  return commands;
}

std::string github_summary(const Report& report) {
  std::string text =
      fmt::format("## sharkcheck {}: {}\n\n| name | {} | {} |\n|---|---|---|\n", report.command,
                  headline(report).text(), kWhatHappened, kWhatWasTried);
  std::vector<std::string> parts;
  for (const Result& result : report.results) {
    parts.push_back(fmt::format("| {} | {} | {} |\n", as_code(result.subject),
                                as_text(headline(result).text()), describe_tried(result).text()));
  }
  parts.push_back("\n" + as_text(joined(describe_reach(report)).text()) + "\n");
  Messages warnings = report.remarks.warnings;
  for (const Result& result : report.results) {
    for (const Message& warning : result.remarks.warnings)
      warnings.push_back(result.subject + ": " + warning);
  }
  for (const Message& warning : warnings)
    parts.push_back("\n**Warning:** " + as_text(warning.text()) + "\n");
  parts.push_back(fmt::format("\n### {}\n", kWhatToDoNext));
  for (const NextStep& step : next_steps(report)) {
    parts.push_back("\n" + as_text(step.label.text()) + "\n" +
                    (step.command.empty() ? "" : "\n" + as_block(step.command)));
  }
  for (const Annotation& annotation : annotations_of(report)) {
    parts.push_back(fmt::format("\n### {}: {}\n\n{}", as_code(annotation.subject),
                                as_text(annotation.title), as_block(annotation.text)));
  }
  for (const std::string& part : parts) {
    if (text.size() + part.size() > kLongestSummary) return text + "\nThe rest is in the log.\n\n";
    text += part;
  }
  return text + "\n";
}

}  // namespace sharkcheck
