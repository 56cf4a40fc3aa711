#include "harness/programs/locate/slice/code.h"

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::locating {
namespace {

using syntax::Kind;
using syntax::Node;

/// Whether `node` or a node below it is `wanted`. Functions within it are not looked into.
bool holds(const Node& node, bool (*wanted)(const Node&)) {
  return wanted(node) || std::ranges::any_of(node.children, [&](const Node* child) {
           return child->kind != Kind::kFunction && holds(*child, wanted);
         });
}

bool is_compound(const Node& node) {
  return node.kind == Kind::kBlock || node.kind == Kind::kRecord || node.kind == Kind::kIf ||
         node.kind == Kind::kLoop;
}

/// Adds the plain variables that are assigned to in `node`.
void add_assigned(const Node& node, bool is_target, std::set<std::string>& names) {
  if (node.kind == Kind::kFunction || node.kind == Kind::kIndex || node.kind == Kind::kMember)
    return;
  const bool is_set = node.kind == Kind::kName
                          ? is_target || node.role == syntax::Role::kTarget
                          : node.kind == Kind::kVariable && (is_target || !node.children.empty());
  if (is_set) names.insert(node.name);
  for (const Node* child : node.children) {
    add_assigned(*child, node.kind == Kind::kAssign ? child == node.children[0] : is_target, names);
  }
}

}  // namespace

void Code::add(syntax::Tree tree, int offset) {
  offset_ = offset;
  add_statement(trees_.emplace_back(std::move(tree)).root());
}

const Code::Line& Code::operator[](int line) const {
  static const Line no_code;
  const auto found = lines_.find(line);
  return found == lines_.end() ? no_code : found->second;
}

void Code::add_statement(const Node& node) {
  if (node.kind == Kind::kIf || node.kind == Kind::kLoop) {
    add_decision(node);
  } else if (node.kind == Kind::kFunction || holds(node, is_compound)) {
    for (const Node* child : node.children) {
      const bool is_parameter = node.kind == Kind::kFunction && child->kind == Kind::kVariable;
      if (!is_parameter) add_statement(*child);
      if (is_parameter && contains(child->text, '&'))
        lines_[line_at(node.begin)].takes_reference = true;
    }
  } else {
    add_part(node);
  }
}

void Code::add_decision(const Node& node) {
  const bool guards_jump = holds(node, [](const Node& inner) { return inner.is_jump(); });
  const auto mark = [&](size_t begin, size_t end) {
    for (int number = line_at(begin); number <= line_at(end); ++number) {
      Line& line = lines_[number];
      line.governs_until = std::max(line.governs_until, line_at(node.end - 1));
      line.is_loop |= node.kind == Kind::kLoop;
      line.guards_jump |= guards_jump;
    }
  };
  mark(node.begin, node.begin);
  if (node.kind == Kind::kIf) add_assigned(node, false, lines_[line_at(node.begin)].assigned);
  if (node.kind == Kind::kLoop) {
    for (int number = line_at(node.begin); number <= line_at(node.end - 1); ++number)
      lines_[number].loop = line_at(node.begin);
  }
  for (const Node* child : node.children) {
    if (child->role == syntax::Role::kBody) {
      add_statement(*child);
    } else {
      mark(child->begin, child->end - 1);
      add_part(*child);
    }
  }
}

void Code::add_part(const Node& node) {
  std::set<int> numbers;
  for (int number = line_at(node.begin); number <= line_at(node.end - 1); ++number)
    numbers.insert(number);
  // The body of a function within it has lines of its own.
  size_t done = 0;
  for (const Node* body : node.all(Kind::kBlock)) {
    if (body->begin < done) continue;
    done = body->end;
    add_statement(*body);
    numbers.erase(numbers.upper_bound(line_at(body->begin)),
                  numbers.upper_bound(line_at(done - 1)));
  }
  if (const auto lists = node.all(Kind::kList); !lists.empty()) {
    for (const Node* item : lists[0]->children)
      lines_[line_at(node.begin)].item_lines.push_back(line_at(item->begin));
  }
  for (const int number : numbers) {
    lines_[number].parts.push_back(&node);
    add_assigned(node, false, lines_[number].assigned);
  }
}

}  // namespace sharkcheck::locating
