// Edits for a search that changes its state in place, and must put it back after each choice.

#include "harness/programs/repair/edits/operators.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// The splices that make `statement` copy in the other direction.
std::vector<Splice> reversal_of(const Proposals& out, const Node& statement) {
  std::vector<Splice> splices;
  const auto swap = [&](const Node& first, const Node& second) {
    if (!out.names.is_place(first) || !out.names.is_place(second) || first.type != second.type ||
        out.names.is_constant(second))
      return;
    splices.push_back(out.replacement(first.text, second.text));
    splices.push_back(out.replacement(second.text, first.text));
  };
  for (const Node* inner : statement.all(Kind::kStatement)) {
    if (const Node* assignment = action_of(*inner, Kind::kAssign)) {
      if (operator_of(*assignment) == "=")
        swap(*assignment->children[0], original_of(out, *assignment->children[1]));
    } else if (const Node* call = action_of(*inner, Kind::kCall)) {
      Nodes states = arguments_of(*call);
      std::erase_if(states, [&](const Node* each) { return out.sorts.of(*each).is_scalar(); });
      const size_t half = states.size() / 2;
      // `copy(grid, fish, old_grid, old_fish)` or `copy(grid, old_grid, fish, old_fish)`.
      const bool is_by_halves =
          half > 0 && out.sorts.of(*states[0]).is_like(out.sorts.of(*states[half]));
      for (size_t at = 0; at < half; ++at)
        swap(*states[is_by_halves ? at : 2 * at], *states[is_by_halves ? at + half : 2 * at + 1]);
    }
  }
  return splices;
}

/// Statements that would put back what `statement` saves.
std::vector<std::string> restores_of(const Proposals& out, const Node& statement, const Gap& gap) {
  std::vector<std::string> restores;
  if (const std::vector<Splice> reversal = reversal_of(out, statement); !reversal.empty())
    restores.push_back(out.unindented(statement, reversal));
  for (const Node* saved : out.names.visible_at(gap)) {
    const Node* value = statement.contains(*saved) ? initializer_of(*saved) : nullptr;
    if (value == nullptr) continue;
    const Node& state = original_of(out, *value);
    if (!out.names.is_place(state) || out.names.is_constant(state) || state.type != saved->type)
      continue;
    const std::string copy =
        spliced(value->text, {out.replacement(state.text, saved->name)}, value->begin);
    for (const std::string& source : {saved->name, copy}) {
      restores.push_back(out.assignment(state.text, source));
      // A function that does not own the variable can still refill it.
      if (out.is(Dialect::kPython) && &state != value)
        restores.push_back(fmt::format("{}[:] = {}", state.text, source));
    }
  }
  return restores;
}

/// Takes back what `statement` writes, with a value that is at hand.
void unwrite(Proposals& out, const Gap& gap, const Node& statement) {
  if (action_of(statement, Kind::kUnary) != nullptr) {
    const bool adds = contains(statement.text, "++");
    out.insert(gap, replaced(statement.text, adds ? "++" : "--", adds ? "--" : "++"));
  }
  const Node* assignment = action_of(statement, Kind::kAssign);
  if (assignment == nullptr) return;
  const Node& target = *assignment->children[0];
  if (operator_of(*assignment) == "+=")
    return out.insert(gap, out.assignment(target.text, assignment->children[1]->text, "-="));
  const Node* variable = out.names.variable_of(target);
  if (!is_access(target) && (variable == nullptr || !out.names.is_global(*variable))) return;
  for (const std::string& sentinel : out.sentinels_of(out.sorts.of(target)))
    out.insert(gap, out.assignment(target.text, sentinel));
  for (const Lvalue& value : out.places_at(gap)) {
    if (value.is_variable && value.sort == &out.sorts.of(target) && value.text != target.text)
      out.insert(gap, out.assignment(target.text, value.text));
  }
}

/// The code that saves `state` in a new variable, and the code that puts it back. Empty if there is
/// no way to.
std::pair<std::string, std::string> backup_of(const Proposals& out, const Node& state) {
  const std::string& name = state.name;
  const std::string saved = name + "_before";
  if (is_native(out.tree.dialect())) {
    const std::string declared =
        fmt::format("{}({}) {}", out.is(Dialect::kC) ? "__typeof__" : "decltype", name, saved);
    if (!contains(state.type, '[')) {
      return {out.assignment(out.is(Dialect::kC) ? declared : "auto " + saved, name),
              out.assignment(name, saved)};
    }
    // A pointer or a parameter does not know its size.
    if (state.part(Role::kSize) == nullptr || state.is_in(Kind::kFunction)) return {};
    return {fmt::format("{0};\n__builtin_memcpy({1}, {2}, sizeof {1});", declared, saved, name),
            fmt::format("__builtin_memcpy({1}, {0}, sizeof {0});", saved, name)};
  }
  const std::vector<std::string> copies = copies_of(out, state);
  if (copies.empty()) return {};
  if (out.is(Dialect::kPython)) return {out.assignment(saved, copies[0]), name + "[:] = " + saved};
  if (out.is(Dialect::kJavaScript)) {
    return {out.assignment("const " + saved, copies[0]),
            fmt::format("Object.assign({}, {});", name, saved)};
  }
  if (!state.type.ends_with("[]")) return {};
  const size_t package_end = state.type.starts_with("java.") ? 0 : state.type.rfind('.') + 1;
  return {out.assignment(state.type.substr(package_end) + " " + saved, copies.back()),
          fmt::format("System.arraycopy({0}, 0, {1}, 0, {1}.length);", saved, name)};
}

/// Saves `states` before the statement `first`, and puts them back after `last`.
void add_backup(Proposals& out, const Nodes& states, const Node& first, const Node& last) {
  std::vector<std::string> names, saves, restores;
  for (const Node* state : states) {
    const auto [save, restore] = backup_of(out, *state);
    if (save.empty()) continue;
    names.push_back(as_code(state->name));
    saves.push_back(save);
    restores.push_back(restore);
  }
  if (names.empty()) return;
  // One splice, so that the copy is in scope where it is put back, in a schema too.
  const std::string_view part = out.tree.between(first.begin, last.end);
  const std::string text = out.insertion({&first, false}, join(saves, "\n")).text +
                           std::string(part) +
                           out.insertion({&first, true}, join(restores, "\n")).text;
  add_copying(
      out,
      {.splices = {out.replacement(part, first.is_in(Kind::kBlock) ? text : "{ " + text + " }")},
       .what = say("save {names} here, and restore afterwards", {{"names", join(names, ", ")}}),
       .is_workaround = true});
}

/// The splices that give each call of `function` its own `variable`, if only that function uses it.
std::vector<Splice> localizing(const Proposals& out, const Node& function, const Node& variable) {
  const Nodes& uses = out.names.uses_of(variable);
  const Node* body =
      function.part(Role::kBody) ? function.part(Role::kBody) : function.children.back();
  if (uses.empty() || !function.contains(*uses[0]) || !function.contains(*uses.back()) ||
      out.names.is_constant(variable) || body->children.empty() ||
      variable.enclosing(Kind::kRecord) != function.enclosing(Kind::kRecord))
    return {};
  const Node& whole = statement_of(variable);
  std::string code = out.unindented(whole);
  for (const char* modifier : {"private ", "public ", "static "})
    code = replaced(code, modifier, "");
  if (function.contains(variable)) return {out.replacement(whole.text, code)};
  if (code.ends_with(';') || code.ends_with(',')) code.pop_back();
  std::vector<Splice> splices = {out.insertion({body->children[0]}, out.statement(code))};
  // A declaration of it alone moves. Any other stays, and is hidden.
  const bool is_ended = out.tree.text()[whole.end] == ';';
  if (!shares_type(whole) && whole.all(Kind::kVariable).size() <= 1)
    splices.insert(splices.begin(), {whole.begin, whole.end + (is_ended ? 1 : 0), ""});
  return splices;
}

}  // namespace

void reverse_copy(Proposals& out, const Node& node) {
  out.replace(node.text, spliced(node.text, reversal_of(out, node), node.begin));
}

void undo(Proposals& out, const Gap& gap) {
  const bool follows_call = gap.is_after && out.names.recurses(*gap.neighbour);
  if (!out.names.recurses(routine_of(*gap.neighbour)) || (!follows_call && !gap.ends_block()))
    return;
  std::string previous;
  // What the search does before it calls itself.
  for (const Node* earlier : out.nodes_near(*gap.neighbour)) {
    if (earlier->kind == Kind::kCall && out.names.recurses(*earlier)) return;
    if (!is_statement(*earlier) || earlier->end > gap.offset() || earlier->kind == Kind::kIf ||
        out.names.recurses(*earlier) || !out.names.can_move(*earlier, gap))
      continue;
    const std::vector<std::string> restores = restores_of(out, *earlier, gap);
    for (const std::string& restore : restores) out.insert(gap, restore);
    // State that is kept in two variables is saved by two statements in a row.
    if (!restores.empty() && !previous.empty() && follows_call)
      out.insert(gap, previous + "\n" + restores[0]);
    if (!restores.empty()) previous = restores[0];
    if (earlier->parent->contains(*gap.neighbour)) unwrite(out, gap, *earlier);
  }
}

void make_local(Proposals& out, const Node& node) {
  if (!out.names.recurses(node)) return;
  Edit all{.what = say("give each call its own saved state"), .needs_own_build = true};
  std::vector<Edit> each;
  for (const Node* variable : out.names.visible_at({&node})) {
    const bool is_static =
        !variable->is_in(Kind::kFunction) && statement_of(*variable).text.starts_with("static ");
    if (!out.names.is_global(*variable) && !is_static) continue;
    const std::vector<Splice> splices = localizing(out, routine_of(node), *variable);
    if (splices.empty() || std::ranges::count(all.splices, splices.back().text, &Splice::text) > 0)
      continue;
    each.push_back(
        {.splices = splices,
         .what = say("give each call its own {name}", {{"name", as_code(variable->name)}}),
         .needs_own_build = true});
    all.splices.insert(all.splices.end(), splices.begin(), splices.end());
  }
  if (each.size() > 1) out.add(std::move(all));
  for (Edit& edit : each) out.add(std::move(edit));
}

void save_and_restore(Proposals& out, const Node& node) {
  if ((node.kind != Kind::kStatement && !declares(node)) || !out.names.recurses(node)) return;
  constexpr size_t kMostStatements = 40;
  constexpr size_t kMostStates = 6;
  const auto add_backups = [&](const Node& first, const Node& last) {
    Nodes states = out.names.visible_at({&first});
    std::erase_if(states, [&](const Node* variable) {
      return (!out.names.is_global(*variable) && !variable->is_in(Kind::kFunction)) ||
             out.sorts.of(*variable).parts.empty() || out.names.is_constant(*variable);
    });
    states.resize(std::min(states.size(), kMostStates));
    for (const Node* state : states) add_backup(out, {state}, first, last);
    add_backup(out, states, first, last);
  };
  if (!declares(node)) add_backups(node, node);
  const Nodes& block = node.parent->children;
  if (!node.is_in(Kind::kBlock) || block.back()->is_jump() || block.size() > kMostStatements)
    return;
  // The bite before the call is taken back too. A test that skips the choice stays outside.
  const Node* first = &node;
  while (sibling(*first, -1) != nullptr && sibling(*first, -1)->kind != Kind::kIf)
    first = sibling(*first, -1);
  add_backups(*first, *block.back());
}

}  // namespace sharkcheck::repairing
