// A small change to a board changes the whole game, so dropping and lowering things alone gets
// stuck at once. The shrinker searches instead: it weighs thousands of candidates with the vector
// solver and gives the subject only those that would be a gain, simplest first.

#include "harness/core/triage/shrink.h"

#include <algorithm>

#include "harness/core/store/corpus.h"
#include "harness/core/triage/reduce.h"
#include "oracle/game_tree.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/simplicity.h"

namespace sharkcheck {
namespace {

constexpr size_t kWeighed = 2048;
constexpr size_t kOffered = 160;
/// Rounds without a smaller tree or shorter route after which the search gives up.
constexpr int kMostIdleRounds = 90;
constexpr int kConfirmations = 4;
constexpr double kLongestReduction = 10;

struct WeighedCase {
  Case start;
  Complexity complexity;
};

/// The one call of `finding`, on each of `cases` in turn.
template <class Cases>
Experiment same_call_on(const Finding& finding, const Cases& cases) {
  Experiment experiment{{}, finding.experiment.sanitized};
  for (const auto& start : cases)
    experiment.calls.emplace_back(finding.experiment.calls[0]).cases = {start};
  return experiment;
}

/// `finding`, moved to `start` if the subject fails there in the same way.
std::optional<Finding> moved_to(const Case& start, Subject& subject, Finding finding,
                                Deadline deadline) {
  finding.experiment = same_call_on(finding, std::array{start});
  const std::optional<Failure> failure = subject.run(finding.experiment, deadline).failure;
  if (!failure || !failure->fails_like(finding.failure)) return std::nullopt;
  finding.failure = *failure;
  return finding;
}

class Shrinker {
 public:
  Shrinker(Subject& subject, const Finding& first, uint64_t seed)
      : subject_(subject),
        first_(first),
        random_(seed),
        walker_{first.experiment.calls[0].cases[0],
                complexity_of(first.experiment.calls[0].cases[0])},
        history_{walker_} {}

  const WeighedCase& best() const { return history_.back(); }

  void run(Deadline deadline) {
    const Deadline searching = deadline.at_most(0.7 * deadline.seconds_left());
    for (int round = 0, idle = 0; idle < kMostIdleRounds && !searching.passed(); ++round) {
      const Complexity before = best().complexity;
      if (before.tree_size == 1) break;
      if (round % 3 == 0) try_random_cases(searching);
      if (round % 3 != 0) try_neighbours(round % 3 == 2, searching);
      idle = is_smaller(best().complexity, before) ? 0 : idle + 1;
    }
    while (offer(weigh(plainer_cases(best().start),
                       [&](const Complexity& c) { return c < best().complexity; }),
                 deadline)) {
    }
  }

  /// True if one of `candidates` fails.
  bool offer(const std::vector<WeighedCase>& candidates, Deadline deadline) {
    if (candidates.empty() || deadline.passed()) return false;
    std::vector<Case> cases;
    cases.reserve(candidates.size());
    for (const WeighedCase& candidate : candidates) cases.push_back(candidate.start);
    const Outcome outcome = subject_.screen(same_call_on(first_, cases), first_.failure, deadline);
    if (!outcome.failure) return false;
    walker_ = candidates[outcome.calls_passed];
    if (walker_.complexity < best().complexity) history_.push_back(walker_);
    return true;
  }

  /// The cases that `keep` wants, simplest first.
  template <class Keep>
  static std::vector<WeighedCase> weigh(const std::vector<Case>& cases, Keep keep) {
    std::vector<Summary> summaries(cases.size());
    summarize(cases, summaries);
    std::vector<WeighedCase> kept;
    for (size_t at = 0; at < cases.size(); ++at) {
      const Complexity complexity = complexity_of(cases[at], summaries[at]);
      if (keep(complexity)) kept.push_back({cases[at], complexity});
    }
    std::sort(kept.begin(), kept.end(), [](const WeighedCase& first, const WeighedCase& second) {
      return first.complexity < second.complexity;
    });
    return kept;
  }

  /// The simplest gain that the judge agrees with, going back in ever larger steps.
  std::optional<Finding> confirmed_gain(Deadline deadline) {
    size_t at = history_.size() - 1;
    for (int tries = 0; at > 0 && tries < kConfirmations; ++tries, at /= 2) {
      if (auto gain = moved_to(history_[at].start, subject_, first_, deadline)) return gain;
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
  std::vector<WeighedCase> spread(std::vector<WeighedCase> sorted) {
    if (sorted.empty()) return sorted;
    random_.shuffle(sorted);
    std::stable_sort(sorted.begin(), sorted.end(),
                     [](const WeighedCase& first, const WeighedCase& second) {
                       return first.complexity.tree_size < second.complexity.tree_size;
                     });
    const auto differ = [&](size_t at) {
      return at == 0 || sorted[at].complexity.tree_size != sorted[at - 1].complexity.tree_size;
    };
    size_t sizes = 0;
    for (size_t at = 0; at < sorted.size(); ++at) sizes += differ(at) ? 1 : 0;
    std::vector<WeighedCase> kept;
    for (size_t at = 0, taken = 0; at < sorted.size(); ++at) {
      if (differ(at)) taken = 0;
      if (taken++ <= kOffered / sizes) kept.push_back(sorted[at]);
    }
    return kept;
  }

  /// A common fault shows on some tiny board that is nothing like the one at hand.
  void try_random_cases(Deadline deadline) {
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
  Finding first_;
  Random random_;
  WeighedCase walker_;                ///< The latest failing case.
  std::vector<WeighedCase> history_;  ///< Each simpler than the last.
};

/// For a failure that was first seen mid-game.
std::optional<Finding> find_board(Subject& subject, const Finding& finding, uint64_t seed,
                                  Deadline deadline) {
  const auto generator = find_profile("mixed").make(seed);
  std::vector<Board> boards = built_in_boards();
  while (!deadline.passed()) {
    const Outcome outcome =
        subject.screen(same_call_on(finding, boards), finding.failure, deadline);
    if (outcome.failure) return moved_to(boards[outcome.calls_passed], subject, finding, deadline);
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

Finding shrink(Subject& subject, Finding finding, uint64_t seed, Deadline deadline,
               Deadline last_moment) {
  const double seconds = deadline.seconds_left();
  finding.mid_game.clear();
  reduce(subject, finding,
         last_moment.at_most(std::min(kLongestReduction, last_moment.seconds_left() / 2)));
  if (!finding.experiment.has_one_case()) return finding;
  deadline = last_moment.at_most(std::min(seconds, 0.8 * last_moment.seconds_left()));

  const auto share = [&](double part) { return deadline.at_most(part * deadline.seconds_left()); };
  const bool mid_game = subject.takes_positions();
  const bool from_board = is_board(finding.experiment.calls[0].cases[0]);
  std::optional<Finding> board =
      from_board ? finding : find_board(subject, finding, seed, share(0.3));
  if (board) {
    Shrinker boards(subject, *board, seed);
    boards.run(share(mid_game ? 0.7 : 1));
    if (auto gain = boards.confirmed_gain(last_moment)) board = std::move(gain);
  }
  if (!mid_game) return board.value_or(finding);

  std::optional<Finding> position = from_board ? std::nullopt : std::optional(finding);
  Shrinker positions(subject, position ? *position : *board, seed);
  const auto any = [](const Complexity& /*complexity*/) { return true; };
  positions.offer(Shrinker::weigh(positions_in(positions.best().start), any), deadline);
  if (!is_board(positions.best().start)) {
    positions.run(deadline);
    if (auto gain = positions.confirmed_gain(last_moment)) position = std::move(gain);
  }
  if (!board) return *position;
  if (position && complexity_of(*position->start()) < complexity_of(*board->start()))
    board->mid_game = {*position};
  return *board;
}

}  // namespace sharkcheck
