// A small change to a board changes the whole game, so dropping and lowering things alone gets
// stuck at once. The shrinker searches instead: it weighs thousands of candidates with the vector
// solver and gives the subject only those that would be a gain, simplest first.

#include "harness/triage/shrink.h"

#include <algorithm>

#include "harness/store/corpus.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/simplicity.h"

namespace sharkcheck {
namespace {

constexpr size_t kWeighed = 2048;
constexpr size_t kOffered = 160;
/// Rounds without a smaller tree or shorter route after which the search gives up.
constexpr int kPatience = 90;
constexpr int kConfirmations = 4;

struct Candidate {
  Case start;
  Complexity complexity;
};

class Shrinker {
 public:
  Shrinker(Subject& subject, const FailingCase& first, uint64_t seed)
      : subject_(subject),
        kind_(first.failure.kind),
        random_(seed),
        walker_{first.start, complexity_of(first.start)},
        history_{walker_} {}

  const Candidate& best() const { return history_.back(); }

  void run(Deadline deadline) {
    const Deadline searching = deadline.at_most(0.7 * deadline.seconds_left());
    for (int round = 0, idle = 0; idle < kPatience && !searching.passed(); ++round) {
      const Complexity before = best().complexity;
      if (before.tree_size == 1) break;
      if (round % 3 == 0) try_strangers(searching);
      if (round % 3 != 0) try_neighbours(round % 3 == 2, searching);
      idle = is_smaller(best().complexity, before) ? 0 : idle + 1;
    }
    while (offer(weigh(plainer_cases(best().start),
                       [&](const Complexity& c) { return c < best().complexity; }),
                 deadline)) {
    }
  }

  /// True if one of `candidates` fails.
  bool offer(const std::vector<Candidate>& candidates, Deadline deadline) {
    if (candidates.empty() || deadline.passed()) return false;
    std::vector<Case> cases;
    cases.reserve(candidates.size());
    for (const Candidate& candidate : candidates) cases.push_back(candidate.start);
    const Scan scan = subject_.hunt(cases, kind_, deadline);
    if (!scan.failure) return false;
    walker_ = candidates[scan.passed];
    if (walker_.complexity < best().complexity) history_.push_back(walker_);
    return true;
  }

  /// The cases that `keep` wants, simplest first.
  template <class Keep>
  static std::vector<Candidate> weigh(const std::vector<Case>& cases, Keep keep) {
    std::vector<Summary> summaries(cases.size());
    summarize(cases, summaries);
    std::vector<Candidate> kept;
    for (size_t at = 0; at < cases.size(); ++at) {
      const Complexity complexity = complexity_of(cases[at], summaries[at]);
      if (keep(complexity)) kept.push_back({cases[at], complexity});
    }
    std::sort(kept.begin(), kept.end(), [](const Candidate& first, const Candidate& second) {
      return first.complexity < second.complexity;
    });
    return kept;
  }

  /// The simplest gain that the judge agrees with, going back in ever larger steps.
  std::optional<FailingCase> confirmed_gain(Deadline deadline) {
    size_t at = history_.size() - 1;
    for (int tries = 0; at > 0 && tries < kConfirmations; ++tries, at /= 2) {
      const auto failure = subject_.judge_one(history_[at].start, deadline).failure;
      if (failure && failure->kind == kind_) return FailingCase{history_[at].start, *failure};
    }
    return std::nullopt;
  }

 private:
  static bool is_smaller(const Complexity& first, const Complexity& second) {
    return std::pair(first.tree_size, first.longest_route) <
           std::pair(second.tree_size, second.longest_route);
  }

  /// Keeps an even spread of tree sizes: otherwise the many tiny trees, which seldom fail, would
  /// take every place.
  std::vector<Candidate> spread(std::vector<Candidate> sorted) {
    if (sorted.empty()) return sorted;
    random_.shuffle(sorted);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const Candidate& first, const Candidate& second) {
                       return first.complexity.tree_size < second.complexity.tree_size;
                     });
    const auto differ = [&](size_t at) {
      return at == 0 || sorted[at].complexity.tree_size != sorted[at - 1].complexity.tree_size;
    };
    size_t sizes = 0;
    for (size_t at = 0; at < sorted.size(); ++at) sizes += differ(at) ? 1 : 0;
    std::vector<Candidate> kept;
    for (size_t at = 0, taken = 0; at < sorted.size(); ++at) {
      if (differ(at)) taken = 0;
      if (taken++ <= kOffered / sizes) kept.push_back(sorted[at]);
    }
    return kept;
  }

  /// A common fault shows on some tiny board that is nothing like the one at hand.
  void try_strangers(Deadline deadline) {
    std::vector<Case> cases;
    const int fish = grid_of(best().start).fish_count();
    while (cases.size() < kWeighed) {
      if (!is_board(best().start)) {
        cases.emplace_back(random_position(random_, random_.below(fish + 1)));
      } else {
        cases.emplace_back(random_.one_in(16) ? random_board(random_) : random_live_board(random_));
      }
    }
    offer(
        spread(weigh(cases, [&](const Complexity& c) { return is_smaller(c, best().complexity); })),
        deadline);
  }

  /// A rare fault shows only nearby. `wander` also lets the tree stay as large or grow a little,
  /// with the route as long, so as to cross plateaus.
  void try_neighbours(bool wander, Deadline deadline) {
    std::vector<Case> cases(kWeighed, walker_.start);
    for (Case& neighbour : cases) {
      do {
        mutate(neighbour, random_);
      } while (neighbour == walker_.start || random_.one_in(3));
    }
    const int largest = best().complexity.tree_size * 5 / 4 + 1;
    auto candidates = weigh(cases, [&](const Complexity& c) {
      return wander ? c.tree_size <= largest && c.longest_route >= walker_.complexity.longest_route
                    : is_smaller(c, best().complexity);
    });
    offer(spread(std::move(candidates)), deadline);
  }

  Subject& subject_;
  std::string kind_;
  Random random_;
  Candidate walker_;                ///< The latest failing case.
  std::vector<Candidate> history_;  ///< Each simpler than the last.
};

/// For a failure that was first seen mid-game.
std::optional<FailingCase> find_board(Subject& subject, const std::string& kind, uint64_t seed,
                                      Deadline deadline) {
  const auto generator = find_profile("mixed").make(seed);
  std::vector<Board> boards = built_in_boards();
  while (!deadline.passed()) {
    const std::vector<Case> cases(boards.begin(), boards.end());
    const Scan scan = subject.hunt(cases, kind, deadline);
    if (scan.failure) return FailingCase{cases[scan.passed], *scan.failure};
    boards.resize(kOffered);
    boards.resize(generator->fill(boards, deadline));
  }
  return std::nullopt;
}

std::vector<Case> positions_in(const Case& start) {
  const GameTree tree(start);
  std::vector<Case> positions;
  for (const GameTree::Node& node : tree.nodes()) positions.emplace_back(node.position);
  return positions;
}

}  // namespace

Shrunk shrink(Subject& subject, const FailingCase& original, uint64_t seed, Deadline deadline,
              Deadline last_moment) {
  const auto share = [&](double part) { return deadline.at_most(part * deadline.seconds_left()); };
  const bool mid_game = subject.takes_positions();
  Shrunk shrunk;
  shrunk.board = is_board(original.start)
                     ? original
                     : find_board(subject, original.failure.kind, seed, share(0.3));
  if (shrunk.board) {
    Shrinker boards(subject, *shrunk.board, seed);
    boards.run(share(mid_game ? 0.7 : 1));
    if (auto gain = boards.confirmed_gain(last_moment)) shrunk.board = std::move(gain);
  }
  if (!mid_game) return shrunk;

  if (!is_board(original.start)) shrunk.position = original;
  Shrinker positions(subject, shrunk.position ? original : *shrunk.board, seed);
  const auto any = [](const Complexity& /*complexity*/) { return true; };
  positions.offer(Shrinker::weigh(positions_in(positions.best().start), any), deadline);
  if (!is_board(positions.best().start)) {
    positions.run(deadline);
    if (auto gain = positions.confirmed_gain(last_moment)) shrunk.position = std::move(gain);
  }
  if (shrunk.board && shrunk.position &&
      complexity_of(shrunk.position->start) >= complexity_of(shrunk.board->start)) {
    shrunk.position.reset();
  }
  return shrunk;
}

}  // namespace sharkcheck
