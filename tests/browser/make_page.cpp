// Gives the browser tests their pages, and the oracle's trace to hold them against.
// Usage: make_page explain|trace|report|mutants FILE [SOLVER]

#include <cstdio>

#include "game/reader.h"
#include "harness/explain/explain.h"
#include "harness/report/pages.h"
#include "sharkcheck/solvers/registry.h"
#include "support/files.h"

int main(int count, char** arguments) try {
  using namespace sharkcheck;
  const std::vector<std::string> words(arguments + 1, arguments + count);
  const std::string input = read_file(words.at(1));
  const SolverInfo* solver = words.size() > 2 ? &find_solver(words[2]) : nullptr;
  const std::string output = words[0] == "report"    ? report_page(input)
                             : words[0] == "mutants" ? mutants_page(input)
                             : words[0] == "trace"   ? plain_trace(parse_case(input), true)
                                                     : explain_page(parse_case(input), solver);
  return std::fputs(output.c_str(), stdout) < 0 ? 1 : 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
