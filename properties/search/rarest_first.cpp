#include "properties/search/rarest_first.h"

#include "properties/search/niches.h"

namespace sharkcheck {
namespace {

constexpr size_t kStock = 16;

}  // namespace

RarestFirst::RarestFirst(const SituationSet& wanted)
    : wanted_(wanted), slots_(niche_count()), given_(1 << 16) {}

void RarestFirst::offer(const Find& find) {
  // A familiar tree is better than nothing, but it takes no room from a new one.
  const SituationSet closed = find.novel ? full_ : stocked_;
  for_each_situation(find.niches & wanted_ & ~closed, [&](int index) {
    slots_[index].stock.push_back(find);
    stocked_[index] = true;
    full_[index] = slots_[index].stock.size() == kStock;
  });
}

std::optional<Board> RarestFirst::take() {
  while (stocked_.any()) {
    int rarest = -1;
    for_each_situation(stocked_, [&](int index) {
      if (rarest < 0 || slots_[index].given < slots_[rarest].given) rarest = index;
    });
    std::vector<Find>& stock = slots_[rarest].stock;
    const Find find = stock.back();
    stock.pop_back();
    full_[rarest] = false;
    stocked_[rarest] = !stock.empty();
    if (!given_.add(hash_of(find.board))) continue;
    for_each_situation(find.niches, [&](int index) { ++slots_[index].given; });
    return find.board;
  }
  return std::nullopt;
}

}  // namespace sharkcheck
