// `own-check verify` runs these beside the built-in properties.

#include <sharkcheck/oracle/rules.h>
#include <sharkcheck/properties.h>

namespace {

void eats_again_if_it_can(sharkcheck::Solver& solver, const sharkcheck::Board& board) {
  namespace rules = sharkcheck::rules;
  const bool can_go_on = !rules::choices(rules::swim(rules::opening(board))).empty();
  RC_CLASSIFY(can_go_on);
  const int first_fish = board.grid[sharkcheck::Cell::at(0, 0)].fish;
  RC_ASSERT((solver.solve(board).score > first_fish) == can_go_on);
}

}  // namespace

std::vector<sharkcheck::Property> sharkcheck::own_properties() {
  return {{"eats-again", "a shark with a fish ahead eats more than one", eats_again_if_it_can}};
}
