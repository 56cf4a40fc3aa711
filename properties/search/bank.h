#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "properties/search/situations.h"
#include "sharkcheck/game/board.h"
#include "support/random.h"

// The bank is boards that took minutes to find, from which the directed searches start. It is
// bank.txt, to which scripts/bank adds the boards for a new situation.

namespace sharkcheck {

/// A cover is a few dozen boards that together meet every situation.
using Cover = std::vector<Board>;

const std::vector<Cover>& bank();

/// Any board of the bank, in one of its equivalent forms.
Board draw_from_bank(Random& random);

/// A board of the bank that meets the situation, or nothing if the cover that it draws has none.
std::optional<Board> find_in_bank(int situation, Random& random);

SituationSet situations_met_by(const Cover& cover);

/// The form of bank.txt: a line for each cover, a word for each board, and for each cell the
/// fish's number less 1 in hexadecimal and then its direction.
std::string bank_text(std::span<const Cover> covers);

/// Adds to each cover a board for each situation that it lacks, if one is among the first
/// `most_boards` of the `mixed` profile. Each cover gets another, as far as they go round.
std::vector<Cover> complete_covers(std::vector<Cover> covers, uint64_t most_boards);

}  // namespace sharkcheck
