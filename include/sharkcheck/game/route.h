#pragma once

#include <algorithm>
#include <initializer_list>
#include <stdexcept>

#include "sharkcheck/game/board.h"

namespace sharkcheck {

/// The cells bitten, in order.
class Route {
 public:
  static constexpr int kCapacity = kFishCount;

  constexpr Route() = default;
  constexpr Route(std::initializer_list<Cell> cells) {
    for (const Cell cell : cells) push_back(cell);
  }

  constexpr void push_back(Cell cell) {
    if (size_ == kCapacity) throw std::length_error("a route has at most 16 bites");
    cells_[size_++] = cell;
  }
  constexpr void pop_back() { --size_; }

  constexpr int size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr Cell operator[](int step) const { return cells_[step]; }
  constexpr Cell back() const { return cells_[size_ - 1]; }
  constexpr const Cell* begin() const { return cells_.data(); }
  constexpr const Cell* end() const { return cells_.data() + size_; }

  constexpr bool operator==(const Route& other) const {
    return std::equal(begin(), end(), other.begin(), other.end());
  }

 private:
  std::array<Cell, kCapacity> cells_{};
  uint8_t size_ = 0;
};

}  // namespace sharkcheck
