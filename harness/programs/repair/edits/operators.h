#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "harness/programs/repair/edits/proposals.h"
#include "support/text.h"

/// The mutation operators. The table in edit.cpp says what each does, and to which nodes.
namespace sharkcheck::repairing {

using namespace fmt::literals;

using OnNode = void(Proposals& out, const Node& node);
using OnGap = void(Proposals& out, const Gap& gap);

// operations.cpp
OnNode shift_bound, other_operator, drop_operand, negate, wrap_around, keep_greatest, add_test,
    fix_order;
// operands.cpp
OnNode off_by_one, other_constant, enlarge, fix_compass, turn_compass, other_place, any_place,
    other_pair, add_one, add_term, same_slip_again;
// statements.cpp
OnNode other_jump, remove_statement, loosen_if, move_past, move_across, move_several, true_swap,
    guard_writes, test_inside, keep_result, reverse_assignment;
// additions.cpp
OnGap add_jump, undo, write_back, write_mark, write_variable, write_pair, write_anything, add_twin,
    copy_statement, call_unused, add_guard;
// copies.cpp
OnNode copy_deeply, own_rows, copy_fields, toggle_reference, make_local, save_and_restore;

/// A test that a program may lack, as it reads when a cell or fish must be skipped, and when not.
struct Test {
  std::string skip;
  std::string keep;
};
/// Those on the variables of `code`, and on the entries and fields that they pick.
std::vector<Test> tests_for(Proposals& out, const Node& code, const Gap& gap);

/// What `node` is, or makes a copy of: `sea` for `sea[:]`, `list(sea)` and `sea.clone()`.
const Node& original_of(const Proposals& out, const Node& node);

/// The other containers or fields that could be named in the place of the one that `node` names.
std::vector<std::string> other_names_for(const Proposals& out, const Node& node);

/// Whether one could be written for the other: they have one sort, or are containers built alike.
bool are_kin(const Sort& one, const Sort& other);

}  // namespace sharkcheck::repairing
