#include "properties/search/bank.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/search.h"
#include "properties/search/seen.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Boards that cost next to nothing.
template <Board (*draw)(Random&)>
class Drawn : public Generator {
 public:
  explicit Drawn(uint64_t seed) : random_(seed) {}

  size_t fill(std::span<Board> boards, Deadline deadline) override {
    constexpr size_t kBetweenLooks = 4096;
    for (size_t made = 0; made < boards.size(); ++made) {
      if (made % kBetweenLooks == kBetweenLooks - 1 && deadline.passed()) return made;
      boards[made] = draw(random_);
    }
    return boards.size();
  }

 private:
  Random random_;
};

/// Hands out what a search finds, however many boards each call asks for.
class Searched : public Generator {
 public:
  explicit Searched(std::unique_ptr<Search> search) : search_(std::move(search)) {}

  size_t fill(std::span<Board> boards, Deadline deadline) override {
    for (size_t made = 0; made < boards.size(); ++made) {
      while (next_ == found_.size()) {
        if (deadline.passed()) return made;
        found_.clear();
        next_ = 0;
        search_->advance(found_);
      }
      boards[made] = found_[next_++];
    }
    return boards.size();
  }

 private:
  std::unique_ptr<Search> search_;
  std::vector<Board> found_;
  size_t next_ = 0;
};

template <Board (*draw)(Random&)>
std::unique_ptr<Generator> drawn(uint64_t seed) {
  return std::make_unique<Drawn<draw>>(seed);
}

template <std::unique_ptr<Search> (*make)(uint64_t)>
std::unique_ptr<Generator> searched(uint64_t seed) {
  return std::make_unique<Searched>(make(seed));
}

std::unique_ptr<Search> search_deep(uint64_t seed) { return search_long_routes(seed, 13); }

/// Takes from several generators by turns.
class Mixed : public Generator {
 public:
  explicit Mixed(uint64_t seed) {
    Random random(seed);
    for (const auto make : kMakers) sources_.push_back(make(random.next()));
  }

  size_t fill(std::span<Board> boards, Deadline deadline) override {
    for (size_t made = 0; made < boards.size(); ++place_) {
      const std::string_view turns = place_ < kOpeningBoards ? kOpeningTurns : kLaterTurns;
      Generator& source = *sources_[kLetters.find(turns[place_ % turns.size()])];
      if (source.fill(boards.subspan(made, 1), deadline) == 0) return made;
      if (given_.add(hash_of(boards[made]))) ++made;
    }
    return boards.size();
  }

 private:
  static constexpr std::string_view kLetters = "BNDALU";
  static constexpr std::array kMakers = {
      searched<search_bank>,             // B: the bank
      searched<search_neighbours>,       // N: its neighbours
      searched<search_deep>,             // D: deep games, each of a new family
      searched<search_every_situation>,  // A: the archive's new boards for rare situations
      drawn<random_live_board>,          // L
      drawn<random_board>,               // U
  };
  /// A slow subject sees only the opening, so that is mostly the bank. Once the bank has been
  /// given, it has nothing new to show.
  static constexpr std::string_view kOpeningTurns = "BBBLBBDBBNBUBBNB";
  static constexpr std::string_view kLaterTurns = "NDNLNANDNNNUNANBNDNLNANDNNNUNANN";
  static constexpr uint64_t kOpeningBoards = 4096;

  std::vector<std::unique_ptr<Generator>> sources_;
  Seen given_{size_t{1} << 18};
  uint64_t place_ = 0;
};

}  // namespace

Board directed_board(uint64_t seed) {
  Random random(seed);
  if (random.one_in(8)) return random.one_in(2) ? random_board(random) : random_live_board(random);
  Board board = draw_from_bank(random);
  if (random.one_in(4)) nudge(board, random);
  return board;
}

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"mixed", "every situation, with the rare ones made common",
       [](uint64_t seed) { return std::make_unique<Mixed>(seed); }, size_t{1} << 17},
      {"uniform", "every board is equally likely", drawn<random_board>},
      {"live", "uniform among the boards that get past the first bite", drawn<random_live_board>},
      {"deep", "a route of 13 fish or more", searched<search_deep>},
      {"wide", "search trees of 150 to over 300 bites", searched<search_wide>},
      {"fragile", "large trees whose one best route is found late", searched<search_fragile>},
      {"full-clear", "all 16 fish can be eaten, each time by another route",
       searched<search_full_clears>, kFullClearWindow},
      {"transposition", "two routes reach the same position", searched<search_transpositions>,
       2048},
      {"near-transposition", "two positions look alike but differ in worth",
       searched<search_near_transpositions>, 4096},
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
