// The four laws are written just as a user's properties are: see sharkcheck/properties.h. The rest
// take a CrossCheck, which adds the solver's variants and the oracle's full judgement.

#include "properties/properties.h"

#include <rapidcheck/state.h>

#include <set>

#include "oracle/rules.h"
#include "sharkcheck/properties.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

Cell rotated(Cell cell) { return Cell::at(kSide - 1 - cell.column(), cell.row()); }
Direction rotated(Direction direction) { return rules::turned(rules::turned(direction)); }

/// Turned by 90 degrees counter-clockwise, cells and directions together.
Position rotated(const Position& position) {
  Position turned{{}, rotated(position.shark), rotated(position.shark_direction)};
  for (const Cell cell : kAllCells) {
    const Square square = position.grid[cell];
    if (square.has_fish()) turned.grid[rotated(cell)] = {square.fish, rotated(square.direction)};
  }
  return turned;
}

/// The living fish take `numbers`, one each, in their own order.
Position renumbered(const Position& position, const std::set<int>& numbers) {
  Position renamed = position;
  auto next = numbers.begin();
  for (int number = 1; number <= kFishCount; ++number) {
    if (const auto cell = rules::find_fish(position.grid, number))
      renamed.grid[*cell].fish = *next++;
  }
  return renamed;
}

/// Without the resize, RapidCheck would favour small values.
rc::Gen<int> evenly(int first, int last) {
  return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(first, last + 1));
}

// The laws use no expected answer, so they would also show a mistake that every solver shared
// with the oracle.

void best_of_bites(Solver& solver, const Position& position) {
  const Position swum = rules::swim(position);
  int best = 0;
  int tree_size = 1;
  for (const Cell cell : rules::choices(swum)) {
    const Solution rest = solver.solve(rules::bite(swum.grid, cell));
    best = std::max(best, swum.grid[cell].fish + rest.score);
    tree_size += rest.tree_size.value_or(0);
  }
  const Solution whole = solver.solve(position);
  RC_ASSERT(whole.score == best);
  RC_ASSERT(whole.tree_size.value_or(tree_size) == tree_size);
}

void bounds(Solver& solver, const Case& start) {
  const Solution solution = solver.solve(start);
  const Grid& grid = grid_of(start);
  const int first_fish = is_board(start) ? grid[rules::kFirstBite].fish : 0;
  RC_ASSERT(solution.score >= first_fish);
  RC_ASSERT(solution.score <= grid.fish_total());
  if (!solution.route) return;
  const int bites = solution.route->size();
  const int largest_fish_added_up = bites * (2 * kFishCount + 1 - bites) / 2;
  RC_ASSERT(bites <= grid.fish_count());
  RC_ASSERT(solution.score <= largest_fish_added_up);
  RC_ASSERT(solution.tree_size.value_or(bites) >= bites);
}

void rotation(Solver& solver, const Position& position) {
  const Solution upright = solver.solve(position);
  const Solution turned = solver.solve(rotated(position));
  RC_ASSERT(upright.score == turned.score);
  RC_ASSERT(upright.tree_size.value_or(0) == turned.tree_size.value_or(0));
}

void renumbering(Solver& solver, const Position& position) {
  const auto numbers =
      *rc::gen::container<std::set<int>>(position.grid.fish_count(), evenly(1, kFishCount));
  const Solution before = solver.solve(position);
  const Solution after = solver.solve(renumbered(position, numbers));
  RC_ASSERT(before.tree_size.value_or(0) == after.tree_size.value_or(0));
  RC_ASSERT((before.score == 0) == (after.score == 0));
}

/// Each solver gets the same cases in turn, so the trees are kept until other cases come.
std::span<const GameTree> trees_of(std::span<const Case> starts) {
  thread_local std::vector<GameTree> trees;
  for (size_t at = 0; at < starts.size(); ++at) {
    if (at == trees.size()) trees.emplace_back(starts[at]);
    if (trees[at].start() != starts[at]) trees[at].grow(starts[at]);
  }
  return std::span(trees).first(starts.size());
}

/// Likewise.
const Reference& reference_of(const Case& start) {
  thread_local Reference reference(start);
  if (reference.tree().start() != start) reference = Reference(start);
  return reference;
}

void agreement(CrossCheck& check, const Case& start) {
  RC_ASSERT(!check.answers(trees_of({&start, 1}).front()));
}

void sound_states(CrossCheck& check, const Case& start) {
  RC_ASSERT(!check.states(reference_of(start)));
}

void variants(CrossCheck& check, const Case& start) {
  if (check.setups() == 1) RC_DISCARD("it has no variants");
  RC_CLASSIFY(check.solver().solve(start).memo_hits > 0, "memo hits");
  const Reference& reference = reference_of(start);
  for (size_t setup = 1; setup < check.setups(); ++setup) {
    // The second call finds a warm table that holds this very case.
    RC_ASSERT(!check.states(reference, setup));
    RC_ASSERT(!check.answers(reference.tree(), setup));
  }
}

/// Mostly a few cases, and sometimes more than any vector has lanes; mixed sizes, or one tree many
/// times. RapidCheck shrinks the length as well as each case.
void batches(CrossCheck& check, const Case& first) {
  static const auto lengths = rc::gen::weightedElement<int>({{15, 4}, {1, 150}});
  static const auto mixed = rc::gen::weightedOneOf<Case>(
      {{4, rc::gen::cast<Case>(gen::board("live"))}, {1, gen::any_case()}});
  const int longest = *lengths;
  const bool repeats = *evenly(0, 7) == 7;
  const auto others = repeats ? rc::gen::just(first) : mixed;
  auto batch = *rc::gen::resize(longest, rc::gen::container<std::vector<Case>>(others));
  batch.insert(batch.begin(), first);
  RC_CLASSIFY(batch.size() > 64, "more than 64 at once");
  const int setup = *evenly(0, static_cast<int>(check.setups()) - 1);
  RC_ASSERT(!check.batch(trees_of(batch), setup));
}

/// Steps run into a script, and the script runs on the solver's machine beside the model. That way
/// RapidCheck keeps sequences legal while it shrinks, and a failure can be stored and replayed.
struct ScriptStep : rc::state::Command<UndoModel, Script> {
  explicit ScriptStep(uint8_t step_code) : code(step_code) {}

  void checkPreconditions(const UndoModel& model) const override {
    if (code == kUndoStep) {
      RC_PRE(model.can_undo());
    } else {
      RC_PRE(model.must_swim() || code < model.choices().size());
    }
  }
  void apply(UndoModel& model) const override { model.step(code, nullptr); }
  void run(const UndoModel& /*model*/, Script& script) const override { script.push_back(code); }
  void show(std::ostream& out) const override { out << static_cast<int>(code); }

  uint8_t code;
};

using StepPointer = std::shared_ptr<const rc::state::Command<UndoModel, Script>>;

rc::Gen<StepPointer> legal_step(const UndoModel& model) {
  Script codes;
  if (model.must_swim()) codes.assign(4, 0);
  for (int choice = 0; choice < model.choices().size(); ++choice) {
    codes.insert(codes.end(), 2, choice);
  }
  if (model.can_undo()) codes.push_back(kUndoStep);
  return rc::gen::map(rc::gen::elementOf(codes), [](uint8_t code) -> StepPointer {
    return std::make_shared<ScriptStep>(code);
  });
}

void undo(CrossCheck& check, const Case& start) {
  const Position opening = rules::opening(start);
  if (!check.solver().undo_machine(opening)) RC_DISCARD("it has no undo machine");
  Script script;
  rc::state::check(UndoModel(opening), script, legal_step);
  RC_ASSERT(!check.script(start, script));
}

PropertyCheck check_of(const Property& property, Kind kind) {
  const auto body = [body = property.body, kind](CrossCheck& check, const Case& start) {
    // A user's property is logged as one call, and not as those that it makes.
    body(kind == Kind::kProperty ? check.unlogged_solver() : check.solver(), start);
  };
  return {property.name, property.description,  kind,
          body,          property.takes_boards, property.takes_positions};
}

std::vector<PropertyCheck> built_in_properties() {
  return {
      {"agreement", "score, route and tree size are the oracle's", Kind::kScore, agreement},
      {"invariants", "each state is sound, and is the one that the rules give", Kind::kState,
       sound_states},
      check_of({"best-of-bites", "a position is worth the best of its bites", best_of_bites},
               Kind::kBestOfBites),
      check_of({"bounds", "score, route and tree size are within what a game allows", bounds},
               Kind::kBounds),
      check_of({"rotation", "turning a position by 90 degrees keeps its value", rotation},
               Kind::kRotation),
      check_of(
          {"renumbering", "renumbering the fish in the same order keeps the tree", renumbering},
          Kind::kRenumbering),
      {"variants",
       "a memo cold, warm, with one slot or a constant hash, and each instruction set, agree",
       Kind::kScore, variants},
      {"batches", "a batch of any length gives each case's own solution", Kind::kScore, batches},
      {"undo", "do/undo sequences match a copying model", Kind::kUndo, undo},
      {.name = "round-trip",
       .description = "a case that is written reads back the same",
       .kind = Kind::kRoundTrip,
       .write = [](const Case& start) { return to_text(start); }},
  };
}

}  // namespace

/// sharkcheck_add_harness() defines it for a harness that is given PROPERTIES.
extern "C" [[gnu::weak]] void sharkcheck_has_own_properties();

[[gnu::weak]] std::vector<Property> own_properties() {
  if (&sharkcheck_has_own_properties == nullptr) return {};
  throw InputError("none of this harness's PROPERTIES defines sharkcheck::own_properties()");
}

const std::vector<PropertyCheck>& properties() {
  static const std::vector<PropertyCheck> known = [] {
    std::vector<PropertyCheck> all = built_in_properties();
    for (const Property& own : own_properties()) {
      const auto same_name = [&](const PropertyCheck& other) { return other.name == own.name; };
      if (std::any_of(all.begin(), all.end(), same_name)) {
        throw InputError("two properties are named '" + printable_line(own.name) + "'");
      }
      all.push_back(check_of(own, Kind::kProperty));
    }
    if (all.size() > Tally::kMostProperties) {
      throw InputError("a harness has at most " + std::to_string(Tally::kMostProperties) +
                       " properties, the built-in ones included");
    }
    return all;
  }();
  return known;
}

}  // namespace sharkcheck
