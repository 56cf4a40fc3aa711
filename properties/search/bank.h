#pragma once

#include <span>
#include <string>
#include <vector>

#include "sharkcheck/game/board.h"
#include "support/random.h"

// The seed bank: boards that took minutes to find, from which every directed search starts. It is
// bank.txt, which scripts/bank rebuilds.

namespace sharkcheck {

/// A few dozen boards that together meet every situation.
using Cover = std::vector<Board>;

const std::vector<Cover>& bank();

/// Any board of the bank, in one of its equivalent forms.
Board draw_from_bank(Random& random);

/// The form of bank.txt: a line for each cover, a word for each board, and for each cell the
/// fish's number less 1 in hexadecimal and then its direction.
std::string bank_text(std::span<const Cover> covers);

struct BankOptions {
  int searches = 24;  ///< Each is independent, so that a situation has boards of many families.
  uint64_t effort = 400'000'000;  ///< Of each search.
  int covers = 64;
};

/// Searches afresh, without the present bank. The options alone decide the result. A cover lacks
/// the situations that no search met.
std::vector<Cover> search_for_bank(const BankOptions& options, int jobs);

}  // namespace sharkcheck
