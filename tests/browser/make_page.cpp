// Gives the browser tests pages whose every figure is known beforehand.
// Usage: make_page mutants | make_page report FILE

#include <cmath>
#include <cstdio>

#include "harness/report/pages.h"
#include "support/files.h"

namespace sharkcheck {
namespace {

/// Twelve mutants, each rarer than the one before. Uniform boards miss four, and the last survives.
std::vector<MutantScore> scores() {
  const auto after = [](double cases, bool found = true) {
    return Detection{std::vector(3, Attempt{found, static_cast<uint64_t>(cases), cases / 1e5})};
  };
  std::vector<MutantScore> all;
  for (int number = 0; number < 12; ++number) {
    MutantScore& score = all.emplace_back(MutantScore{&mutants().at(number)});
    score.caught_by_samples = number < 3;
    score.corpus_catches = number < 11 ? 3 : 0;
    score.uniform_boards = 100'000;
    score.uniform_failures = 2048 >> number;
    score.detection = {{"corpus", after(1 + number)},
                       {"directed", after(3 + std::pow(number, 3))},
                       {"fuzzer", after(40 + std::pow(2, number))},
                       {"uniform", after(2 * std::pow(5, number), number < 8)}};
  }
  return all;
}

}  // namespace
}  // namespace sharkcheck

int main(int count, char** arguments) try {
  using namespace sharkcheck;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const std::string page = words.at(0) == "mutants" ? mutants_page(scores(), 7, 50)
                                                    : report_page(read_file(words.at(1)));
  return std::fputs(page.c_str(), stdout) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
