#pragma once

#include <optional>

#include "harness/programs/locate/syntax/tree.h"
#include "support/text.h"

/// Questions about one node of a syntax tree, which need nothing but the nodes around it.
namespace sharkcheck::repairing {

using namespace syntax;
using syntax::Kind;  // And not that of a failure.
using Nodes = std::vector<const Node*>;

/// The operator after the operand of that number, as a part of the text. Empty if a comment or a
/// macro hides it.
std::string_view operator_of(const Node& node, size_t operand = 0);
bool is_comparison(std::string_view sign);

/// Of a small number, with or without a sign.
std::optional<int> value_of(const Node& node);
/// The name at the end of a name or a member, as a part of the text.
std::string_view last_name(const Node& node);
/// Its text, but only the name of a variable that is declared.
std::string_view spelling_of(const Node& node);
/// The names and numbers in a piece of code.
std::vector<std::string> words_of(std::string_view code);
/// Whether the two texts differ in one word at most.
bool is_near(std::string_view one, std::string_view other);
/// Whether they are two parts of one fish, as `f.r` and `f.c` or `row[n]` and `column[n]` are.
bool are_partners(std::string_view one, std::string_view other);

/// The variables that are a function's own children, without Python's `self`. Of a record, its
/// fields.
Nodes parameters_of(const Node& function);
/// By which it is called: a constructor's is its class's, and a lambda's that of its variable.
std::string_view name_of_function(const Node& function);
/// Whether `node` names the function that its parent calls.
bool is_callee(const Node& node);
Nodes arguments_of(const Node& call);
/// Whether `node` is an entry or a field.
bool is_access(const Node& node);
/// Whether an entry or a field is taken of `node`.
bool is_accessed(const Node& node);
/// Whether `node` must stay a variable, an entry or a field, as the operand of `++` must.
bool is_written(const Node& node);
/// The expression that a variable starts with, or null.
const Node* initializer_of(const Node& variable);

/// Whether `node` declares an enum of Java's, whose objects are neither copied nor changed.
bool is_enum(const Node& node);

bool is_statement(const Node& node);
/// Whether it is one of the variables of `int a, b;`, which Java and C's globals have as two nodes.
bool shares_type(const Node& statement);
bool declares(const Node& statement);
/// What a statement does, if that is of the kind `wanted`. Else null.
const Node* action_of(const Node& statement, Kind wanted);
/// The statement that holds `node`, which may be `node` itself.
const Node& statement_of(const Node& node);
/// The child of the same parent that is so many places further, or null.
const Node* sibling(const Node& node, int places);
/// Whether a `break` or `continue` could stand in the place of `node`.
bool is_in_loop(const Node& node);
bool may_return_nothing(const Node& node);
/// The function around `node`, or else the outermost statement.
const Node& routine_of(const Node& node);

/// What is to a column as `node` may be to a row: the next subscript, argument or parameter, or the
/// same part of a next statement that is built alike. Null if there is none.
const Node* counterpart_of(const Node& node);

}  // namespace sharkcheck::repairing
