#include <rapidcheck/state.h>

#include "oracle/rules.h"
#include "properties/trial.h"

namespace sharkcheck {
namespace {

/// Steps run into a script, and the script runs on each solver's machine beside the model. That
/// way RapidCheck keeps sequences legal while it shrinks, and a failure can be stored and replayed.
struct Step : rc::state::Command<UndoModel, Script> {
  explicit Step(uint8_t step_code) : code(step_code) {}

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
  for (int choice = 0; choice < model.choices().size(); ++choice)
    codes.insert(codes.end(), 2, choice);
  if (model.can_undo()) codes.push_back(kUndoStep);
  return rc::gen::map(rc::gen::elementOf(codes),
                      [](uint8_t code) -> StepPointer { return std::make_shared<Step>(code); });
}

}  // namespace

void undo_property(Trial& trial) {
  const Case start = *trial.cases();
  const UndoModel model(rules::opening(start));
  Script script;
  rc::state::check(model, script, legal_step);
  trial.play(start);
  trial.require(start, [&](CrossCheck& check) { return check.script(start, script); });
}

}  // namespace sharkcheck
