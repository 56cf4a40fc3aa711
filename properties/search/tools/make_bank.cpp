// Prints bank.txt with boards for new situations, and fails if it misses one. Run by scripts/bank.

#include <iostream>

#include "properties/search/bank.h"

int main() try {
  using namespace sharkcheck;
  constexpr uint64_t kMostBoards = 10'000'000;
  const auto covers = complete_covers(bank(), kMostBoards);
  const SituationSet met = situations_met_by(covers.front());
  for (size_t at = 0; at < situations().size(); ++at) {
    if (!met[at]) std::cerr << "no search met " << situations()[at].name << '\n';
  }
  std::cout << bank_text(covers) << std::flush;
  return std::cout && met.count() == situations().size() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 3;
}
