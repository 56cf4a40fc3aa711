#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "harness/solvers/coverage/coverage.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Neighbouring lines that never ran, or a condition that never had one of its values.
struct Uncovered {
  int line;
  int column;  ///< 0 for lines.
  int end_line;
  int end_column;
  std::string_view what;
};

std::vector<Uncovered> gaps_in(const FileCoverage& file) {
  std::vector<Uncovered> gaps;
  bool follows_a_gap = false;
  for (const auto& [line, count] : file.lines) {
    if (count == 0 && follows_a_gap && gaps.back().end_line + 1 == line) {
      gaps.back().end_line = line;
    } else if (count == 0) {
      gaps.push_back({line, 0, line, 0, "never ran"});
    }
    follows_a_gap = count == 0;
  }
  for (const BranchCounts& branch : file.branches) {
    if (branch.when_true > 0 && branch.when_false > 0) continue;
    gaps.push_back({branch.line, branch.column, branch.end_line, branch.end_column,
                    branch.when_true == 0 ? "never true" : "never false"});
  }
  std::stable_sort(gaps.begin(), gaps.end(), [](const Uncovered& first, const Uncovered& second) {
    return first.line < second.line;
  });
  return gaps;
}

struct CoverageTotals {
  size_t lines = 0;
  size_t lines_run = 0;
  size_t branches = 0;
  size_t branches_run = 0;
};

CoverageTotals totals_of(const SourceCoverage& coverage) {
  CoverageTotals totals;
  for (const FileCoverage& file : coverage.files) {
    totals.lines += file.lines.size();
    for (const auto& line : file.lines) totals.lines_run += line.second > 0 ? 1 : 0;
    totals.branches += 2 * file.branches.size();
    for (const BranchCounts& branch : file.branches) {
      totals.branches_run += (branch.when_true > 0 ? 1 : 0) + (branch.when_false > 0 ? 1 : 0);
    }
  }
  return totals;
}

std::string short_name(const fs::path& file) {
  const fs::path relative = file.lexically_relative(fs::current_path());
  return printable_line((relative.native().starts_with("..") ? file : relative).string());
}

std::string quote(const Uncovered& gap, const std::vector<std::string_view>& source) {
  std::string text;
  const int last = std::min<int>(gap.column == 0 ? gap.end_line : gap.line, source.size());
  for (int line = gap.line; line <= last; ++line) {
    const std::string_view code = source[line - 1].substr(0, source[line - 1].find('\r'));
    text += fmt::format("{:>5} | {}\n", line, replaced(printable(code), "\t", " "));
    if (gap.column == 0) continue;
    const int end = gap.end_line == line ? gap.end_column : static_cast<int>(code.size()) + 1;
    text += fmt::format("      | {:{}}{:~<{}}\n", "", gap.column - 1, "^",
                        std::max(1, end - gap.column));
  }
  return text;
}

}  // namespace

std::string coverage_text(const SourceCoverage& coverage) {
  std::string text;
  std::vector<std::string> names;
  for (const FileCoverage& file : coverage.files) {
    const std::string& name = names.emplace_back(short_name(file.file));
    // An installed harness may have left its sources behind.
    const std::string source = is_there(file.file) ? read_file(file.file) : "";
    const std::vector<std::string_view> lines = split(source, '\n');
    for (const Uncovered& gap : gaps_in(file)) {
      text += fmt::format("{}:{}{}: {}\n{}\n", name, gap.line,
                          gap.column == 0 ? "" : fmt::format(":{}", gap.column), gap.what,
                          quote(gap, lines));
    }
  }
  const CoverageTotals totals = totals_of(coverage);
  return text +
         wrap(fmt::format(
             "On {}, {} ran {} of {} lines, and took {} of the {} branches that it reached, in {}.",
             counted(coverage.cases, "stored case"), printable_line(coverage.solver),
             totals.lines_run, totals.lines, totals.branches_run, totals.branches,
             join(names, ", ")));
}

std::string coverage_json(const SourceCoverage& coverage) {
  using Json = nlohmann::ordered_json;
  const CoverageTotals totals = totals_of(coverage);
  Json json{{"format", kFormat},
            {"solver", coverage.solver},
            {"cases", coverage.cases},
            {"lines", {{"run", totals.lines_run}, {"total", totals.lines}}},
            {"branches", {{"run", totals.branches_run}, {"total", totals.branches}}},
            {"files", Json::array()},
            {"gaps", Json::array()}};
  for (const FileCoverage& file : coverage.files) {
    json["files"].push_back(file.file.string());
    for (const Uncovered& gap : gaps_in(file)) {
      json["gaps"].push_back({{"file", file.file.string()},
                              {"line", gap.line},
                              {"end_line", gap.end_line},
                              {"column", gap.column == 0 ? Json() : Json(gap.column)},
                              {"what", gap.what}});
    }
  }
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string coverage_lcov(const SourceCoverage& coverage) {
  // The test's name tells this file from a user's own export.
  std::string text = "TN:sharkcheck\n";
  for (const FileCoverage& file : coverage.files) text += file.lcov;
  return text;
}

}  // namespace sharkcheck
