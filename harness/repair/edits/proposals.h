#pragma once

#include <optional>

#include "harness/repair/edits/edit.h"
#include "harness/repair/edits/names.h"

namespace sharkcheck::repairing {

/// A place for a new statement: before or after one that is in a block.
struct Gap {
  const Node* neighbour;
  bool is_after;

  size_t offset() const { return is_after ? neighbour->end : neighbour->begin; }
};

/// Collects edits of one program, and spells them in its language and layout.
class Proposals {
 public:
  explicit Proposals(const SyntaxTree& syntax) : tree(syntax), names(syntax) {}

  bool is(Language language) const { return tree.dialect() == language; }
  /// The one of two spellings that the language has.
  std::string spell(std::string_view python, std::string_view others) const {
    return std::string(is(Language::kPython) ? python : others);
  }
  /// With a semicolon, if the language has them.
  std::string statement(std::string_view code) const { return std::string(code) + spell("", ";"); }

  /// The operator after the operand of that number, as a part of the text. Empty if a comment or a
  /// macro hides it.
  std::string_view operator_of(const Node& node, size_t operand = 0) const;
  /// Of a number with or without a sign.
  static std::optional<int> value_of(const Node& node);
  /// The same gap is never given twice, nor one that cannot be reached.
  std::vector<Gap> gaps_in(const Node& block) const;

  /// `part` is a part of the text.
  Splice replacement(std::string_view part, std::string_view text) const;
  Splice insertion(const Gap& gap, std::string_view code) const;
  /// It takes along a branch or loop that would be left empty. None if that cannot go.
  std::optional<Splice> deletion(const Node& statement) const;
  /// The text of a statement, with its later lines indented as if it began a line.
  std::string unindented(const Node& statement) const;

  void add(Edit edit) { edits_.push_back(std::move(edit)); }
  void replace(std::string_view part, std::string_view text, double odds);
  /// As replace(), with parentheses if `text`, which is a sum, needs them there.
  void replace_with_sum(const Node& node, std::string_view text, double odds);
  void swap(std::string_view first, std::string_view second, double odds);
  void insert(const Gap& gap, std::string_view code, double odds);

  std::vector<Edit> take() && { return std::move(edits_); }

  const SyntaxTree& tree;
  const Names names;

 private:
  std::string_view line_before(size_t offset) const;
  std::string_view indentation_at(size_t offset) const;

  std::vector<Edit> edits_;
};

/// Code for a message: on one line, cut short, printable, in backquotes.
std::string as_code(std::string_view code);

// Each proposes the edits of its kind that start at `node`.

/// Operators, conditions, bounds and wrap-arounds.
void propose_operators(Proposals& proposals, const Node& node);
/// Constants, variables, fields, and the order of indices and arguments.
void propose_operands(Proposals& proposals, const Node& node);
/// Jumps, and statements deleted or moved.
void propose_statements(Proposals& proposals, const Node& node);
/// Statements that were left out: a jump, a write, a restore.
void propose_missing(Proposals& proposals, const Node& node);
/// State that is shared where it should be copied, or the reverse.
void propose_copies(Proposals& proposals, const Node& node);
/// State that is not saved at all around a recursive call.
void propose_backups(Proposals& proposals, const Node& node);
/// A statement's counterpart for the column, or for other state, added or put in its place.
void propose_twins(Proposals& proposals, const Node& node);
/// Whole turns of phrase: a wrap-around, a swap, passing over what is absent.
void propose_idioms(Proposals& proposals, const Node& node);
/// The entries of all tables of directions.
void propose_tables(Proposals& proposals);

/// Each two of `edits` that do the same for a row and for its column, as one edit.
std::vector<Edit> pairs_among(const SyntaxTree& tree, std::span<const Edit> edits);

}  // namespace sharkcheck::repairing
