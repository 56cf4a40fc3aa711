#pragma once

#include <map>
#include <set>

#include "harness/programs/repair/edits/nodes.h"

namespace sharkcheck::repairing {

/// A place for new code: just before or after a node.
struct Gap {
  const Node* neighbour;
  bool is_after = false;

  size_t offset() const { return is_after ? neighbour->end : neighbour->begin; }
  /// The statement that follows, or null.
  const Node* next() const { return is_after ? sibling(*neighbour, 1) : neighbour; }
  bool ends_block() const { return next() == nullptr || next()->is_jump(); }
  /// Whether a statement could be put there, and be reached.
  bool is_open() const {
    return neighbour->is_in(Kind::kBlock) && !neighbour->parent->is_in(Kind::kRecord) &&
           (!is_after || (!neighbour->is_jump() && !neighbour->text.ends_with(',')));
  }
};

/// What the names in a program stand for. A variable is known by the node that declares it, which
/// in Python is the first that binds it.
class Names {
 public:
  explicit Names(const Tree& tree);

  /// Null unless `node` names or declares a variable of the program.
  const Node* variable_of(const Node& node) const;
  /// The nodes that name it, in the order of the text.
  const Nodes& uses_of(const Node& variable) const { return variables_.at(&variable).uses; }
  bool is_global(const Node& variable) const;
  /// Whether `node` is a literal, a macro, or a global that only ever holds one number, function or
  /// table, or an entry of that.
  bool is_constant(const Node& node) const;
  /// Whether `node` is a variable, an entry or a field.
  bool is_place(const Node& node) const { return is_access(node) || variable_of(node) != nullptr; }

  /// The variables that can be named at `gap`, the nearest first, and at most a few dozen.
  Nodes visible_at(const Gap& gap) const;
  /// Whether `code` could stand at `gap`, with all that it names or jumps out of. The variables
  /// that a statement declares, or that are declared before it from the offset `from` on, move with
  /// it.
  bool can_move(const Node& code, const Gap& gap, size_t from = std::string::npos) const;
  bool can_call(const Node& function, const Gap& gap) const;

  const Nodes& records() const { return records_; }
  /// The first few that nothing calls.
  const Nodes& uncalled_functions() const { return uncalled_; }
  /// The program's own function or constructor that `call` runs, or null.
  const Node* function_called(const Node& call) const;
  /// Whether `node` holds a call that leads back to the function that it is in.
  bool recurses(const Node& node) const { return recursing_.contains(&node); }

 private:
  struct Variable {
    const Node* scope;
    Nodes uses;
    bool is_changed = false;
  };
  struct Scope {
    Nodes in_order;
    std::map<std::string_view, const Node*> by_name;
  };

  void declare(const Node& node);
  void find_recursion(const Nodes& calls);
  bool is_declared_by(const Node& variable, const Gap& gap) const;
  const Node* look_up(std::string_view name, const Gap& gap) const;

  Dialect dialect_;
  std::map<const Node*, Variable> variables_;
  std::map<const Node*, Scope> scopes_;
  std::map<const Node*, const Node*> meanings_;
  std::map<std::string_view, Nodes> functions_;
  Nodes records_;
  Nodes uncalled_;
  std::set<const Node*> recursing_;
};

}  // namespace sharkcheck::repairing
