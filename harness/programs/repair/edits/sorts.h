#pragma once

#include "harness/programs/repair/edits/names.h"

namespace sharkcheck::repairing {

/// An abstract type, such as "row", "direction" or "grid of fish". Two expressions have the same
/// sort if the program assigns, passes, adds or compares one to the other, or uses them as
/// subscripts of the same thing. An edit that keeps to one sort is far likelier to make sense.
struct Sort {
  /// The compiler's, with "int" for any integer. Empty in Python and JavaScript.
  std::string type;
  /// By how a part is reached: kEntry, "[0]" of a tuple, ".dir" or "->dir". kSubscript is no part,
  /// but the sort of what picks an entry.
  std::map<std::string, Sort*> parts;
  /// The constants that are stored in it or that it is tested for, as -1 for the shark's cell.
  std::set<std::string> sentinels;
  /// It is used as only a number can be. That outweighs parts, which may be wrongly inferred.
  bool is_counted = false;
  /// It picks entries of a constant table, as a direction does.
  bool picks_constant = false;
  /// The links of a union-find.
  Sort* merged_into = nullptr;
  size_t members = 1;

  static constexpr const char* kEntry = "[]";
  static constexpr const char* kSubscript = "#";

  /// Null if it has none such.
  const Sort* part(const std::string& step) const;
  bool is_number() const { return type.empty() ? parts.empty() || is_counted : type == "int"; }
  bool is_scalar() const { return is_number() || type.starts_with("bool"); }
  bool is_flag() const;
  /// Whether one could be written for the other: they are the same, or containers built alike.
  bool is_like(const Sort& other) const;
};

/// The sorts of a program's expressions, inferred by unification. Sorts are equal by address.
class Sorts {
 public:
  Sorts(const Tree& tree, const Names& names);
  Sorts(const Sorts&) = delete;
  Sorts& operator=(const Sorts&) = delete;

  const Sort& of(const Node& node) const;

 private:
  Sort* at(const Node& node);
  Sort* named(const std::string& key);
  Sort* part(Sort* whole, const std::string& step);
  void merge(Sort* one, Sort* other);
  void infer(const Node& node);
  void infer_operation(const Node& node);
  void infer_call(const Node& call);
  void infer_parts(const Node& node);
  void add_field(Sort* owner, const std::string& step, const Node& field);

  const Names& names_;
  std::map<const Node*, Sort> of_nodes_;
  std::map<std::string, Sort> of_keys_;
  std::deque<Sort> of_parts_;
  std::map<std::string_view, Nodes> fields_by_type_;
};

}  // namespace sharkcheck::repairing
