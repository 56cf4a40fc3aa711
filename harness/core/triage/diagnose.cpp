#include "harness/core/triage/diagnose.h"

#include <algorithm>
#include <map>
#include <set>

#include "harness/core/store/corpus.h"
#include "properties/search/edits.h"
#include "properties/search/summary.h"
#include "solvers/mutants/catalogue.h"

namespace sharkcheck {
namespace {

using Origin = Evidence::Origin;

constexpr size_t kFewestBoards = 100;
constexpr size_t kFewestWrongAnswers = 12;
constexpr size_t kFewestFailedGames = 3;
/// Two mistakes can give the same answers, and then both are named.
constexpr size_t kMostNamed = 2;
constexpr size_t kRandomBoards = 100;
constexpr size_t kLookalikes = 12;
constexpr int kMostLookalikeTries = 4000;
constexpr int kMostRounds = 8;
/// The corpus has trees that take a Python program tens of milliseconds each.
constexpr double kSecondsForCorpus = 0.6;

/// A mutant whose answers have matched the subject's so far.
struct Match {
  const Mutant* mutant;
  std::unique_ptr<Solver> solver;

  int answer(const Board& board) const { return solver->solve(board).score; }
};

int tree_size(const Board& board) {
  Summary summary;
  summarize(std::span(&board, 1), std::span(&summary, 1));
  return summary.tree_size;
}

void drop_mismatches(std::vector<Match>& matches, const Evidence& evidence) {
  std::erase_if(matches, [&](const Match& match) {
    return std::any_of(
        evidence.items().begin(), evidence.items().end(),
        [&](const Evidence::Item& item) { return item.actual != match.answer(item.board); });
  });
}

/// Walks from the boards that the subject fails, staying on boards that are `telling`.
template <class Telling>
std::vector<Board> lookalikes(const Evidence& evidence, Random& random, Telling telling) {
  std::vector<Board> origins;
  for (const Evidence::Item& item : evidence.items()) {
    if (item.failed()) origins.push_back(item.board);
  }
  std::vector<Board> found;
  for (int tries = 0; !origins.empty() && tries < kMostLookalikeTries && found.size() < kLookalikes;
       ++tries) {
    Case changed = origins[random.below(origins.size())];
    do {
      mutate(changed, random);
    } while (random.one_in(2));
    const Board& board = std::get<Board>(changed);
    if (!telling(board)) continue;
    found.push_back(board);
    origins.push_back(board);
  }
  return found;
}

/// Small trees first, since they cost a slow subject least.
std::vector<Board> corpus_by_size() {
  std::multimap<int, Board> by_size;
  for (const Board& board : built_in_boards()) by_size.emplace(tree_size(board), board);
  std::vector<Board> boards;
  boards.reserve(by_size.size());
  for (const auto& entry : by_size) boards.push_back(entry.second);
  return boards;
}

/// A lookalike that plays out as its origin does is no new piece of evidence.
size_t failed_games(const Evidence& evidence) {
  std::set<uint64_t> shapes;
  size_t games = 0;
  for (const Evidence::Item& item : evidence.items()) {
    if (!item.failed()) continue;
    const bool is_new = shapes.insert(survey(item.board).shape).second;
    games += is_new || item.origin != Origin::kLookalike ? 1 : 0;
  }
  return games;
}

bool is_enough(const Evidence& evidence) {
  return evidence.failures() >= kFewestWrongAnswers && failed_games(evidence) >= kFewestFailedGames;
}

/// Asks about boards that set the matches apart, and then about boards that the last gets wrong.
void narrow_down(std::vector<Match>& matches, Evidence& evidence, const std::vector<Board>& corpus,
                 Random& random, Deadline deadline) {
  bool can_tell_apart = true;
  for (int round = 0; round < kMostRounds && !matches.empty(); ++round) {
    const bool telling_apart = matches.size() > 1 && can_tell_apart;
    if (!telling_apart && is_enough(evidence)) return;
    const size_t asked = evidence.items().size();
    const auto tells = [&](const Board& board) {
      const int other = telling_apart ? matches.back().answer(board) : GameTree(board).answer();
      return !evidence.has(board) && matches.front().answer(board) != other;
    };
    std::vector<Board> telling;
    std::copy_if(corpus.begin(), corpus.end(), std::back_inserter(telling), tells);
    telling.resize(std::min(telling.size(), kFewestWrongAnswers));
    if (telling.empty()) {
      evidence.gather(lookalikes(evidence, random, tells), Origin::kLookalike, deadline);
    } else {
      evidence.gather(telling, Origin::kDirected, deadline);
    }
    if (evidence.items().size() == asked && !std::exchange(can_tell_apart, false)) return;
    drop_mismatches(matches, evidence);
  }
}

}  // namespace

Diagnosis diagnose(Subject& subject, const std::vector<Board>& failing, uint64_t seed,
                   Deadline deadline) {
  Random random(seed);
  const auto draw = [&](Board (*make)(Random&)) {
    std::vector<Board> boards(kRandomBoards);
    for (Board& board : boards) board = make(random);
    return boards;
  };
  const auto share = [&](double part) { return deadline.at_most(part * deadline.seconds_left()); };
  Evidence evidence(subject);
  evidence.gather(failing, Origin::kLookalike, deadline);
  evidence.gather(draw(random_live_board), Origin::kDirected, share(0.3));
  evidence.gather(draw(random_board), Origin::kUniform, share(0.3));
  evidence.gather(corpus_by_size(), Origin::kDirected, share(0.5).at_most(kSecondsForCorpus));
  return diagnose_from(evidence, random, deadline);
}

Diagnosis diagnose_from(Evidence& evidence, Random& random, Deadline deadline) {
  std::vector<Match> matches;
  for (const Mutant& mutant : mutants()) matches.push_back({&mutant, mutant.solver.make()});
  const std::vector<Board> corpus = corpus_by_size();
  // Unfiltered, so that they can also show a failure that no match predicts.
  evidence.gather(lookalikes(evidence, random, [](const Board&) { return true; }),
                  Origin::kLookalike, deadline);
  drop_mismatches(matches, evidence);
  narrow_down(matches, evidence, corpus, random, deadline);

  if (matches.empty() || matches.size() > kMostNamed || evidence.items().size() < kFewestBoards ||
      !is_enough(evidence)) {
    // A rare failure can be described only from the corpus's rare boards.
    if (!is_enough(evidence))
      evidence.gather(corpus, Origin::kDirected, deadline.at_most(2 * kSecondsForCorpus));
    return {std::nullopt, describe_evidence(evidence)};
  }
  const Mutant& mutant = *matches.front().mutant;
  return {mutant.name,
          joined({say("On all {boards} boards of a separate test, {wrong} of them answered "
                      "wrongly, {subject} answers like {solver}.",
                      {{"boards", evidence.items().size()},
                       {"wrong", evidence.failures()},
                       {"subject", evidence.subject().noun()},
                       {"solver", mutant.mistake}}),
                  matches.size() > 1 ? say("It also answers like {solver}.",
                                           {{"solver", matches.back().mutant->mistake}})
                                     : "",
                  say("The rule is: {rule}.", {{"rule", mutant.rule}})})};
}

}  // namespace sharkcheck
