#include <fmt/format.h>

#include <algorithm>

#include "harness/repair/edits/deep_copy.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Whether the value of `node` is stored or handed on.
bool is_handed_on(const Proposals& proposals, const Node& node) {
  if (node.is_in(Kind::kAssign)) return !is_target(node);
  if (node.is_in(Kind::kCall)) return !is_callee(proposals.tree, node);
  return (node.is_in(Kind::kVariable) && node.role == Role::kValue) || node.is_in(Kind::kReturn) ||
         (node.is_in(Kind::kList) && !is_target(node));
}

/// What `node` is, or makes a shallow copy of: `sea` for `sea[:]`, `list(sea)` and `sea.clone()`.
const Node* original_of(const Proposals& proposals, const Node& node) {
  if (node.kind == Kind::kName || node.kind == Kind::kMember) return &node;
  if (node.kind == Kind::kIndex) return node.text.ends_with(":]") ? node.children[0] : &node;
  const Node* found = nullptr;
  for (const Node* child : node.children) {
    const bool is_method = is_callee(proposals.tree, *child) && child->kind == Kind::kMember &&
                           !child->children.empty() && child->children[0]->name != "copy" &&
                           child->children[0]->name != "Arrays" &&
                           child->children[0]->name != "Array";
    if (is_method) return original_of(proposals, *child->children[0]);
    if (is_callee(proposals.tree, *child) || Proposals::value_of(*child)) continue;
    // A comprehension names its source last.
    if (found == nullptr || node.kind == Kind::kOther) found = original_of(proposals, *child);
  }
  return node.kind == Kind::kBinary || node.kind == Kind::kFunction ? nullptr : found;
}

void propose_python_copy(Proposals& proposals, const Node& node, const Node& original,
                         double odds) {
  const std::string copy = fmt::format("{}({})", python_deep_copy(proposals), original.text);
  Edit edit{{proposals.replacement(node.text, copy)},
            fmt::format("replace {} with {}", as_code(node.text), as_code(copy)),
            odds};
  add_python_import(proposals, edit);
  proposals.add(std::move(edit));
}

void propose_deep_copy(Proposals& proposals, const Node& node) {
  const Node* original = original_of(proposals, node);
  if (original == nullptr || Names::recurses(node)) return;
  const bool holds_state =
      !proposals.names.is_scalar(*original) ||
      (node.is_in(Kind::kAssign) && !proposals.names.is_scalar(*node.parent->children[0]));
  const double odds = !holds_state                ? 0.03
                      : original != &node         ? 2
                      : node.is_in(Kind::kAssign) ? 1.2
                                                  : 1;
  if (proposals.is(Language::kPython)) {
    propose_python_copy(proposals, node, *original, odds);
  } else if (proposals.is(Language::kJavaScript)) {
    // A judge's Node 16 has no structuredClone.
    proposals.replace(node.text, fmt::format("JSON.parse(JSON.stringify({}))", original->text),
                      odds);
    if (original == &node)
      proposals.replace(node.text, fmt::format("[...{}]", node.text), odds / 4);
  } else if (original->type == node.type || node.text.starts_with("new ")) {
    for (const std::string& copy :
         deep_java_copies(proposals.tree, original->type, std::string(original->text))) {
      const bool is_guarded = copy.find("== null") != std::string::npos;
      proposals.replace(node.text, copy, is_guarded ? 0.9 * odds : odds);
    }
  }
}

/// `[[0] * 4] * 4` and `Array(4).fill([])` hold one row four times.
void propose_own_rows(Proposals& proposals, const Node& node) {
  const auto& children = node.children;
  if (children.size() != 2) return;
  if (proposals.is(Language::kPython) && node.kind == Kind::kBinary &&
      children[0]->kind == Kind::kList && children[0]->children.size() == 1) {
    proposals.replace(
        node.text,
        fmt::format("[{} for _ in range({})]", children[0]->children[0]->text, children[1]->text),
        Proposals::value_of(*children[0]->children[0]) ? 0.01 : 2);
  }
  if (proposals.is(Language::kJavaScript) && node.kind == Kind::kCall &&
      children[0]->name == "fill") {
    proposals.replace(node.text,
                      fmt::format("{}().map(() => ({}))", children[0]->text, children[1]->text), 1);
  }
}

/// `System.arraycopy` of objects or rows shares them.
void propose_java_array_copy(Proposals& proposals, const Node& node) {
  if (node.kind != Kind::kCall || node.children.size() != 6 ||
      node.children[0]->name != "arraycopy")
    return;
  const Node& from = *node.children[1];
  for (const std::string& copy :
       deep_java_copies(proposals.tree, from.type, std::string(from.text))) {
    proposals.replace(from.text, copy, 1);
  }
}

/// `new Fish(old.x, old.y)` is a copy that forgets the fields that its constructor does not take.
void propose_forgotten_fields(Proposals& proposals, const Node& node) {
  if (node.kind != Kind::kCall || !node.text.starts_with("new ") || node.children.size() < 2)
    return;
  const Node& last = *node.children.back();
  const Node* statement = &node;
  while (!statement->is_in(Kind::kBlock) && statement->role != Role::kBody)
    statement = statement->parent;
  if (statement->kind == Kind::kRecord || last_name(last).empty()) return;
  const std::string_view original = last.text.substr(0, last.text.size() - last.name.size());
  for (const Variable& field : proposals.names.variables()) {
    if (field.scope->kind != Kind::kRecord || field.scope->type != node.type ||
        std::ranges::count(node.children, field.name(), &Node::name) > 0 ||
        std::ranges::count(field.scope->children, last.name, &Node::name) == 0)
      continue;
    const auto copy_to = [&](std::string_view copy) {
      return fmt::format("{0}.{2} = {1}{2};", copy, original, field.name());
    };
    if (node.parent == statement && statement->kind == Kind::kVariable) {
      proposals.insert({statement, true}, copy_to(statement->name), 2);
      continue;
    }
    const std::string before =
        fmt::format("{} copied = {};\n{}", field.scope->name, node.text, copy_to("copied"));
    const std::string text =
        proposals.insertion({statement, false}, before).text +
        spliced(statement->text, {proposals.replacement(node.text, "copied")}, statement->begin);
    proposals.add(
        {{proposals.replacement(statement->text,
                                statement->is_in(Kind::kBlock) ? text : "{ " + text + " }")},
         fmt::format("copy {} too", as_code(field.name())),
         2});
  }
}

/// A C++ reference for a value, or a value for a reference.
void propose_reference(Proposals& proposals, const Node& variable) {
  const std::string_view declared = variable.text.substr(0, variable.text.find_first_of("=[{("));
  const size_t sign = declared.find('&');
  const bool is_parameter = variable.is_in(Kind::kFunction);
  const double odds = !Names::recurses(*variable.enclosing(Kind::kFunction)) ? 0.2
                      : is_parameter                                         ? 2
                                                                             : 1;
  if (sign != std::string_view::npos) {
    if (declared.starts_with("const")) return;
    const bool is_spaced = declared[sign - 1] == ' ' || declared.substr(sign).starts_with("& ");
    proposals.add({{proposals.replacement(declared.substr(sign, 1), is_spaced ? "" : " ")},
                   fmt::format("make {} a copy, not a reference", as_code(variable.name)),
                   odds,
                   true});
    return;
  }
  const Node* value = variable.part(Role::kValue);
  const bool can_refer = is_parameter || (value != nullptr && value->kind != Kind::kList &&
                                          value->kind != Kind::kCall);
  const size_t name = declared.rfind(variable.name);
  if (can_refer && !proposals.names.is_scalar(variable) && name != std::string_view::npos &&
      variable.type.find('[') == std::string::npos && !variable.name.empty()) {
    proposals.add({{proposals.replacement(declared.substr(name, 0), "&")},
                   fmt::format("make {} a reference, not a copy", as_code(variable.name)),
                   0.5,
                   true});
  }
}

/// What a recursive function saves in a global is overwritten by the deeper calls.
void propose_own_backups(Proposals& proposals, const Node& function) {
  const std::vector<const Node*> blocks = function.all(Kind::kBlock);
  if (blocks.empty() || blocks[0]->children.empty()) return;
  const std::vector<const Node*> uses = proposals.tree.root().all(Kind::kName);
  Edit all{.odds = 6, .needs_own_build = true};
  size_t moved = 0;
  for (const Variable& variable : proposals.names.variables()) {
    const Node& declaration = *variable.declaration;
    const Node* value = declaration.part(Role::kValue);
    if (value != nullptr && value->kind == Kind::kList && value->children.size() > 2) continue;
    const bool is_static_local =
        function.contains(declaration) && declaration.text.starts_with("static ");
    const auto is_use_in = [&](bool inside) {
      return std::any_of(uses.begin(), uses.end(), [&](const Node* use) {
        return use->name == variable.name() && use != &declaration &&
               function.contains(*use) == inside;
      });
    };
    std::vector<Splice> splices;
    if (is_static_local) {
      splices = {proposals.replacement(
          declaration.text.substr(0, std::string_view("static ").size()), "")};
    } else if (variable.is_global() && variable.scope->contains(function) && is_use_in(true) &&
               !is_use_in(false)) {
      const Node* whole = &declaration;
      while (!whole->is_in(Kind::kBlock) && !whole->is_in(Kind::kRecord)) whole = whole->parent;
      std::string code = proposals.unindented(*whole);
      for (const char* modifier : {"private ", "public ", "static "})
        code = replaced(code, modifier, "");
      if (code.ends_with(';') || code.ends_with(',')) code.pop_back();
      splices = {proposals.insertion({blocks[0]->children[0], false}, proposals.statement(code))};
      // A declaration of it alone moves. Any other stays, and is hidden.
      const auto starts_alike = [&](const Node* other) { return other->begin == whole->begin; };
      const bool is_ended = proposals.tree.text()[whole->end] == ';';
      if (std::ranges::count_if(whole->parent->children, starts_alike) == 1 &&
          whole->all(Kind::kVariable).size() <= 1)
        splices.insert(splices.begin(), {whole->begin, whole->end + (is_ended ? 1 : 0), ""});
    } else {
      continue;
    }
    all.what = fmt::format("give each call its own {}", as_code(variable.name()));
    proposals.add({splices, all.what, 1.5, true});
    all.splices.insert(all.splices.end(), splices.begin(), splices.end());
    ++moved;
  }
  all.what = "give each call its own saved state";
  if (moved > 1) proposals.add(std::move(all));
}

}  // namespace

void propose_copies(Proposals& proposals, const Node& node) {
  if (node.kind == Kind::kFunction && Names::recurses(node)) propose_own_backups(proposals, node);
  if (proposals.is(Language::kCxx) && node.kind == Kind::kVariable &&
      node.enclosing(Kind::kFunction) != nullptr) {
    propose_reference(proposals, node);
  }
  if (is_native(proposals.tree.dialect())) return;
  if (is_handed_on(proposals, node)) propose_deep_copy(proposals, node);
  propose_own_rows(proposals, node);
  if (!proposals.is(Language::kJava)) return;
  propose_java_array_copy(proposals, node);
  propose_forgotten_fields(proposals, node);
}

}  // namespace sharkcheck::repairing
