#pragma once

#include <cstdint>
#include <iterator>
#include <string_view>
#include <utility>

namespace sharkcheck {

/// The SplitMix64 finaliser: every input bit affects every output bit.
constexpr uint64_t scramble(uint64_t value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

/// The seed of an independent stream, such as one job's or one shard's.
constexpr uint64_t derive_seed(uint64_t seed, uint64_t stream) {
  return scramble(scramble(seed) + 0x9e3779b97f4a7c15 * (stream + 1));
}

/// FNV-1a, scrambled. Stored files are named by it, so it must never change.
constexpr uint64_t hash_bytes(std::string_view bytes) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return scramble(hash);
}

/// SplitMix64. Unlike <random>'s distributions, it gives the same numbers with every standard
/// library, which a printed seed relies on.
class Random {
 public:
  explicit constexpr Random(uint64_t seed) : state_(scramble(seed)) {}

  constexpr uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15); }
  /// From 0 to `count` - 1.
  constexpr int below(uint64_t count) { return static_cast<int>(((next() >> 32) * count) >> 32); }
  constexpr bool one_in(int count) { return below(count) == 0; }
  /// From 0 up to, not including, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  template <class Range>
  constexpr void shuffle(Range& items) {
    for (auto left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[below(left)]);
    }
  }

 private:
  uint64_t state_;
};

}  // namespace sharkcheck
