#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/recent_hashes.h"
#include "properties/search/search.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Boards that cost next to nothing.
template <Board (*draw)(Random&)>
BoardSearch drawn(uint64_t seed) {
  return [random = Random(seed)](std::vector<Board>& found) mutable {
    constexpr int kBoardsInRound = 16;
    for (int made = 0; made < kBoardsInRound; ++made) found.push_back(draw(random));
  };
}

BoardSearch search_deep(uint64_t seed) { return search_long_routes(seed, 13); }

BoardSearch search_transpositions(uint64_t seed) {
  return search_situations(seed, situations_of_group("transpositions"));
}

BoardSearch search_near_transpositions(uint64_t seed) {
  return search_situations(seed, situations_of_group("near-transpositions"));
}

/// Takes a board from each of several generators by turns.
BoardSearch search_mixed(uint64_t seed) {
  static constexpr std::string_view kLetters = "BNDSLU";
  Random random(seed);
  std::array sources = {
      Generator(search_bank(random.next())),        // B: the bank
      Generator(search_neighbours(random.next())),  // N: its neighbours
      Generator(search_deep(random.next())),        // D: deep games, each of a new family
      Generator(search_situations(random.next(), every_situation())),  // S: each situation in turn
      Generator(drawn<random_live_board>(random.next())),              // L
      Generator(drawn<random_board>(random.next())),                   // U
  };
  // A slow subject sees only the opening, so that is mostly the bank. Once the bank has been given,
  // it has nothing new to show.
  static constexpr std::string_view kOpeningTurns = "BBBLBBDBBNBUBBNB";
  static constexpr std::string_view kLaterTurns = "NDNLNSNDNNNUNNNBNDNLNDNDNNNUNNNN";
  constexpr uint64_t kOpeningBoards = 4096;
  return [sources = std::move(sources), given = RecentHashes(size_t{1} << 18),
          turn = uint64_t{0}](std::vector<Board>& found) mutable {
    const std::string_view turns = turn < kOpeningBoards ? kOpeningTurns : kLaterTurns;
    Board board;
    if (sources[kLetters.find(turns[turn % turns.size()])].fill({&board, 1}, {}) == 0) return;
    ++turn;
    if (given.add(hash_of(board))) found.push_back(board);
  };
}

}  // namespace

size_t Generator::fill(std::span<Board> boards, Deadline deadline) {
  // The first round is free, so a caller that asks for one cheap board always gets it.
  bool searched = false;
  for (size_t made = 0; made < boards.size(); ++made) {
    while (next_ == found_.size()) {
      if (std::exchange(searched, true) && deadline.passed()) return made;
      found_.clear();
      next_ = 0;
      search_(found_);
    }
    boards[made] = found_[next_++];
  }
  return boards.size();
}

Board directed_board(uint64_t seed) {
  Random random(seed);
  if (random.one_in(8)) return random.one_in(2) ? random_board(random) : random_live_board(random);
  Board board = draw_from_bank(random);
  if (random.one_in(4)) nudge(board, random);
  return board;
}

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"mixed", "every situation, with the rare ones made common", search_mixed, size_t{1} << 17},
      {"uniform", "every board is equally likely", drawn<random_board>},
      {"live", "uniform among the boards that get past the first bite", drawn<random_live_board>},
      {"deep", "a route of 13 fish or more", search_deep},
      {"wide", "search trees of 150 to over 300 bites", search_wide},
      {"fragile", "large trees whose one best route is found late", search_fragile},
      {"full-clear", "all 16 fish can be eaten, each time by another route", search_full_clears,
       kFullClearWindow},
      {"transposition", "two routes reach the same position", search_transpositions, 2048},
      {"near-transposition", "two positions look alike but differ in worth",
       search_near_transpositions, 4096},
  };
  return all;
}

const Profile& find_profile(std::string_view name) {
  std::vector<std::string> names;
  for (const Profile& profile : profiles()) {
    if (profile.name == name) return profile;
    names.push_back(profile.name);
  }
  throw InputError(say("there is no profile '{name}'.", {{"name", printable_line(name)}}) +
                   suggestion(name, names) + " " +
                   say("The profiles are {names}.", {{"names", join(names, ", ")}}));
}

}  // namespace sharkcheck
