#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/programs/repair/edits/proposals.h"
#include "sharkcheck/game/board.h"
#include "support/text.h"

/// A mutation operator proposes the edits of one kind, for one node or one gap between statements.
/// The table in edit.cpp says what each does, and to which nodes.
namespace sharkcheck::repairing {

using OnNode = void(Proposals& out, const Node& node);
using OnGap = void(Proposals& out, const Gap& gap);

// operations.cpp
OnNode shift_bound, other_operator, drop_operand, wrap_around, keep_greatest, fix_order;
// operands.cpp
OnNode off_by_one, other_constant, enlarge, other_name, other_place, any_place, other_pair, add_one;
// compass.cpp
OnNode fix_compass;
// statements.cpp
OnNode other_jump, remove_statement, move_past, move_across, move_several, true_swap;
// conditions.cpp
OnNode negate, loosen_if, add_test, guard_writes, test_inside;
OnGap add_guard;
// additions.cpp
OnGap add_jump, count_from_zero, store_direction, store_sentinel, store_variable, store_pair,
    store_anything, add_twin, copy_statement, call_unused;
// backups.cpp
OnNode reverse_copy, make_local, save_and_restore;
OnGap undo;
// copies.cpp
OnNode copy_deeply, own_rows, toggle_reference, copy_fields;

/// The other containers or fields that could be named in the place of the one that `node` names.
std::vector<std::string> other_names_for(const Proposals& out, const Node& node);

/// What `node` is, or makes a copy of: `sea` for `sea[:]`, `list(sea)` and `sea.clone()`.
const Node& original_of(const Proposals& out, const Node& node);

/// Expressions that copy all of `state`, the program's own ways first. None in C and C++. They use
/// only what a judge has: Node 16 lacks structuredClone.
std::vector<std::string> copies_of(const Proposals& out, const Node& state);

/// Proposes an edit that uses one of those, with the import that Python needs for it.
void add_copying(Proposals& out, Edit edit);

}  // namespace sharkcheck::repairing
