#pragma once

#include <unordered_set>

#include "harness/programs/repair/edits/edit.h"
#include "harness/programs/repair/edits/sorts.h"

namespace sharkcheck::repairing {

/// A variable, entry or field that new code could name.
struct Lvalue {
  std::string text;
  const Sort* sort;
  bool is_variable = false;
  /// It is, or is a field of, an entry that the function does not name yet.
  bool is_new_entry = false;
};

/// Two expressions that the program uses side by side, as a row and its column.
using NodePair = std::pair<const Node*, const Node*>;

/// Collects the distinct edits of one program, and spells them in its language and layout.
class Proposals {
 public:
  explicit Proposals(const Tree& syntax) : tree(syntax), names(syntax), sorts(syntax, names) {}

  bool is(Dialect dialect) const { return tree.dialect() == dialect; }
  /// The one of two spellings that the language has.
  std::string spell(std::string_view python, std::string_view others) const {
    return std::string(is(Dialect::kPython) ? python : others);
  }
  /// With a semicolon, if the language has them.
  std::string statement(std::string_view code) const { return std::string(code) + spell("", ";"); }
  std::string assignment(std::string_view target, std::string_view value,
                         std::string_view sign = "=") const;
  std::string guarded(std::string_view test, std::string_view jump) const;
  /// With its later lines indented as `statement` is.
  std::string indented(std::string_view code, const Node& statement) const;
  /// The text of a statement after `splices`, with its later lines indented as if it began a line.
  std::string unindented(const Node& statement, const std::vector<Splice>& splices = {}) const;

  /// The nodes of the function around `node`, in order. Of a very long one, those nearest to it.
  Nodes nodes_near(const Node& node) const;
  /// What can be named at `gap`: the variables, what the function names, and the parts of those.
  const std::vector<Lvalue>& places_at(const Gap& gap);
  /// Those that the function uses, and the variables that are declared side by side.
  std::vector<NodePair> pairs_at(const Gap& gap) const;
  /// The constants that could be stored in that sort.
  std::set<std::string> sentinels_of(const Sort& sort) const;

  /// `part` is a part of the text.
  Splice replacement(std::string_view part, std::string_view text) const;
  Splice insertion(const Gap& gap, std::string_view code) const;
  /// It takes along a branch or loop that would be left empty. None if that cannot go.
  std::optional<Splice> deletion(const Node& statement) const;

  /// The edit that puts another expression in the place of `node`.
  Edit substitution(const Node& node, std::string_view text) const;

  /// It holds more edits than any search tries, and takes no others.
  bool is_full() const { return edits.size() >= 20'000; }
  /// Drops an edit that changes nothing, or gives the same text as an earlier one.
  void add(Edit edit);
  void replace(std::string_view part, std::string_view text);
  void replace(const Node& node, std::string_view text) { add(substitution(node, text)); }
  /// With parentheses if `text`, which is a sum, needs them there.
  void replace_with_sum(const Node& node, std::string_view text);
  void replace_both(const NodePair& pair, std::string_view first, std::string_view second);
  void insert(const Gap& gap, std::string_view code);

  const Tree& tree;
  const Names names;
  const Sorts sorts;
  /// The nodes that are edited, the most suspect first.
  Nodes focus;
  std::vector<Edit> edits;

 private:
  std::string_view line_before(size_t offset) const;
  std::string_view indentation_at(size_t offset) const;

  std::unordered_set<std::string> effects_ = {""};
  std::map<std::pair<const Node*, bool>, std::vector<Lvalue>> places_;
};

/// Code for a message: on one line, cut short, printable, in backquotes.
std::string as_code(std::string_view code);

}  // namespace sharkcheck::repairing
