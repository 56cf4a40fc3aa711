#include "harness/cli/class_table.h"

#include <fmt/format.h>

#include "harness/core/store/corpus.h"
#include "harness/report/text_report.h"
#include "solvers/mutants/catalogue.h"
#include "support/message.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kTableWidth = 100;
constexpr size_t kLeastMistakeWidth = 60;
constexpr size_t kDigestLength = 8;
/// A spreadsheet needs the byte order mark to read UTF-8.
constexpr std::string_view kCsvHeader =
    "\xEF\xBB\xBFprogram,verdict,score,boards,stopped,group,mistake,checksum\r\n";

const Finding* wrong_score_of(const Result& result) {
  const bool has_one = !result.build_error && !result.findings.empty() &&
                       result.findings[0].failure.kind == Kind::kScore;
  return has_one ? result.findings.data() : nullptr;
}

/// The same for programs with the same mistake: a mutant's name, or else a digest of the answers.
std::string group_of(const Result& result) {
  const Finding* finding = wrong_score_of(result);
  if (finding == nullptr) return "";
  if (finding->diagnosis.mutant) return *finding->diagnosis.mutant;
  if (!result.score || result.score->right == result.score->boards) return "";
  return "answers-" + result.score->answers_digest.substr(0, kDigestLength);
}

/// It names no board, since the search for the smallest is timed.
Message mistake_of(const Result& result) {
  if (const Finding* finding = wrong_score_of(result)) {
    const Mutant* mutant = find_mutant(finding->diagnosis.mutant.value_or(""));
    return mutant == nullptr ? say("gave a wrong answer")
                             : say("like {solver}", {{"solver", mutant->mistake}});
  }
  if (result.verdict() != Verdict::kPass)
    return result.build_error || result.findings.empty() ? headline(result)
                                                         : headline(result.findings[0]);
  const bool has_lost_points = result.score && result.score->right < result.score->boards;
  return has_lost_points ? say("failed only in ways that are already known") : Message();
}

std::string describe_rows(const Report& report) {
  std::vector<std::array<std::string, 4>> rows = {
      {say("program").text(), say("verdict").text(), say("score").text(), say("mistake").text()}};
  bool has_stopped = false;
  for (const Result& result : report.results) {
    const Score score = result.score.value_or(Score{});
    has_stopped = has_stopped || score.is_stopped;
    const std::string points =
        fmt::format("{:>3}/{}{}", score.right, score.boards, score.is_stopped ? "*" : "");
    rows.push_back({result.subject, describe(result.verdict()).text(), result.score ? points : "-",
                    mistake_of(result).text()});
  }
  std::array<size_t, 3> widths{};
  for (const auto& row : rows) {
    for (size_t at = 0; at < widths.size(); ++at)
      widths[at] = std::max(widths[at], width_of(row[at]) + 2);
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (size_t at = 0; at < widths.size(); ++at) line += padded(row[at], widths[at]);
    const size_t width = std::max(kTableWidth, width_of(line) + kLeastMistakeWidth);
    line = cut_to(line.append(row.back()), width);
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  if (!has_stopped) return text;
  return text + "* " +
         say("It kept failing to answer, so it was stopped, and lost the other boards.").text() +
         "\n";
}

std::string describe_groups(const Report& report) {
  std::map<std::string, std::vector<const Result*>> groups;
  for (const Result& result : report.results) groups[group_of(result)].push_back(&result);
  std::string text;
  for (const auto& [key, group] : groups) {
    if (key.empty() || group.size() == 1) continue;
    const Mutant* mutant = find_mutant(key);
    const Message sentence =
        mutant == nullptr
            ? say("These {count} give the same wrong answers:", {{"count", group.size()}})
            : say("These {count} answer like {solver}:",
                  {{"count", group.size()}, {"solver", mutant->mistake}});
    Words names;
    for (const Result* result : group) names.push_back(result->subject);
    text += wrap(sentence.text()) + wrap(join(names, ", "), "  ");
  }
  return text;
}

/// The compiler's first error, or else the first line, as of a toolchain that is missing.
std::string gist_of(std::string_view build_error) {
  const auto lines = split(build_error, '\n');
  for (const std::string_view line : lines) {
    if (contains(line, "error")) return cut_to(printable(line), kTableWidth);
  }
  return lines.empty() ? "" : std::string(lines[0]);
}

/// The run's, and then each of the programs' once.
std::string describe_class_warnings(const Report& report) {
  std::map<std::string, Messages> programs_with;
  for (const Result& result : report.results) {
    if (result.build_error)
      programs_with[gist_of(result.build_error->text())].emplace_back(result.subject);
    for (const Message& warning : result.remarks.warnings)
      programs_with[warning.text()].emplace_back(result.subject);
  }
  Remarks remarks = report.remarks;
  for (const auto& [warning, programs] : programs_with)
    remarks.warnings.push_back(list_briefly(programs) + ": " + warning);
  return describe_warnings(remarks);
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
std::string csv_text(std::string_view text) {
  const bool may_be_formula = text.find_first_of("=+-@\t\r ") == 0;
  return (may_be_formula ? "\"'" : "\"") + replaced(text, "\"", "\"\"") + "\"";
}

/// The checksum tells our rows from those that a person has edited, which must not be replaced.
std::string csv_row(std::string_view fields) {
  return fmt::format("{},#{}\r\n", fields, name_by_content(fields).substr(0, kDigestLength));
}

}  // namespace

std::string class_table(const Report& report) {
  std::string text;
  for (const std::string& part :
       {describe_rows(report), describe_groups(report), describe_class_warnings(report)})
    text += part.empty() ? "" : part + "\n";
  return text;
}

std::string class_closing(const Report& report) {
  const NextStep step = next_steps(report).front();
  const Message more = say("--verbose tells more, and --feedback DIR writes a page for each.");
  return wrap((headline(report) + ". " + more).text()) + wrap(printable_line(step.label.text())) +
         indented(step.command, "    ");
}

std::string class_csv(const Report& report) {
  std::string text(kCsvHeader);
  for (const Result& result : report.results) {
    const std::optional<Score>& score = result.score;
    const std::string points = score ? fmt::format("{},{},{}", score->right, score->boards,
                                                   score->is_stopped ? "yes" : "no")
                                     : ",,";
    text +=
        csv_row(fmt::format("{},{},{},{},{}", csv_text(result.subject), name_of(result.verdict()),
                            points, group_of(result), csv_text(mistake_of(result).english())));
  }
  return text;
}

bool is_class_csv(std::string_view text) {
  const auto is_unchanged = [](std::string_view line) {
    return csv_row(line.substr(0, line.rfind(','))) == std::string(line) + "\n";
  };
  return text.starts_with(kCsvHeader) &&
         std::ranges::all_of(split(text.substr(kCsvHeader.size()), '\n'), is_unchanged);
}

}  // namespace sharkcheck
