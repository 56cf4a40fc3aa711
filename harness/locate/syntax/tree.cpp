#include "harness/locate/syntax/tree.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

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

/// About 500 lines. Proposing edits takes more than linear time in this.
constexpr size_t kMostNodes = 2000;

std::vector<const Node*> nodes_in(const Node& top) {
  std::vector<const Node*> found;
  for (std::vector<const Node*> left = {&top}; !left.empty();) {
    const Node* node = found.emplace_back(left.back());
    left.pop_back();
    left.insert(left.end(), node->children.rbegin(), node->children.rend());
  }
  return found;
}

/// Cuts `node` into parts that are small enough to be kept or left out whole.
void add_parts(const Node& node, std::vector<const Node*>& parts) {
  if (nodes_in(node).size() <= kMostNodes / 2) return parts.push_back(&node);
  for (const Node* child : node.children) add_parts(*child, parts);
}

/// The parts of `tree`: those on `lines`, what they name and so on, and then the nearest.
std::vector<const Node*> parts_by_relevance(const Tree& tree, std::span<const int> lines) {
  std::vector<const Node*> parts;
  add_parts(tree.root(), parts);
  std::multimap<std::string_view, const Node*> definitions;
  for (const Node* part : parts) {
    for (const Node* node : nodes_in(*part)) {
      const bool defines = node->kind == Kind::kVariable || node->role == Role::kTarget;
      if (node == part || (defines && node->enclosing(Kind::kFunction) == nullptr))
        definitions.emplace(node->name, part);
    }
  }
  definitions.erase("");
  std::vector<const Node*> ranked;
  std::set<const Node*> seen;
  const auto add = [&](const Node* part) {
    if (seen.insert(part).second) ranked.push_back(part);
  };
  const auto last_line = [&](const Node* part) { return tree.line_of(part->end); };
  for (const int line : lines) {
    const auto part = std::ranges::lower_bound(parts, line, {}, last_line);
    if (part != parts.end()) add(*part);
  }
  size_t done = 0;
  while (done < ranked.size()) {  // It grows meanwhile.
    for (const Node* use : nodes_in(*ranked[done++])) {
      while (const auto definition = definitions.extract(use->name)) add(definition.mapped());
    }
  }
  const int centre = lines.empty() ? tree.line_of(tree.text().size()) : lines[0];
  std::ranges::stable_sort(parts, {},
                           [&](const Node* part) { return std::abs(last_line(part) - centre); });
  std::ranges::for_each(parts, add);
  return ranked;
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

std::vector<const Node*> Node::all(Kind wanted) const {
  std::vector<const Node*> found = nodes_in(*this);
  std::erase_if(found, [&](const Node* node) { return node->kind != wanted; });
  return found;
}

Tree::Tree(Dialect dialect, std::string text, std::string_view printed)
    : dialect_(dialect), text_(std::move(text)) {
  for (size_t at = 0; at < text_.size(); ++at) {
    const bool is_break = text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n');
    if (is_break) line_starts_.push_back(at + 1);
  }
  read(printed);
  if (nodes_.empty()) nodes_.push_back({Kind::kBlock});
}

Tree::Tree(const Tree& whole, std::span<const int> lines)
    : dialect_(whole.dialect_), text_(whole.text_), line_starts_(whole.line_starts_) {
  std::map<const Node*, Node*> copies = {{&whole.root(), nullptr}};
  for (const Node* part : parts_by_relevance(whole, lines)) {
    if (copies.size() >= kMostNodes) break;
    for (const Node* node : nodes_in(*part)) copies[node];
    for (const Node* around = part; around != nullptr; around = around->parent) copies[around];
  }
  for (const Node* node : nodes_in(whole.root())) {
    if (!copies.contains(node)) continue;
    Node& copy = *(copies[node] = &nodes_.emplace_back(*node));
    copy.text = between(copy.begin, copy.end);
    copy.children.clear();
    // What lacks an operand or a branch is no longer of its kind.
    const auto is_kept = [&](const Node* child) { return copies.contains(child); };
    if (copy.kind != Kind::kBlock && copy.kind != Kind::kRecord && copy.kind != Kind::kFunction &&
        !std::ranges::all_of(node->children, is_kept))
      copy.kind = Kind::kOther;
    if (node->parent == nullptr) continue;
    copy.parent = copies[node->parent];
    copies[node->parent]->children.push_back(&copy);
  }
}

void Tree::read(std::string_view printed) {
  std::vector<Node*> path;
  for (const std::string_view line : split(printed, '\n')) {
    std::vector<std::string_view> fields = split(line, '\t');
    if (fields.size() < 6) continue;
    fields.resize(7);
    const auto number = [&](int field) { return std::stoul(std::string(fields[field])); };
    const size_t depth = number(0);
    if (depth > path.size()) continue;
    path.resize(depth);
    // What a macro or the compiler itself wrote has no place in the text.
    if (number(3) > number(4) || number(4) > text_.size()) continue;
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
