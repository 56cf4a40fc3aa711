#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/search.h"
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

template <std::unique_ptr<Search> (*start)(uint64_t)>
std::unique_ptr<Generator> searched(uint64_t seed) {
  return std::make_unique<Searched>(start(seed));
}

}  // namespace

const std::vector<Profile>& profiles() {
  static const std::vector<Profile> all = {
      {"mixed", "every situation, with the rare ones made common", searched<search_mixed>,
       size_t{1} << 17},
      {"uniform", "every board is equally likely", drawn<random_board>},
      {"live", "uniform among the boards that get past the first bite", drawn<random_live_board>},
      {"deep", "a route of 13 fish or more", searched<search_deep>},
      {"wide", "search trees of 150 to over 300 bites", searched<search_wide>},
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
  throw InputError("there is no profile '" + printable_line(name) + "'." + suggestion(name, names) +
                   " The profiles are " + join(names, ", ") + ".");
}

}  // namespace sharkcheck
