#include "harness/programs/locate/syntax/tree.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace sharkcheck::syntax {
namespace {

constexpr std::array<std::string_view, 24> kKindNames = {
    "other", "record", "function", "variable", "declaration", "block",  "statement", "if",
    "loop",  "break",  "continue", "return",   "assign",      "binary", "unary",     "choice",
    "group", "number", "boolean",  "name",     "member",      "index",  "call",      "list"};
constexpr std::array<std::string_view, 8> kRoleNames = {"",      "test",   "body",  "header",
                                                        "value", "target", "fixed", "size"};

template <class Enum, size_t kCount>
Enum named(const std::array<std::string_view, kCount>& names, std::string_view name) {
  return static_cast<Enum>((std::find(names.begin(), names.end(), name) - names.begin()) % kCount);
}

}  // namespace

const Node* Node::enclosing(Kind around) const {
  const Node* node = parent;
  while (node != nullptr && node->kind != around) node = node->parent;
  return node;
}

const Node* Node::part(Role wanted) const {
  for (const Node* child : children) {
    if (child->role == wanted) return child;
  }
  return nullptr;
}

std::vector<const Node*> Node::all() const {
  std::vector<const Node*> found;
  for (std::vector<const Node*> left = {this}; !left.empty();) {
    const Node* node = found.emplace_back(left.back());
    left.pop_back();
    left.insert(left.end(), node->children.rbegin(), node->children.rend());
  }
  return found;
}

std::vector<const Node*> Node::all(Kind wanted) const {
  std::vector<const Node*> found = all();
  std::erase_if(found, [&](const Node* node) { return node->kind != wanted; });
  return found;
}

Tree::Tree(Dialect dialect, std::string text, std::string_view printed)
    : dialect_(dialect), text_(std::make_unique<std::string>(std::move(text))) {
  const std::string& all = *text_;
  for (size_t at = 0; at < all.size(); ++at) {
    const bool is_break = all[at] == '\n' || (all[at] == '\r' && all[at + 1] != '\n');
    if (is_break) line_starts_.push_back(at + 1);
  }
  read(printed);
  if (nodes_.empty()) nodes_.push_back({Kind::kBlock});
}

void Tree::read(std::string_view printed) {
  std::vector<Node*> path;
  for (const std::string_view line : split(printed, '\n')) {
    std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() < 6) continue;
    fields.resize(7);
    // If it is no number, the line is passed over.
    const auto number = [&](int field) {
      return number_in<size_t>(fields[field]).value_or(SIZE_MAX);
    };
    const size_t depth = number(0);
    if (depth > path.size()) continue;
    path.resize(depth);
    // What a macro or the compiler itself wrote has no place in the text.
    if (number(3) > number(4) || number(4) > text_->size()) continue;
    Node& node = nodes_.emplace_back(Node{
        named<Kind>(kKindNames, fields[1]), named<Role>(kRoleNames, fields[2]), number(3),
        number(4), between(number(3), number(4)), std::string(fields[5]), std::string(fields[6])});
    if (depth > 0) {
      node.parent = path.back();
      path.back()->children.push_back(&node);
    }
    path.push_back(&node);
  }
  for (Node& node : nodes_) {
    std::stable_sort(
        node.children.begin(), node.children.end(),
        [](const Node* left, const Node* right) { return left->begin < right->begin; });
  }
}

int Tree::line_of(size_t offset) const {
  return static_cast<int>(std::upper_bound(line_starts_.begin(), line_starts_.end(), offset) -
                          line_starts_.begin());
}

}  // namespace sharkcheck::syntax
