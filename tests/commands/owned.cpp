// Versions of one user's solver, and that user's properties.

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "../helpers/tampered.h"
#include "sharkcheck/game/text.h"
#include "sharkcheck/oracle/rules.h"
#include "sharkcheck/properties.h"

namespace sharkcheck {
namespace {

SolverInfo version(const std::string& name, const Tamper& tamper) {
  SolverInfo info = tampered(tamper);
  info.name = name;
  return info;
}

/// On one case in eight, and so on the very simplest too.
void common_bug(const Case& start, Solution& solution) {
  if (grid_of(start)[Cell::at(3, 3)].direction == Direction::kUp) solution = {solution.score + 1};
}

void rare_bug(const Case& /*start*/, Solution& solution) {
  if (solution.score == kFullScore) solution = {kFullScore - 2};
}

/// True of one board in `period`, whatever its game is like.
bool is_one_in(uint64_t period, const Case& start) {
  uint64_t hash = 0;
  for (const char letter : to_text(start)) hash = hash * 31 + letter;
  return is_board(start) && hash % period == 0;
}

/// On half of all cases.
void even_bug(const Case& start, Solution& solution) {
  if (solution.score > 0 && answer(start) % 2 == 0) solution = {solution.score + 1};
}

/// On no stored case, and only where even_bug() is wrong too.
void scarce_bug(const Case& start, Solution& solution) {
  if (answer(start) % 2 == 0 && is_one_in(499, start)) solution = {solution.score + 2};
}

/// On every sixtieth call of a process.
void stateful_bug(const Case& /*start*/, Solution& solution) {
  static int calls = 0;
  if (++calls % 60 == 0) solution = {solution.score + 3};
}

void dies_often(const Case& start, Solution& /*solution*/) {
  if (is_one_in(2, start)) std::abort();
}

/// Its bugs are those that the name of the executable lists, so that a copy is another build.
void as_built(const Case& start, Solution& solution) {
  const std::string_view build = program_invocation_short_name;
  if (build.find("rare") != build.npos) rare_bug(start, solution);
  if (build.find("common") != build.npos) common_bug(start, solution);
  if (build.find("even") != build.npos) even_bug(start, solution);
  if (build.find("scarce") != build.npos) scarce_bug(start, solution);
  if (build.find("aborts") != build.npos && is_one_in(101, start)) std::abort();
  if (build.find("faults") != build.npos && is_one_in(101, start)) std::raise(SIGSEGV);
}

void claims_no_hits(Solver& solver, const Board& board) {
  const int limit = *rc::gen::inRange(0, 1000);
  RC_CLASSIFY(limit > 100, "a high limit");
  RC_ASSERT(solver.solve(board).memo_hits <= limit);
}

void never_applies(Solver& /*solver*/, const Position& position) {
  RC_PRE(position.grid.fish_count() == kFishCount);
}

/// Has the common bug, and is wrong late in a batch too.
class LongBatches : public Solver {
 public:
  Solution solve(const Case& start) override { return inner_->solve(start); }
  void solve_batch(std::span<const Case> starts, std::span<Solution> solutions) override {
    Solver::solve_batch(starts, solutions);
    for (size_t at = 32; at < starts.size(); ++at) --solutions[at].score;
  }

 private:
  std::unique_ptr<Solver> inner_ = tampered(common_bug).make();
};

/// Wrong on every position, unless it is told to take none.
class WrongMidGame : public Solver {
 public:
  Solution solve(const Case& start) override { return {answer(start) + (is_board(start) ? 0 : 1)}; }
  bool takes_positions() const override { return std::getenv("BOARDS_ONLY") == nullptr; }
};

void claims_few_hits(Solver& solver, const Board& board) {
  RC_ASSERT(solver.solve(board).memo_hits < 100);
}

}  // namespace

std::vector<SolverInfo> own_solvers() {
  return {version("as-built", as_built),
          version("one-bug", common_bug),
          version("one-bug-still", common_bug),
          version("stateful", stateful_bug),
          version("stateful-still", stateful_bug),
          version("dies-often", dies_often),
          version("dies-often-still", dies_often),
          version("one-bug-and-boasts",
                  [](const Case& start, Solution& solution) {
                    common_bug(start, solution);
                    solution.memo_hits = answer(start) > 100 ? 5 : 0;
                  }),
          {"one-bug-and-long-batches", "", [] { return std::make_unique<LongBatches>(); }},
          {"wrong-mid-game", "", [] { return std::make_unique<WrongMidGame>(); }},
          version("exits", [](const Case& /*start*/, Solution& /*solution*/) { std::exit(0); }),
          version("two-bugs",
                  [](const Case& start, Solution& solution) {
                    rare_bug(start, solution);
                    common_bug(start, solution);
                  }),
          version("one-bug-and-miscounts",
                  [](const Case& start, Solution& solution) {
                    if (solution.tree_size > 100) ++*solution.tree_size;
                    common_bug(start, solution);
                  }),
          version("boasts",
                  [](const Case& start, Solution& solution) {
                    solution.memo_hits = answer(start) > 100 ? 5 : 0;
                  }),
          version("boasts-more",
                  [](const Case& /*start*/, Solution& solution) { solution.memo_hits = 500; }),
          version("tells-its-process", [](const Case& /*start*/, Solution& /*solution*/) {
            std::fprintf(stderr, "in process %d\n", getpid());
          })};
}

std::vector<Property> own_properties() {
  if (std::getenv("WITHOUT_PROPERTIES") != nullptr) return {};
  return {{"claims-no-hits", "a solver with no memo claims no hit", claims_no_hits},
          {"claims-few-hits", "a solver with no memo claims few hits", claims_few_hits},
          {"never-applies", "no position has sixteen fish", never_applies}};
}

}  // namespace sharkcheck
