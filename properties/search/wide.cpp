#include "properties/search/annealer.h"
#include "properties/search/bank.h"
#include "properties/search/search.h"
#include "properties/search/seen.h"

namespace sharkcheck {
namespace {

/// Gives only new records until one has kWide bites, so that is among its first 151 boards.
class Wide : public Search {
 public:
  explicit Wide(uint64_t seed)
      : annealer_(seed, {.of_summary = kWidestTree.of_summary, .start = draw_from_bank}) {}

  void advance(std::vector<Board>& found) override {
    for (const auto& [candidate, size] : annealer_.advance()) {
      const bool wanted = record_ < kWide ? size > record_ : size >= kWideEnough;
      record_ = std::max(record_, size);
      if (wanted && shapes_.add(survey(candidate.board).shape)) found.push_back(candidate.board);
    }
  }

 private:
  static constexpr int kWide = 300;
  static constexpr int kWideEnough = 200;

  Annealer annealer_;
  Seen shapes_{size_t{1} << 16};
  int record_ = 149;
};

}  // namespace

std::unique_ptr<Search> search_wide(uint64_t seed) { return std::make_unique<Wide>(seed); }

}  // namespace sharkcheck
