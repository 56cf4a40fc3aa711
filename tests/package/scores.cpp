#include <sharkcheck/game/text.h>
#include <sharkcheck/oracle/rules.h>
#include <sharkcheck/solvers/registry.h>

#include <iostream>

void print_scores(const char* board) {
  const sharkcheck::Case start = sharkcheck::parse_case(board);
  std::cout << "oracle " << sharkcheck::answer(start) << '\n';
  for (const sharkcheck::SolverInfo& solver : sharkcheck::real_solvers())
    std::cout << solver.name << ' ' << solver.make()->solve(start).score << '\n';
}
