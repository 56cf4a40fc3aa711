#pragma once

#include <set>
#include <string>
#include <vector>

#include "harness/repair/workshop.h"

namespace sharkcheck::repairing {

struct Variable {
  const Node* declaration;
  /// The block, loop, function or record in which it can be named.
  const Node* scope;

  const std::string& name() const { return declaration->name; }
  bool is_global() const { return scope->parent == nullptr || scope->kind == Kind::kRecord; }
};

/// A program's variables and their types. Where the language has no types, whatever is indexed
/// anywhere or has members is a container, and all else is a number.
class Names {
 public:
  explicit Names(const SyntaxTree& tree);

  const std::vector<Variable>& variables() const { return variables_; }
  /// Those that can be named at `offset`, the innermost first.
  std::vector<Variable> visible_at(size_t offset) const;
  /// Whether all variables in `expression` can be named at `offset`.
  bool can_move(const Node& expression, size_t offset) const;

  /// Whether `node` is a variable, an entry or a field.
  bool is_place(const Node& node) const;
  /// Whether any variable or field has that name.
  bool is_used(const std::string& name) const { return used_.contains(name); }
  std::string type_of(const Node& node) const;
  bool is_number(const Node& node) const;
  bool is_scalar(const Node& node) const;

  /// The fields that are used on what has the type of `owner`, and have the type of `value`.
  std::set<std::string> fields_of(const Node& owner, const Node& value) const;
  /// The other fields that could stand in the place of `member`.
  std::set<std::string> fields_like(const Node& member) const;
  /// Whether `node` holds a call of the function that it is in.
  static bool recurses(const Node& node);

 private:
  const SyntaxTree& tree_;
  std::vector<Variable> variables_;
  std::set<std::string> containers_;
  std::set<std::string> used_;
};

/// Whether `node` names the function that its parent calls.
bool is_callee(const SyntaxTree& tree, const Node& node);

/// The name at the end of `node`, which is a name or a member.
std::string_view last_name(const Node& node);

/// From 1 to 4. Names that share a start or an end, as `nx` does with `ny`, are mixed up most.
double likeness(std::string_view left, std::string_view right);

/// Whether `node` is the left of an assignment.
bool is_target(const Node& node);

/// Whether `node` must stay a variable, an entry or a field, as the operand of `++` must.
bool may_be_written(const Node& node);

/// Whether a `break` or `continue` could stand in the place of `node`.
bool is_in_loop(const Node& node);

/// Whether an index or a member is taken of `node`.
bool is_accessed(const Node& node);

}  // namespace sharkcheck::repairing
