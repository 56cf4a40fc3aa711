// A solver's observer as a source of observations.

#include <fmt/format.h>

#include "harness/core/explain/alignment.h"
#include "oracle/invariants.h"
#include "properties/driver/cross_check.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck::explain {
namespace {

struct StateCollector : Observer {
  bool wants_steps() const override { return true; }
  void see(const Event& event) override {
    const int fish = event.moment == Moment::kStepped ? event.fish : 0;
    states.push_back({event.moment, position_of(event.state), event.state.score, fish, 0, event});
  }

  std::vector<Observation> states;
};

/// Adds what a solver's snapshot tells beyond its grid.
void show_snapshot(DivergencePicture& divergence, const GameTree& tree, const Snapshot& expected,
                   const Snapshot& actual) {
  Marks marks = differing_cells(position_of(expected), position_of(actual));
  for (int fish = 1; fish <= kFishCount; ++fish) {
    const Route cells = {expected.fish[fish].cell, actual.fish[fish].cell};
    if (cells[0] != cells[1]) marks |= marks_of(cells);
  }
  for (Scene& scene : divergence.scenes) {
    scene.marks = marks.any() ? marks : marks_of({expected.shark});
  }
  if (actual.score != expected.score) {
    divergence.notes.push_back(say("Its score is {score} and should be {right}.",
                                   {{"score", actual.score}, {"right", expected.score}}));
  } else if (const auto breach = check_state(actual, grid_of(tree.start()).fish_total())) {
    divergence.notes.push_back(say("Its state is broken: {how}.", {{"how", breach->text}}));
  }
  if (expected.occupant == actual.occupant &&
      !std::ranges::equal(expected.fish, actual.fish, {}, &FishRecord::cell, &FishRecord::cell)) {
    divergence.notes.push_back(say("In its list of fish, {difference}.",
                                   {{"difference", describe_difference(expected, actual)}}));
  }
}

DivergencePicture follow_solver(const GameTree& tree, Solver& solver, const std::string& name) {
  if (!is_board(tree.start()) && !solver.takes_positions()) {
    throw InputError(say("{name} takes only whole boards, and this case is a mid-game position",
                         {{"name", name}}));
  }
  const Solution plain = solver.solve(tree.start());
  StateCollector collector;
  const Solution watched = solver.observe(tree.start(), collector);
  const Solution& solution = check_solution(plain, tree) ? plain : watched;
  const Observed observed{name, std::move(collector.states), solution};
  const Alignment alignment = align(tree, observed);

  DivergencePicture divergence = describe(tree, observed, alignment);
  if (const auto& wrong = alignment.mismatch; wrong && tree.find(wrong->seen.event->route)) {
    show_snapshot(divergence, tree, Snapshot::of(wrong->expected, tree[wrong->node].score),
                  wrong->seen.event->state);
  } else if (divergence.kind == DivergencePicture::Kind::kNone) {
    divergence.headline = observed.states.empty()
                              ? say("It does not show its states.")
                              : say("Every state that it shows follows the rules.");
    if (const std::optional<Failure> failure = check_solution(solution, tree))
      divergence = {DivergencePicture::Kind::kClaim, tree.best_leaf(), failure->detail};
  }
  const char* verdict = solution.score == tree.answer()
                            ? marked("{name} answers {score}, which is right for this case.")
                            : marked("{name} answers {score} and should answer {answer}.");
  divergence.headline =
      say(verdict, {{"name", name}, {"score", solution.score}, {"answer", tree.answer()}}) + "\n" +
      divergence.headline;
  return divergence;
}

}  // namespace

DivergencePicture find_divergence(const GameTree& tree, const SolverInfo& solver) {
  const std::string name = printable_line(tail(solver.name, 60));
  DivergencePicture plain = follow_solver(tree, *solver.make(), name);
  if (plain.kind != DivergencePicture::Kind::kNone) return plain;
  for (const SolverVariant& variant : solver.variants) {
    const std::string both = fmt::format("{} ({})", name, printable_line(variant.name));
    DivergencePicture varied = follow_solver(tree, *variant.make(), both);
    if (varied.kind != DivergencePicture::Kind::kNone) return varied;
  }
  return plain;
}

}  // namespace sharkcheck::explain
