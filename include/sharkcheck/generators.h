#pragma once

#include <rapidcheck.h>

#include <string>
#include <string_view>
#include <vector>

#include "sharkcheck/game/text.h"

// RapidCheck generators. Each value depends on RapidCheck's seed alone, and not on its size, so the
// first case is as hard as the last. Values shrink towards a smaller search tree, then a shorter
// route, then plainer numbers and directions, and they keep what the generator promised.

namespace sharkcheck {
namespace gen {

/// Boards of a profile, as `sharkcheck gen --help` lists them. Throws for an unknown name.
rc::Gen<Board> board(std::string_view profile = "mixed");

/// Boards on which a situation such as "best-transposition" occurs. Throws for an unknown name.
rc::Gen<Board> board_with(std::string_view situation);

/// Mid-game positions: half from the games of directed boards, half with any fish anywhere.
rc::Gen<Position> position();

/// Three boards to one position.
rc::Gen<Case> any_case();

}  // namespace gen

/// The names of the situations that occur in a case, for RC_CLASSIFY and RC_PRE.
std::vector<std::string> situations_of(const Case& start);

}  // namespace sharkcheck

template <>
struct rc::Arbitrary<sharkcheck::Board> {
  static Gen<sharkcheck::Board> arbitrary() { return sharkcheck::gen::board(); }
};

template <>
struct rc::Arbitrary<sharkcheck::Position> {
  static Gen<sharkcheck::Position> arbitrary() { return sharkcheck::gen::position(); }
};

template <>
struct rc::Arbitrary<sharkcheck::Case> {
  static Gen<sharkcheck::Case> arbitrary() { return sharkcheck::gen::any_case(); }
};
