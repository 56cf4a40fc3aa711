#include "harness/explain/run.h"

#include <fmt/format.h>

#include "properties/driver/cross_check.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace explain {
namespace {

class Recorder : public Observer {
 public:
  Recorder(const Reference& reference, Run& run) : tree_(reference.tree()), run_(run) {
    watcher_.start(reference, true);
    run_.visits.assign(tree_.size(), Run::Visit::kNone);
  }

  bool wants_steps() const override { return true; }

  void see(const Event& event) override {
    watcher_.see(event);
    const std::optional<int> node = tree_.find(event.route);
    if (!node) return;
    run_.events.push_back(event);
    if (event.moment == Moment::kBitten) run_.visits[*node] = Run::Visit::kSearched;
    if (event.moment == Moment::kSkipped) run_.visits[*node] = Run::Visit::kSkipped;
  }

  std::optional<Departure> finish() { return watcher_.finish(); }

 private:
  const GameTree& tree_;
  Run& run_;
  Watcher watcher_;
};

Run record(const Reference& reference, Solver& solver, const std::string& name) {
  const GameTree& tree = reference.tree();
  if (!is_board(tree.start()) && !solver.takes_positions()) {
    throw InputError(name + " takes only whole boards, and this case is a mid-game position");
  }
  Run run{name, solver.solve(tree.start())};
  Recorder recorder(reference, run);
  const Solution observed = solver.observe(tree.start(), recorder);
  if (!check_solution(run.solution, tree)) run.solution = observed;
  run.departure = recorder.finish();
  return run;
}

Divergence judge(const GameTree& tree, const Run& run) {
  const bool right_score = run.solution.score == tree.answer();
  Divergence divergence;
  if (run.departure && run.departure->kind != Kind::kMissedBite) {
    divergence = wrong_step(tree, run);
  } else if (run.departure || !right_score) {
    divergence = wrong_search(tree, run);
  } else if (const std::optional<Failure> failure = check_solution(run.solution, tree)) {
    divergence = {Divergence::Kind::kClaim, tree.best_leaf(), failure->detail};
  } else {
    divergence.headline = run.events.empty() ? "It does not show its states."
                                             : "Every state that it shows follows the rules.";
  }
  const std::string verdict = right_score ? "which is right for this case"
                                          : fmt::format("and should answer {}", tree.answer());
  divergence.headline = fmt::format("{} answers {}{} {}.\n{}", run.name, run.solution.score,
                                    right_score ? "," : "", verdict, divergence.headline);
  return divergence;
}

}  // namespace

Divergence find_divergence(const GameTree& tree, const SolverInfo& solver) {
  const Reference reference(tree.start());
  const std::string name = printable_line(tail(solver.name, 60));
  Divergence plain = judge(tree, record(reference, *solver.make(), name));
  if (plain.kind != Divergence::Kind::kNone) return plain;
  for (const SolverVariant& variant : solver.variants) {
    const std::string both = fmt::format("{} ({})", name, printable_line(variant.name));
    Divergence varied = judge(tree, record(reference, *variant.make(), both));
    if (varied.kind != Divergence::Kind::kNone) return varied;
  }
  return plain;
}

}  // namespace explain

Explanation explain_divergence(const Case& start, const SolverInfo& solver, Style style) {
  return explain::draw(explain::find_divergence(GameTree(start), solver), style);
}

}  // namespace sharkcheck
