// Has each real solver answer the cases on standard input, which recorder.cpp wrote, one at a time.
// Prints how many there were and the processor seconds that this took.

#include <cstdio>
#include <ctime>

#include "game/bytes.h"
#include "sharkcheck/solvers/registry.h"

int main() {
  using namespace sharkcheck;
  std::vector<Case> cases;
  for (std::array<uint8_t, kCaseBytes> bytes; std::fread(&bytes, sizeof bytes, 1, stdin) == 1;) {
    cases.push_back(decode_case(bytes));
  }
  std::vector<std::unique_ptr<Solver>> solvers;
  for (const SolverInfo& info : real_solvers()) solvers.push_back(info.make());
  const std::clock_t began = std::clock();
  for (const Case& start : cases) {
    for (const auto& solver : solvers) solver->solve(start);
  }
  std::printf("%zu %f\n", cases.size(), static_cast<double>(std::clock() - began) / CLOCKS_PER_SEC);
}
