#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

namespace sharkcheck::syntax {

enum class Dialect { kC, kCxx, kJava, kPython, kJavaScript };

constexpr bool is_native(Dialect dialect) {
  return dialect == Dialect::kC || dialect == Dialect::kCxx;
}
constexpr bool is_compiled(Dialect dialect) {
  return is_native(dialect) || dialect == Dialect::kJava;
}

/// What the five languages have in common. An assignment's first child is its target.
enum class Kind {
  kOther,
  kRecord,
  kFunction,
  kVariable,     ///< One declared name: a variable, parameter or field.
  kDeclaration,  ///< A statement that declares.
  kBlock,
  kStatement,  ///< An expression as a statement.
  kIf,
  kLoop,
  kBreak,
  kContinue,
  kReturn,
  kAssign,
  kBinary,  ///< Python's may have more than two operands.
  kUnary,
  kChoice,
  kGroup,  ///< Parentheses.
  kNumber,
  kBoolean,
  kName,
  kMember,
  kIndex,
  kCall,
  kList,
};

/// What a node is to its parent.
enum class Role {
  kNone,
  kTest,    ///< A condition.
  kBody,    ///< A branch, or the body of a loop or function.
  kHeader,  ///< A part of a loop's header in whose place no other kind of code may stand.
  kValue,   ///< An initializer, or another expression that stands alone.
  kTarget,  ///< It is assigned to.
  kFixed,   ///< A constant that the compiler must know.
  kSize,    ///< The size of an array.
};

struct Node {
  Kind kind = Kind::kOther;
  Role role = Role::kNone;
  /// Byte offsets.
  size_t begin = 0;
  size_t end = 0;
  std::string_view text;
  std::string name;
  /// Empty in Python and JavaScript. A function's is that of its result.
  std::string type;
  const Node* parent = nullptr;
  /// In the order of the text.
  std::vector<const Node*> children;

  bool contains(const Node& other) const { return begin <= other.begin && other.end <= end; }
  bool is_jump() const {
    return kind == Kind::kBreak || kind == Kind::kContinue || kind == Kind::kReturn;
  }
  bool is_in(Kind around) const { return parent != nullptr && parent->kind == around; }
  /// The nearest ancestor of that kind, or null.
  const Node* enclosing(Kind around) const;
  /// The first child with that role, or null.
  const Node* part(Role wanted) const;
  /// This node and those below it, in the order of the text.
  std::vector<const Node*> all() const;
  /// Those of that kind among them.
  std::vector<const Node*> all(Kind wanted) const;
};

/// A program's text and syntax tree. Each language's own parser, driven by a file in hosts/, writes
/// a line for each node, parents first: depth, kind, role, begin, end, name and type, with tabs
/// between them.
class Tree {
 public:
  Tree(Dialect dialect, std::string text, std::string_view printed);
  Tree(Tree&&) = default;

  Dialect dialect() const { return dialect_; }
  const std::string& text() const { return *text_; }
  const Node& root() const { return nodes_.front(); }
  /// Parents first.
  const std::deque<Node>& nodes() const { return nodes_; }

  std::string_view between(size_t begin, size_t end) const {
    return std::string_view(*text_).substr(begin, end - begin);
  }
  /// From 1.
  int line_of(size_t offset) const;

 private:
  void read(std::string_view printed);

  Dialect dialect_;
  /// Nodes point into it, so it stays in place when the tree is moved.
  std::unique_ptr<const std::string> text_;
  std::vector<size_t> line_starts_ = {0};
  std::deque<Node> nodes_;
};

}  // namespace sharkcheck::syntax
