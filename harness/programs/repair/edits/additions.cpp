// Edits that add a statement that was left out.

#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// Adds `target = value` for each two places of one sort that `are_wanted`. C cannot assign an
/// array, and nobody means to assign a whole table.
template <class Predicate>
void add_stores(Proposals& out, const Gap& gap, Predicate are_wanted, std::string_view sign = "=") {
  for (const Lvalue& target : out.places_at(gap)) {
    if (target.sort->part(Sort::kEntry) != nullptr) continue;
    for (const Lvalue& value : out.places_at(gap)) {
      if (value.sort == target.sort && &value != &target && are_wanted(target, value))
        out.insert(gap, out.assignment(target.text, value.text, sign));
    }
  }
}

bool is_variable_into_part(const Lvalue& target, const Lvalue& value) {
  return value.is_variable && !target.is_variable && !target.is_new_entry;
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

}  // namespace

void add_jump(Proposals& out, const Gap& gap) {
  const Node& last = *gap.neighbour;
  const bool ends_branch = gap.next() == nullptr && last.parent->is_in(Kind::kIf);
  if (ends_branch && may_return_nothing(last)) out.insert(gap, out.statement("return"));
  if (!gap.is_after || !is_in_loop(last)) return;
  if (gap.next() == nullptr) out.insert(gap, out.statement("break"));
  if (ends_branch) out.insert(gap, out.statement("continue"));
  // A flag that an inner loop sets is meant to end the outer one too.
  for (const Node* assignment : last.kind == Kind::kLoop ? last.all(Kind::kAssign) : Nodes()) {
    const Node& flag = *assignment->children[0];
    if (out.names.is_constant(*assignment->children.back()) && flag.kind == Kind::kName &&
        out.names.can_move(flag, gap))
      out.insert(gap, out.guarded(flag.text, "break"));
  }
}

void count_from_zero(Proposals& out, const Gap& gap) {
  if (!gap.is_after || gap.neighbour->kind != Kind::kStatement) return;
  for (const Node* read : gap.neighbour->all()) {
    if (is_written(*read) && !read->is_in(Kind::kAssign) && !read->is_in(Kind::kList) &&
        is_access(*read) && out.sorts.of(*read).is_number())
      out.insert(gap, out.assignment(read->text, "1", "-="));
  }
}

void store_direction(Proposals& out, const Gap& gap) {
  add_stores(out, gap, [](const Lvalue& target, const Lvalue& value) {
    return value.sort->picks_constant && is_variable_into_part(target, value);
  });
}

void store_variable(Proposals& out, const Gap& gap) { add_stores(out, gap, is_variable_into_part); }

void store_anything(Proposals& out, const Gap& gap) {
  add_stores(out, gap, [](const Lvalue& target, const Lvalue& value) {
    return value.is_variable || (!value.is_new_entry && !target.is_new_entry);
  });
  const auto is_sum = [](const Lvalue& target, const Lvalue& value) {
    return target.is_variable && target.sort->is_number() && !value.is_new_entry;
  };
  add_stores(out, gap, is_sum, "+=");
}

void store_sentinel(Proposals& out, const Gap& gap) {
  const bool is_in_search = out.names.recurses(*gap.neighbour->parent);
  for (const Lvalue& target : out.places_at(gap)) {
    if (target.is_variable || (target.is_new_entry && !is_in_search)) continue;
    for (const std::string& sentinel : out.sentinels_of(*target.sort))
      out.insert(gap, out.assignment(target.text, sentinel));
  }
}

void store_pair(Proposals& out, const Gap& gap) {
  // Where a fish is moved: just before or after a run of writes to entries or fields.
  const auto writes = [](const Node* statement) {
    const Node* assignment = statement == nullptr ? nullptr : action_of(*statement, Kind::kAssign);
    return assignment != nullptr && is_access(*assignment->children[0]);
  };
  if ((gap.is_after && writes(gap.neighbour)) == writes(gap.next())) return;
  for (const auto& [r, c] : out.pairs_at(gap)) {
    for (const Lvalue& row : out.places_at(gap)) {
      if (row.is_variable || row.sort != &out.sorts.of(*r)) continue;
      for (const Lvalue& column : out.places_at(gap)) {
        if (column.sort != &out.sorts.of(*c) || !are_partners(row.text, column.text)) continue;
        out.insert(gap, out.assignment(row.text, spelling_of(*r)) + "\n" +
                            out.assignment(column.text, spelling_of(*c)));
      }
    }
  }
}

void add_twin(Proposals& out, const Gap& gap) {
  // A field that a copy lacks, as in `copy.total = this.total`.
  const auto field_of = [](std::string_view code) {
    return code.substr(code.find_last_of(".>") + 1);
  };
  add_stores(out, gap, [&](const Lvalue& target, const Lvalue& value) {
    return !target.is_variable && !target.is_new_entry && !value.is_new_entry && gap.ends_block() &&
           field_of(target.text) == field_of(value.text);
  });
  for (const Node* model : {gap.neighbour, gap.next()}) {
    const Node* assignment = model == nullptr ? nullptr : action_of(*model, Kind::kAssign);
    if (assignment == nullptr) continue;
    for (const bool is_back : {false, true}) {
      if (model == gap.neighbour && gap.is_after)
        out.insert(gap, mirrored(out, *model, gap, is_back));
    }
    const std::string_view written = assignment->children[0]->text;
    add_stores(out, gap, [&](const Lvalue& target, const Lvalue& value) {
      return !target.is_variable && target.text != written && is_near(target.text, written) &&
             is_near(value.text, assignment->children[1]->text);
    });
  }
  // The same for other state: a container or field that it names twice is another.
  const Node& model = *gap.neighbour;
  if (model.kind != Kind::kStatement || out.names.recurses(model)) return;
  for (const Node* use : model.all()) {
    for (const std::string& name : other_names_for(out, *use)) {
      std::vector<Splice> splices;
      for (const Node* same : model.all(use->kind)) {
        if (last_name(*same) == use->name)
          splices.push_back(out.replacement(last_name(*same), name));
      }
      if (splices.size() > 1) out.insert(gap, out.unindented(model, splices));
    }
  }
}

void copy_statement(Proposals& out, const Gap& gap) {
  constexpr size_t kLongest = 200;  // In bytes.
  for (const Node* model : out.focus) {
    const bool acts = model->kind == Kind::kStatement || model->kind == Kind::kIf;
    if (acts && is_statement(*model) && model->text.size() <= kLongest &&
        !out.names.recurses(*model) && !model->text.starts_with("elif") &&
        model->all(Kind::kReturn).empty() && out.names.can_move(*model, gap))
      out.insert(gap, out.unindented(*model));
  }
}

void call_unused(Proposals& out, const Gap& gap) {
  constexpr size_t kMostCalls = 4;
  for (const Node* function : out.names.uncalled_functions()) {
    if (function->contains(*gap.neighbour) || !out.names.can_call(*function, gap)) continue;
    // An argument is the variable of the parameter's name, or else each of its type.
    const Nodes visible = out.names.visible_at(gap);
    std::vector<std::vector<std::string>> calls(1);
    for (const Node* parameter : parameters_of(*function)) {
      const bool has_namesake = std::ranges::count(visible, parameter->name, &Node::name) > 0;
      for (const std::vector<std::string>& call : std::exchange(calls, {})) {
        for (const Node* variable : visible) {
          const bool fits = has_namesake ? variable->name == parameter->name
                                         : out.sorts.of(*variable).is_scalar() ==
                                                   out.sorts.of(*parameter).is_scalar() &&
                                               variable->type == parameter->type;
          if (fits && calls.size() < kMostCalls) calls.emplace_back(call).push_back(variable->name);
        }
      }
    }
    const std::string name(name_of_function(*function));
    for (const std::vector<std::string>& call : calls)
      out.insert(gap, out.statement(name + "(" + join(call, ", ") + ")"));
  }
}

}  // namespace sharkcheck::repairing
