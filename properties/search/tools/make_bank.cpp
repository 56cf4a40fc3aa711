// Prints a new bank.txt, and fails if it misses a situation. Run by scripts/bank.

#include <iostream>

#include "properties/search/bank.h"
#include "properties/search/situations.h"
#include "support/parallel.h"

int main() try {
  using namespace sharkcheck;
  const auto covers = search_for_bank({}, available_cores());
  SituationSet met;
  for (const Board& board : covers.front()) met |= situations_in(survey(board));
  for (size_t at = 0; at < situations().size(); ++at) {
    if (!met[at]) std::cerr << "no search met " << situations()[at].name << '\n';
  }
  std::cout << bank_text(covers) << std::flush;
  return std::cout && met.count() == situations().size() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
