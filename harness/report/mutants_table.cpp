#include "harness/report/mutants_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kRareOneIn = 10'000;

std::string brief(uint64_t count) {
  const auto value = static_cast<double>(count);
  if (count >= 999'500) return fmt::format("{:.3g}M", value / 1e6);
  return count >= 1000 ? fmt::format("{:.3g}k", value / 1e3) : std::to_string(count);
}

bool is_rare(const MutantScore& score) {
  return score.uniform_failures * kRareOneIn < score.uniform_boards;
}

std::string cases_cell(const MutantScore& score, const std::string& method) {
  if (!score.detection.contains(method)) return "not run";
  const MethodRun median = score.detection.at(method).median();
  return (median.found ? "" : ">") + brief(median.cases);
}

std::string time_cell(const MutantScore& score, const std::string& method) {
  if (!score.detection.contains(method) || !score.detection.at(method).median().found) return "";
  const double seconds = score.detection.at(method).median().seconds;
  if (seconds >= 1) return fmt::format("{:.1f} s", seconds);
  return seconds < 1e-3 ? "<1 ms" : fmt::format("{:.0f} ms", seconds * 1000);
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
    if (!is_rare(score)) continue;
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

/// A column for each method, as wide as its name.
template <class CellOf>
std::string row(const std::string& label, CellOf cell_of) {
  std::string line = fmt::format("{:<33}", label);
  for (const std::string& method : kMethods)
    line += fmt::format(" {:>{}}", cell_of(method), std::max<size_t>(method.size(), 7));
  return line.erase(line.find_last_not_of(' ') + 1) + "\n";
}

}  // namespace

std::string_view describe_method(const std::string& method) {
  static const std::map<std::string, std::string_view> descriptions = {
      {"corpus", "The stored boards that come with sharkcheck. Every run starts with them."},
      {"directed", "New boards that are made to reach rare situations, as in check."},
      {"properties", "Generated cases, with every state held against the rules, as in verify."},
      {"fuzzer", "Cases that libFuzzer mutates, guided by what they cover, as in fuzz."},
      {"uniform", "Boards shuffled at random, as in a simple stress test. This is the baseline."}};
  return descriptions.at(method);
}

std::vector<MutantScore> hardest_first(std::vector<MutantScore> scores) {
  std::stable_sort(scores.begin(), scores.end(),
                   [](const MutantScore& one, const MutantScore& other) {
                     return std::pair(one.killed(), one.uniform_failures * other.uniform_boards) <
                            std::pair(other.killed(), other.uniform_failures * one.uniform_boards);
                   });
  return scores;
}

std::string mutants_table(const std::vector<MutantScore>& scores) {
  std::string text = row("mutant, and how often it is wrong", std::identity());
  for (const MutantScore& score : hardest_first(scores)) {
    text += row(score.mutant->name,
                [&](const std::string& method) { return cases_cell(score, method); });
    text += row("  " + rate(score) + (score.caught_by_samples ? ", and on a sample" : ""),
                [&](const std::string& method) { return time_cell(score, method); });
  }
  text += "\n" +
          wrap(
              "The rarest come first, by how many uniform boards they get wrong. A cell gives the "
              "median cases to the first detection, above the time; >N means none in N cases.");
  for (const std::string& method : kMethods)
    text += hang("  " + method, describe_method(method), 14);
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
  text += "\n";
  text += wrap(fmt::format("Caught, of {}: samples {}, {}.{}", scores.size(), by_samples,
                           join(totals, ", "), describe_rare(scores)));
  for (const MutantScore& score : scores) {
    if (!score.killed())
      text += "SURVIVOR: the corpus does not catch " + score.mutant->solver.name + "\n";
  }
  return text;
}

}  // namespace sharkcheck
