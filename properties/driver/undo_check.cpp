#include "properties/driver/undo_check.h"

#include <fmt/format.h>

#include "oracle/invariants.h"
#include "oracle/rules.h"

namespace sharkcheck {

Route UndoModel::choices() const {
  return must_swim() ? Route{} : rules::choices(history_.back().position);
}

bool UndoModel::step(uint8_t code, UndoMachine* machine) {
  const Route cells = choices();
  const bool at_end = !must_swim() && cells.empty();
  if (at_end || (code % 4 == kUndoStep && can_undo())) {
    history_.pop_back();
    if (machine != nullptr) machine->undo();
    return true;
  }
  const ScoredPosition last = history_.back();
  if (must_swim()) {
    history_.push_back({rules::swim(last.position), last.score});
    if (machine != nullptr) machine->swim();
  } else {
    const Cell cell = cells[code % 4 % cells.size()];
    const Grid& grid = last.position.grid;
    history_.push_back({rules::bite(grid, cell), last.score + grid[cell].fish});
    if (machine != nullptr) machine->bite(cell);
  }
  return false;
}

std::optional<Failure> check_step(uint8_t code, UndoModel& model, UndoMachine& machine) {
  const bool undid = model.step(code, &machine);
  const Snapshot expected = model.state();
  const Snapshot actual = machine.state();
  if (actual == expected) return std::nullopt;
  const char* action = undid ? "an undo" : model.must_swim() ? "a bite" : "a swim";
  return Failure{undid ? Kind::kUndo : Kind::kState, "",
                 fmt::format("In a do/undo sequence, after {}, {}.", action,
                             describe_difference(expected, actual))};
}

std::optional<Failure> check_script(UndoMachine& machine, const Case& start,
                                    std::span<const uint8_t> script) {
  UndoModel model(rules::opening(start));
  for (size_t done = 0; done < script.size() || model.can_undo(); ++done) {
    const uint8_t code = done < script.size() ? script[done] : kUndoStep;
    if (auto failure = check_step(code, model, machine)) return failure;
  }
  return std::nullopt;
}

}  // namespace sharkcheck
