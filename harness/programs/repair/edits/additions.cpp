// Edits that add a statement that was left out.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// Of one statement, with different variables.
constexpr size_t kMostVersions = 4;

/// Null at the end of a block.
const Node* statement_after(const Gap& gap) {
  return gap.is_after ? sibling(*gap.neighbour, 1) : gap.neighbour;
}

bool ends_block(const Gap& gap) {
  return statement_after(gap) == nullptr || statement_after(gap)->is_jump();
}

/// Whether `gap` is where one step of the work ends and the next begins. Elsewhere, a new statement
/// would most likely do the same as it does there.
bool is_seam(const Gap& gap) {
  const auto is_step = [](const Node* statement) {
    return statement->kind == Kind::kLoop || action_of(*statement, Kind::kCall) != nullptr ||
           (statement->kind != Kind::kIf && !statement->all(Kind::kCall).empty());
  };
  const Node& block = *gap.neighbour->parent;
  if (block.children.size() == 1 &&
      (gap.neighbour->is_jump() || gap.neighbour->kind == Kind::kLoop))
    return false;
  const bool follows_test = gap.neighbour->kind == Kind::kIf && !ends_block(gap) &&
                            statement_after(gap)->kind != Kind::kIf;
  return !gap.is_after || ends_block(gap) || follows_test || is_step(gap.neighbour) ||
         is_step(statement_after(gap));
}

void assign(Proposals& out, const Gap& gap, std::string_view target, std::string_view value,
            std::string_view sign = "=") {
  if (target != value) out.insert(gap, out.statement(fmt::format("{} {} {}", target, sign, value)));
}

/// Stores each of the places that `is_wanted` in `target`, if it has its sort.
template <class Predicate>
void assign_each(Proposals& out, const Gap& gap, const Lvalue& target, Predicate is_wanted) {
  for (const Lvalue& value : out.places_at(gap)) {
    if (value.sort == target.sort && is_wanted(value)) assign(out, gap, target.text, value.text);
  }
}

/// C cannot assign an array, and nobody means to assign a whole table.
bool is_assignable(const Lvalue& place) { return place.sort->part(Sort::kEntry) == nullptr; }

std::vector<Splice> renaming(const Proposals& out, const Node& code, const Node& from,
                             std::string_view to) {
  std::vector<Splice> splices;
  for (const Node* node : code.all(from.kind)) {
    if (node->name == from.name && out.names.is_place(*node) && !last_name(*node).empty())
      splices.push_back(out.replacement(last_name(*node), to));
  }
  return splices;
}

/// Adds the splices that make `node` copy in the other direction.
void add_reversal(const Proposals& out, const Node& node, std::vector<Splice>& splices) {
  const auto swap = [&](const Node& first, const Node& second) {
    if (!out.names.is_place(first) || !out.names.is_place(second) || first.type != second.type ||
        out.names.is_constant(second))
      return;
    splices.push_back(out.replacement(first.text, second.text));
    splices.push_back(out.replacement(second.text, first.text));
  };
  if (const Node* assignment = action_of(node, Kind::kAssign)) {
    if (operator_of(*assignment) == "=")
      swap(*assignment->children[0], original_of(out, *assignment->children[1]));
  } else if (const Node* call = action_of(node, Kind::kCall)) {
    Nodes states = arguments_of(*call);
    std::erase_if(states, [&](const Node* each) { return out.sorts.of(*each).is_scalar(); });
    const size_t half = states.size() / 2;
    // `copy(grid, fish, old_grid, old_fish)` or `copy(grid, old_grid, fish, old_fish)`.
    const bool is_by_halves =
        half > 0 && are_kin(out.sorts.of(*states[0]), out.sorts.of(*states[half]));
    for (size_t at = 0; at < half; ++at)
      swap(*states[is_by_halves ? at : 2 * at], *states[is_by_halves ? at + half : 2 * at + 1]);
  } else if (node.kind == Kind::kLoop || node.kind == Kind::kBlock) {
    for (const Node* child : node.children) {
      if (child->role == Role::kBody || node.kind == Kind::kBlock)
        add_reversal(out, *child, splices);
    }
  }
}

/// Statements that would put back what `statement` saves.
std::vector<std::string> restores_of(const Proposals& out, const Node& statement, const Gap& gap) {
  std::vector<std::string> restores;
  std::vector<Splice> reversal;
  add_reversal(out, statement, reversal);
  if (!reversal.empty()) restores.push_back(out.unindented(statement, reversal));
  for (const Node* saved : statement.kind == Kind::kLoop ? Nodes() : statement.all()) {
    const Node* value = out.names.variable_of(*saved) == saved ? initializer_of(*saved) : nullptr;
    if (value == nullptr) continue;
    const Node& state = original_of(out, *value);
    if (!out.names.is_place(state) || out.names.is_constant(state) || state.type != saved->type ||
        std::ranges::count(out.names.visible_at(gap), saved) == 0)
      continue;
    const std::string copy =
        spliced(value->text, {out.replacement(state.text, saved->name)}, value->begin);
    for (const std::string& source : {saved->name, copy}) {
      restores.push_back(out.statement(fmt::format("{} = {}", state.text, source)));
      // A function that does not own the variable can still refill it.
      if (out.is(Dialect::kPython) && &state != value)
        restores.push_back(fmt::format("{}[:] = {}", state.text, source));
    }
  }
  return restores;
}

/// Takes back what `statement` writes, with a value that is at hand.
void unwrite(Proposals& out, const Gap& gap, const Node& statement) {
  if (const Node* step = statement.children.size() == 1 ? statement.children[0] : nullptr;
      step != nullptr && step->kind == Kind::kUnary) {
    const bool adds = step->text.find("++") != std::string_view::npos;
    out.insert(gap, replaced(statement.text, adds ? "++" : "--", adds ? "--" : "++"));
  }
  const Node* assignment = action_of(statement, Kind::kAssign);
  if (assignment == nullptr) return;
  const Node& target = *assignment->children[0];
  const std::string_view sign = operator_of(*assignment);
  if (sign == "+=" || sign == "-=")
    return assign(out, gap, target.text, assignment->children[1]->text, sign == "+=" ? "-=" : "+=");
  const Node* variable = out.names.variable_of(target);
  if (!is_access(target) && (variable == nullptr || !out.names.is_global(*variable))) return;
  const Lvalue place{std::string(target.text), &out.sorts.of(target)};
  for (const std::string& mark : out.marks_of(*place.sort)) assign(out, gap, target.text, mark);
  assign_each(out, gap, place, [](const Lvalue& value) { return value.is_variable; });
}

/// `statement` for the columns if it is for the rows, or with `is_back` the reverse. Each name
/// gives way to the one that most often stands as its counterpart.
std::string mirrored(Proposals& out, const Node& statement, const Gap& gap, bool is_back) {
  std::map<std::string_view, std::map<std::string_view, int>> counts;
  for (const Node* row : out.focus) {
    const Node* column = out.names.is_place(*row) ? counterpart_of(*row) : nullptr;
    if (column == nullptr || column->kind != row->kind || row->name.empty()) continue;
    // Any two arguments or parameters may be neighbours, so they say too little.
    if (!row->is_in(Kind::kCall) && !row->is_in(Kind::kFunction))
      ++counts[(is_back ? column : row)->name][(is_back ? row : column)->name];
  }
  const Nodes visible = out.names.visible_at(gap);
  std::vector<Splice> splices;
  for (const Node* use : statement.all()) {
    if (!out.names.is_place(*use) || !counts.contains(use->name) || last_name(*use).empty())
      continue;
    const auto& twins = counts[use->name];
    const std::string_view twin =
        std::ranges::max_element(twins, {}, [](const auto& each) { return each.second; })->first;
    const auto is_it = [&](const Node* each) {
      return each->name == twin && each->type == use->type &&
             out.names.is_constant(*each) == out.names.is_constant(*use);
    };
    if (use->kind == Kind::kMember ? std::ranges::count(other_names_for(out, *use), twin) > 0
                                   : std::ranges::any_of(visible, is_it))
      splices.push_back(out.replacement(last_name(*use), twin));
  }
  return out.unindented(statement, splices);
}

void add_twin_of(Proposals& out, const Gap& gap, const Node& model) {
  if (const Node* assignment = action_of(model, Kind::kAssign)) {
    const Node& value = *assignment->children[1];
    for (const bool is_back : {false, true}) {
      if (gap.neighbour == &model && gap.is_after)
        out.insert(gap, mirrored(out, model, gap, is_back));
    }
    for (const Lvalue& target : out.places_at(gap)) {
      const std::string_view written = assignment->children[0]->text;
      if ((target.is_variable && target.sort->is_scalar()) || target.text == written ||
          !is_near(target.text, written))
        continue;
      assign_each(out, gap, target, [&](const Lvalue& each) {
        return is_near(each.text, value.text) &&
               (is_assignable(target) || !is_native(out.tree.dialect()));
      });
    }
  }
  // The same for other state: a container or field that it names twice is another.
  if (gap.neighbour != &model || model.kind != Kind::kStatement) return;
  for (const Node* use : model.all()) {
    if (!out.names.is_place(*use) || out.sorts.of(*use).is_scalar() != (use->kind == Kind::kMember))
      continue;
    for (const std::string& name : other_names_for(out, *use)) {
      const std::vector<Splice> splices = renaming(out, model, *use, name);
      if (splices.size() > 1) out.insert(gap, out.unindented(model, splices));
    }
  }
}

}  // namespace

void add_jump(Proposals& out, const Gap& gap) {
  if (!gap.is_after) return;
  const Node& last = *gap.neighbour;
  if (statement_after(gap) == nullptr && is_in_loop(last)) {
    out.insert(gap, out.statement("break"));
    if (last.parent->is_in(Kind::kIf)) out.insert(gap, out.statement("continue"));
  }
  if (statement_after(gap) == nullptr && may_return_nothing(last) && last.parent->is_in(Kind::kIf))
    out.insert(gap, out.statement("return"));
  if (last.kind != Kind::kLoop || !is_in_loop(last)) return;
  // A flag that the inner loop sets is meant to end the outer one too.
  for (const Node* assignment : last.all(Kind::kAssign)) {
    const Node& flag = *assignment->children[0];
    if (out.names.is_constant(*assignment->children.back()) && flag.kind == Kind::kName &&
        out.names.can_move(flag, gap))
      out.insert(gap, out.guarded(flag.text, "break"));
  }
}

void undo(Proposals& out, const Gap& gap) {
  if (!out.names.recurses(routine_of(*gap.neighbour))) return;
  const Nodes near = out.nodes_near(*gap.neighbour);
  const auto call = std::ranges::find_if(near, [&](const Node* node) {
    return node->kind == Kind::kCall && out.names.recurses(*node);
  });
  const bool leaves = statement_after(gap) != nullptr && statement_after(gap)->is_jump();
  if (call == near.end() || ((*call)->end > gap.offset() && !leaves)) return;
  const bool follows_call = gap.is_after && out.names.recurses(*gap.neighbour);
  if (!follows_call && !ends_block(gap)) return;
  std::string previous;
  for (const Node* earlier : near) {
    if (!is_statement(*earlier) || earlier->end > std::min((*call)->begin, gap.offset()) ||
        earlier->kind == Kind::kIf || !out.names.can_move(*earlier, gap))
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

void write_back(Proposals& out, const Gap& gap) {
  // What is read from the input counts from 1.
  for (const Node* read : gap.is_after ? gap.neighbour->all() : Nodes()) {
    if (gap.neighbour->kind == Kind::kStatement && is_written(*read) &&
        !read->is_in(Kind::kAssign) && !read->is_in(Kind::kList) && is_access(*read) &&
        out.sorts.of(*read).is_number())
      assign(out, gap, read->text, "1", "-=");
  }
  if (!is_seam(gap)) return;
  const Nodes near = out.nodes_near(*gap.neighbour);
  // The sorts that the function works out anew from their own value, as it does a turned direction.
  std::set<const Sort*> turned;
  std::set<std::string_view> written;
  for (const Node* node : near) {
    const bool steps = is_written(*node) && operator_of(*node->parent) != "=" &&
                       node->parent->is_in(Kind::kStatement);
    if (steps || operator_of(*node) == "%" || node->kind == Kind::kChoice ||
        (node->kind == Kind::kCall && node->is_in(Kind::kAssign)))
      turned.insert(&out.sorts.of(*node));
    if (is_written(*node)) written.insert(node->text);
  }
  for (const Lvalue& target : out.places_at(gap)) {
    if (target.is_variable || target.novelty == Lvalue::kOtherEntry || !target.sort->is_scalar())
      continue;
    // So `copy.total = total`, or `copy.total = this.total`, if no line gives it a value.
    const std::string field = words_of(target.text).back();
    assign_each(out, gap, target, [&](const Lvalue& value) {
      const bool is_copied = !written.contains(target.text) && ends_block(gap) &&
                             target.text.ends_with(field) && words_of(value.text).back() == field &&
                             !is_in_loop(*gap.neighbour);
      return is_copied ||
             (value.is_variable && turned.contains(value.sort) && is_in_loop(*gap.neighbour));
    });
  }
}

void write_mark(Proposals& out, const Gap& gap) {
  if (!is_seam(gap)) return;
  const bool is_in_search = out.names.recurses(*gap.neighbour->parent);
  for (const Lvalue& target : out.places_at(gap)) {
    if (target.is_variable || (target.novelty == Lvalue::kOtherEntry && !is_in_search)) continue;
    for (const std::string& mark : out.marks_of(*target.sort)) assign(out, gap, target.text, mark);
  }
}

void write_variable(Proposals& out, const Gap& gap) {
  if (!is_seam(gap)) return;
  for (const Lvalue& target : out.places_at(gap)) {
    if (!target.is_variable && target.novelty != Lvalue::kOtherEntry && is_assignable(target))
      assign_each(out, gap, target, [](const Lvalue& value) { return value.is_variable; });
  }
}

void write_pair(Proposals& out, const Gap& gap) {
  // Where a fish is moved: just before or after a run of writes to entries or fields.
  const auto writes = [](const Node* statement) {
    const Node* assignment = statement == nullptr ? nullptr : action_of(*statement, Kind::kAssign);
    return assignment != nullptr && is_access(*assignment->children[0]);
  };
  if ((gap.is_after && writes(gap.neighbour)) == writes(statement_after(gap))) return;
  const std::vector<Pair> pairs = out.pairs_at(gap, /*with_declared=*/true);
  const std::vector<Lvalue>& places = out.places_at(gap);
  for (const auto& [r, c] : pairs) {
    for (const Lvalue& row : places) {
      if (row.is_variable || row.sort != &out.sorts.of(*r)) continue;
      for (const Lvalue& column : places) {
        if (column.sort != &out.sorts.of(*c) || !are_partners(row.text, column.text)) continue;
        out.insert(gap, out.statement(fmt::format("{} = {}", row.text, spelling_of(*r))) + "\n" +
                            out.statement(fmt::format("{} = {}", column.text, spelling_of(*c))));
      }
    }
  }
}

void write_anything(Proposals& out, const Gap& gap) {
  if (!is_seam(gap)) return;
  for (const Lvalue& target : out.places_at(gap)) {
    for (const std::string& mark : out.marks_of(*target.sort)) assign(out, gap, target.text, mark);
    if (!is_assignable(target)) continue;
    assign_each(out, gap, target, [&](const Lvalue& value) {
      const bool is_plain = value.is_variable || (value.novelty != Lvalue::kOtherEntry &&
                                                  target.novelty != Lvalue::kOtherEntry);
      if (is_plain && target.is_variable && target.sort->is_number())
        assign(out, gap, target.text, value.text, "+=");
      return is_plain;
    });
  }
}

void add_twin(Proposals& out, const Gap& gap) {
  for (const Node* model : {gap.neighbour, statement_after(gap)}) {
    if (model != nullptr && !out.names.recurses(*model)) add_twin_of(out, gap, *model);
  }
}

void copy_statement(Proposals& out, const Gap& gap) {
  if (!is_seam(gap)) return;
  constexpr size_t kLongest = 200;  // In bytes.
  const Nodes visible = out.names.visible_at(gap);
  for (const Node* model : out.focus) {
    const bool acts = model->kind == Kind::kStatement || model->kind == Kind::kIf;
    if (!acts || !is_statement(*model) || model->text.size() > kLongest ||
        out.names.recurses(*model) || model->text.starts_with("elif") ||
        !model->all(Kind::kReturn).empty() ||
        (std::ranges::any_of(model->all(), &Node::is_jump) && !is_in_loop(*gap.neighbour)))
      continue;
    // A variable that is not at hand gives way to each of its sort that is.
    std::set<std::string_view> missing;
    std::vector<std::vector<Splice>> versions(1);
    for (const Node* use : model->all(Kind::kName)) {
      if (out.names.can_move(*use, gap) || !missing.insert(use->name).second) continue;
      if (out.names.variable_of(*use) == nullptr) versions.clear();
      for (const std::vector<Splice>& version : std::exchange(versions, {})) {
        for (const Node* variable : missing.size() > 2 ? Nodes() : visible) {
          if (&out.sorts.of(*variable) != &out.sorts.of(*use)) continue;
          versions.push_back(renaming(out, *model, *use, variable->name));
          versions.back().insert(versions.back().end(), version.begin(), version.end());
        }
      }
    }

    if (versions.size() > kMostVersions || (missing.empty() && !out.names.can_move(*model, gap)))
      continue;
    for (const std::vector<Splice>& version : versions)
      out.insert(gap, out.unindented(*model, version));
  }
}

void call_unused(Proposals& out, const Gap& gap) {
  if (!is_seam(gap)) return;
  for (const Node* function : out.names.uncalled_functions()) {
    if (function->contains(*gap.neighbour) || !out.names.can_call(*function, gap) ||
        function->enclosing(Kind::kRecord) != gap.neighbour->enclosing(Kind::kRecord))
      continue;
    // An argument is the variable of the parameter's name, or else each of its type.
    const Nodes visible = out.names.visible_at(gap);
    std::vector<std::vector<std::string>> calls(1);
    for (const Node* parameter : parameters_of(*function)) {
      const bool has_namesake = std::ranges::count(visible, parameter->name, &Node::name) > 0;
      for (const std::vector<std::string>& call : std::exchange(calls, {})) {
        for (const Node* variable : visible) {
          const bool fits = variable->type == parameter->type &&
                            !out.names.is_constant(*variable) &&
                            std::ranges::count(call, variable->name) == 0;
          if (!fits || (has_namesake && variable->name != parameter->name) ||
              calls.size() == kMostVersions)
            continue;
          calls.push_back(call);
          calls.back().push_back(variable->name);
        }
      }
    }
    for (const std::vector<std::string>& call : calls)
      out.insert(
          gap, out.statement(fmt::format("{}({})", name_of_function(*function), join(call, ", "))));
  }
}

void add_guard(Proposals& out, const Gap& gap) {
  const Node& block = *gap.neighbour->parent;
  const Node* next = statement_after(gap);
  if (!block.is_in(Kind::kLoop) || next == nullptr) return;
  // As soon as there is something new to test.
  const bool has_news = !gap.is_after || gap.neighbour->kind == Kind::kIf ||
                        (!declares(*next) && action_of(*next, Kind::kAssign) == nullptr);
  if (!has_news || (block.children.size() < 3 && block.all(Kind::kCall).empty())) return;
  for (const Test& test : tests_for(out, block, gap))
    out.insert(gap, out.guarded(test.skip, "continue"));
}

}  // namespace sharkcheck::repairing
