#include "harness/report/mutants_table.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kRareOneIn = 10'000;

std::string brief(uint64_t count) {
  const auto value = static_cast<double>(count);
  if (count >= 999'500) return fmt::format("{:.3g}M", value / 1e6);
  return count >= 1000 ? fmt::format("{:.3g}k", value / 1e3) : std::to_string(count);
}

std::string cell(const MutantScore& score, const std::string& method) {
  if (!score.detection.contains(method)) return "not run";
  const MethodRun median = score.detection.at(method).median();
  if (!median.found) return ">" + brief(median.cases);
  const double milliseconds = median.seconds * 1000;
  return brief(median.cases) + ", " +
         (milliseconds < 1 ? "<1" : fmt::format("{:.0f}", milliseconds)) + " ms";
}

std::string rate(const MutantScore& score) {
  if (score.uniform_failures == 0) return "0 in " + brief(score.uniform_boards);
  const double one_in =
      static_cast<double>(score.uniform_boards) / static_cast<double>(score.uniform_failures);
  return "1 in " +
         (one_in < 10 ? fmt::format("{:.1f}", one_in) : brief(static_cast<uint64_t>(one_in)));
}

/// Where uniform boards found nothing, their budget stands in, so the figure is a lower bound.
std::string describe_rare(const std::vector<MutantScore>& scores) {
  std::vector<double> gains;
  for (const MutantScore& score : scores) {
    if (score.uniform_failures * kRareOneIn >= score.uniform_boards) continue;
    const MethodRun directed = score.detection.at("directed").median();
    const MethodRun uniform = score.detection.at("uniform").median();
    gains.push_back(directed.found
                        ? static_cast<double>(uniform.cases) / static_cast<double>(directed.cases)
                        : 0);
  }
  if (gains.empty()) return "";
  std::sort(gains.begin(), gains.end());
  return fmt::format(
      " On the {} that fail under 1 in {} uniform boards, directed search needs at least {:.0f} "
      "times fewer boards (median).",
      gains.size(), with_commas(kRareOneIn), gains[(gains.size() - 1) / 2]);
}

}  // namespace

std::string mutants_table(const std::vector<MutantScore>& scores) {
  std::vector<std::vector<std::string>> rows{{"mutant", "samples", "uniform rate"}};
  rows[0].insert(rows[0].end(), kMethods.begin(), kMethods.end());
  for (const MutantScore& score : scores) {
    rows.push_back(
        {score.mutant->name, score.caught_by_samples ? "caught" : "passes", rate(score)});
    for (const std::string& method : kMethods) rows.back().push_back(cell(score, method));
  }
  std::vector<size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  rows.emplace(rows.begin() + 1);
  for (const size_t width : widths) rows[1].emplace_back(width, '-');

  std::string text;
  for (const auto& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      text += fmt::format("| {:<{}} ", row[column], widths[column]);
    text += "|\n";
  }
  std::vector<std::string> totals;
  for (const std::string& method : kMethods) {
    const auto catches = [&](const MutantScore& score) {
      return score.detection.contains(method) && score.detection.at(method).median().found;
    };
    totals.push_back(
        fmt::format("{} {}", method, std::count_if(scores.begin(), scores.end(), catches)));
  }
  const auto by_samples = std::count_if(scores.begin(), scores.end(), [](const MutantScore& score) {
    return score.caught_by_samples;
  });
  text += "\n" + wrap(
                     "Each cell gives the median cases and time to the first detection; >N means "
                     "none in N cases.");
  text += wrap(fmt::format("Caught, of {}: samples {}, {}.{}", scores.size(), by_samples,
                           join(totals, ", "), describe_rare(scores)));
  for (const MutantScore& score : scores) {
    if (!score.killed())
      text += "SURVIVOR: the corpus does not catch " + score.mutant->solver.name + "\n";
  }
  return text;
}

}  // namespace sharkcheck
