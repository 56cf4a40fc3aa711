#include <fmt/format.h>

#include <algorithm>

#include "harness/repair/edits/deep_copy.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Below any edit that mends the program's own restoring, which says more about the fault.
constexpr double kOdds = 0.04;

struct Backup {
  std::string save;
  std::string restore;
};

std::optional<Backup> native_backup(const Proposals& proposals, const Node& state,
                                    const std::string& saved) {
  const size_t bracket = state.text.find('[', state.text.rfind(state.name));
  if (state.type.find('[') == std::string::npos) {
    const std::string type = proposals.is(Language::kC) ? "__typeof__(" + state.name + ")" : "auto";
    return Backup{fmt::format("{} {} = {};", type, saved, state.name),
                  fmt::format("{} = {};", state.name, saved)};
  }
  // A pointer or a parameter does not know its size.
  if (bracket == std::string_view::npos || state.is_in(Kind::kFunction)) return std::nullopt;
  const std::string& text = proposals.tree.text();
  const bool has_header = text.find("string.h") != std::string::npos ||
                          text.find("cstring") != std::string::npos ||
                          text.find("stdc++.h") != std::string::npos;
  const auto copy = [&](const std::string& to, const std::string& from) {
    return fmt::format("{}memcpy({}, {}, sizeof {});", has_header ? "" : "__builtin_", to, from,
                       saved);
  };
  const char* type_of = proposals.is(Language::kC) ? "__typeof__" : "decltype";
  return Backup{fmt::format("{}({}) {};\n{}", type_of, state.name, saved, copy(saved, state.name)),
                copy(state.name, saved)};
}

std::optional<Backup> backup_of(const Proposals& proposals, const Node& state) {
  const std::string& name = state.name;
  const std::string saved = name + "_before";
  if (is_native(proposals.tree.dialect())) return native_backup(proposals, state, saved);
  if (proposals.is(Language::kPython)) {
    return Backup{fmt::format("{} = {}({})", saved, python_deep_copy(proposals), name),
                  fmt::format("{}[:] = {}", name, saved)};
  }
  if (proposals.is(Language::kJavaScript)) {
    return Backup{fmt::format("const {} = JSON.parse(JSON.stringify({}));", saved, name),
                  fmt::format("Object.assign({}, {});", name, saved)};
  }
  const std::vector<std::string> copies = deep_java_copies(proposals.tree, state.type, name);
  if (copies.empty() || !state.type.ends_with("[]")) return std::nullopt;
  const size_t package_end = state.type.rfind('.') + 1;
  return Backup{fmt::format("{} {} = {};",
                            state.type.substr(state.type.starts_with("java.") ? 0 : package_end),
                            saved, copies.back()),
                fmt::format("System.arraycopy({0}, 0, {1}, 0, {1}.length);", saved, name)};
}

/// The globals and parameters that may hold the game: containers that are not tables of steps.
std::vector<const Node*> states_at(const Proposals& proposals, size_t offset) {
  std::vector<const Node*> states;
  for (const Variable& variable : proposals.names.visible_at(offset)) {
    const Node& declaration = *variable.declaration;
    const Node* value = declaration.is_in(Kind::kAssign) ? declaration.parent->children.back()
                                                         : declaration.part(Role::kValue);
    const bool is_table = value != nullptr && value->children.size() >= 8;
    const bool is_shared = variable.is_global() || declaration.is_in(Kind::kFunction);
    const auto is_written = [&] {
      const std::vector<const Node*> uses = proposals.tree.root().all(Kind::kName);
      return std::any_of(uses.begin(), uses.end(), [&](const Node* use) {
        return use->name == declaration.name && use->enclosing(Kind::kFunction) != nullptr;
      });
    };
    if (is_shared && !is_table && !proposals.names.is_scalar(declaration) && is_written()) {
      states.push_back(&declaration);
    }
  }
  return states;
}

/// Saves `states` before the statement `first`, and puts them back after `last`.
void propose_backup(Proposals& proposals, const std::vector<const Node*>& states, const Node& first,
                    const Node& last) {
  std::vector<std::string> names, saves, restores;
  for (const Node* state : states) {
    const std::optional<Backup> backup = backup_of(proposals, *state);
    if (!backup) continue;
    names.push_back(as_code(state->name));
    saves.push_back(backup->save);
    restores.push_back(backup->restore);
  }
  if (names.empty()) return;
  // One splice, so that the copy is in scope where it is put back, in a schema too.
  const std::string_view part = proposals.tree.between(first.begin, last.end);
  const bool has_block = first.is_in(Kind::kBlock);
  const std::string text = fmt::format(
      "{}{}{}{}{}", has_block ? "" : "{ ",
      proposals.insertion({&first, false}, join(saves, has_block ? "\n" : " ")).text, part,
      proposals.insertion({&first, true}, join(restores, has_block ? "\n" : " ")).text,
      has_block ? "" : " }");
  Edit edit{.splices = {proposals.replacement(part, text)},
            .what = fmt::format("save {} here, and restore afterwards", join(names, " and ")),
            .odds = kOdds / static_cast<double>(names.size()),
            .is_workaround = true};
  if (proposals.is(Language::kPython)) add_python_import(proposals, edit);
  proposals.add(std::move(edit));
}

}  // namespace

void propose_backups(Proposals& proposals, const Node& node) {
  const bool calls = node.kind == Kind::kStatement || node.kind == Kind::kDeclaration;
  if (!calls || !Names::recurses(node)) return;
  std::vector<std::pair<const Node*, const Node*>> spans;
  if (node.kind == Kind::kStatement) spans.emplace_back(&node, &node);
  if (node.is_in(Kind::kBlock)) {
    // The bite before the call is taken back too. A test that skips the choice stays outside.
    const std::vector<const Node*>& siblings = node.parent->children;
    auto first = std::find(siblings.begin(), siblings.end(), &node);
    while (first != siblings.begin() && first[-1]->kind != Kind::kIf) --first;
    if (!siblings.back()->is_jump()) spans.emplace_back(*first, siblings.back());
  }
  for (const auto& [first, last] : spans) {
    const std::vector<const Node*> states = states_at(proposals, first->begin);
    for (size_t at = 0; at < states.size(); ++at) {
      propose_backup(proposals, {states[at]}, *first, *last);
      for (size_t other = 0; other < at; ++other) {
        propose_backup(proposals, {states[other], states[at]}, *first, *last);
      }
    }
    propose_backup(proposals, states, *first, *last);
  }
}

}  // namespace sharkcheck::repairing
