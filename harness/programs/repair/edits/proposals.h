#pragma once

#include <unordered_set>

#include "harness/programs/repair/edits/edit.h"
#include "harness/programs/repair/edits/sorts.h"

namespace sharkcheck::repairing {

/// A variable, entry or field that new code could name.
struct Lvalue {
  /// How far it is from what the function names already.
  enum Novelty { kNamed, kOtherField, kOtherEntry };

  std::string text;
  const Sort* sort;
  Novelty novelty;
  bool is_variable;
};

/// Two expressions that the program uses side by side, as a row and its column.
using Pair = std::pair<const Node*, const Node*>;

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
  std::string guarded(std::string_view test, std::string_view jump) const;
  /// The function for the greater of two numbers. Empty if the program has none at hand.
  std::string max() const;
  /// With its later lines indented as `statement` is.
  std::string indented(std::string_view code, const Node& statement) const;
  /// The text of a statement after `splices`, with its later lines indented as if it began a line.
  std::string unindented(const Node& statement, const std::vector<Splice>& splices = {}) const;

  /// The nodes of the function around `node`, in order. Of a very long one, those nearest to it.
  Nodes nodes_near(const Node& node) const;
  /// What can be named at `gap`: the variables, what the function names, and the parts of those.
  const std::vector<Lvalue>& places_at(const Gap& gap);
  /// Those that the function uses, and perhaps the variables that are declared side by side.
  std::vector<Pair> pairs_at(const Gap& gap, bool with_declared = false) const;
  /// The constants that could be stored in that sort.
  std::set<std::string> marks_of(const Sort& sort) const;

  /// `part` is a part of the text.
  Splice replacement(std::string_view part, std::string_view text) const;
  Splice insertion(const Gap& gap, std::string_view code) const;
  /// It takes along a branch or loop that would be left empty. None if that cannot go.
  std::optional<Splice> deletion(const Node& statement) const;

  /// It holds more edits than any search tries, and takes no others.
  bool is_full() const { return edits.size() >= 20'000; }
  /// Drops an edit that changes nothing, or gives the same text as an earlier one.
  void add(Edit edit);
  void replace(std::string_view part, std::string_view text);
  /// As replace(), with parentheses if `text`, which is a sum, needs them there.
  void replace_with_sum(const Node& node, std::string_view text);
  /// The same in one edit for each of `parts`, if there are several.
  void replace_each(const std::vector<std::string_view>& parts, std::string_view text);
  void replace_both(const Pair& pair, std::string_view first, std::string_view second);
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
