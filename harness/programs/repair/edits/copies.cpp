// Edits for state that branches of the search share, and should not.

#include "harness/programs/repair/edits/deep_copy.h"
#include "harness/programs/repair/edits/operators.h"

namespace sharkcheck::repairing {
namespace {

/// Whether the value of `node` is stored or handed on.
bool is_handed_on(const Proposals& out, const Node& node) {
  if (is_written(node) || is_callee(node) || is_statement(node) || node.kind == Kind::kVariable ||
      node.kind == Kind::kBlock)
    return false;
  const bool is_arrow_body = node.is_in(Kind::kFunction) && node.role == Role::kBody;
  const bool is_element = node.is_in(Kind::kOther) && node.parent->children[0] == &node &&
                          !node.parent->text.starts_with("...");
  return node.is_in(Kind::kAssign) || node.is_in(Kind::kVariable) || node.is_in(Kind::kReturn) ||
         node.is_in(Kind::kList) || is_element || is_arrow_body ||
         (node.is_in(Kind::kCall) && &original_of(out, *node.parent) != &node) ||
         (node.is_in(Kind::kCall) && out.names.function_called(*node.parent) != nullptr);
}

struct Backup {
  std::string save;
  std::string restore;
};

std::optional<Backup> backup_of(const Proposals& out, const Node& state) {
  const std::string& name = state.name;
  const std::string saved = name + "_before";
  if (is_native(out.tree.dialect())) {
    const std::string declared =
        fmt::format("{}({}) {}", out.is(Dialect::kC) ? "__typeof__" : "decltype", name, saved);
    if (state.type.find('[') == std::string::npos) {
      return Backup{fmt::format("{} = {};", out.is(Dialect::kC) ? declared : "auto " + saved, name),
                    fmt::format("{} = {};", name, saved)};
    }
    // A pointer or a parameter does not know its size.
    if (state.part(Role::kSize) == nullptr || state.is_in(Kind::kFunction)) return std::nullopt;
    const auto copy = [&](const std::string& to, const std::string& from) {
      return fmt::format("__builtin_memcpy({}, {}, sizeof {});", to, from, saved);
    };
    return Backup{fmt::format("{};\n{}", declared, copy(saved, name)), copy(name, saved)};
  }
  const std::vector<std::string> copies = copies_of(out, out.sorts.of(state), name);
  if (copies.empty()) return std::nullopt;
  if (out.is(Dialect::kPython))
    return Backup{fmt::format("{} = {}", saved, copies[0]), fmt::format("{}[:] = {}", name, saved)};
  if (out.is(Dialect::kJavaScript)) {
    return Backup{fmt::format("const {} = {};", saved, copies[0]),
                  fmt::format("Object.assign({}, {});", name, saved)};
  }
  if (!state.type.ends_with("[]")) return std::nullopt;
  const size_t package_end = state.type.starts_with("java.") ? 0 : state.type.rfind('.') + 1;
  return Backup{fmt::format("{} {} = {};", state.type.substr(package_end), saved, copies.back()),
                fmt::format("System.arraycopy({0}, 0, {1}, 0, {1}.length);", saved, name)};
}

/// Saves `states` before the statement `first`, and puts them back after `last`.
void add_backup(Proposals& out, const Nodes& states, const Node& first, const Node& last) {
  std::vector<std::string> names, saves, restores;
  for (const Node* state : states) {
    const std::optional<Backup> backup = backup_of(out, *state);
    if (!backup) continue;
    names.push_back(as_code(state->name));
    saves.push_back(backup->save);
    restores.push_back(backup->restore);
  }
  if (names.empty()) return;
  // One splice, so that the copy is in scope where it is put back, in a schema too.
  const std::string_view part = out.tree.between(first.begin, last.end);
  const std::string text = out.insertion({&first, false}, join(saves, "\n")).text +
                           std::string(part) +
                           out.insertion({&first, true}, join(restores, "\n")).text;
  Edit edit{
      .splices = {out.replacement(part, first.is_in(Kind::kBlock) ? text : "{ " + text + " }")},
      .what = say("save {names} here, and restore afterwards", {{"names", join(names, ", ")}}),
      .is_workaround = true};
  add_import(out, edit);
  out.add(std::move(edit));
}

/// The splices that give each call of `function` its own `variable`, if only that function uses it.
std::vector<Splice> localizing(const Proposals& out, const Node& function, const Node& variable) {
  const Nodes& uses = out.names.uses_of(variable);
  const Node* body =
      function.part(Role::kBody) ? function.part(Role::kBody) : function.children.back();
  if (uses.empty() || !function.contains(*uses[0]) || !function.contains(*uses.back()) ||
      out.names.is_constant(variable) || body->children.empty() ||
      variable.enclosing(Kind::kRecord) != function.enclosing(Kind::kRecord))
    return {};
  const Node& whole = statement_of(variable);
  std::string code = out.unindented(whole);
  for (const char* modifier : {"private ", "public ", "static "})
    code = replaced(code, modifier, "");
  if (function.contains(variable)) return {out.replacement(whole.text, code)};
  if (code.ends_with(';') || code.ends_with(',')) code.pop_back();
  std::vector<Splice> splices = {out.insertion({body->children[0]}, out.statement(code))};
  // A declaration of it alone moves. Any other stays, and is hidden.
  const bool is_ended = out.tree.text()[whole.end] == ';';
  if (!shares_type(whole) && whole.all(Kind::kVariable).size() <= 1)
    splices.insert(splices.begin(), {whole.begin, whole.end + (is_ended ? 1 : 0), ""});
  return splices;
}

}  // namespace

const Node& original_of(const Proposals& out, const Node& node) {
  if (node.kind == Kind::kIndex && node.text.ends_with(":]")) return *node.children[0];
  if (out.names.is_place(node) || node.kind == Kind::kBinary || node.kind == Kind::kFunction)
    return node;
  const Node* found = &node;
  for (const Node* child : node.children) {
    const bool is_method = is_callee(*child) && !child->children.empty();
    const Node& inner = original_of(out, is_method ? *child->children[0] : *child);
    // A comprehension names its source last.
    if (out.names.is_place(inner) && !out.sorts.of(inner).is_scalar() &&
        (found == &node || node.kind == Kind::kOther))
      found = &inner;
  }
  return *found;
}

void copy_deeply(Proposals& out, const Node& node) {
  if (is_native(out.tree.dialect()) || out.names.recurses(node)) return;
  const bool is_bulk_source = node.is_in(Kind::kCall) && sibling(node, -1) != nullptr &&
                              sibling(node, -1)->name == "arraycopy";
  if (!is_handed_on(out, node) && !is_bulk_source) return;
  const Node& original = original_of(out, node);
  // A list of several things is no copy of one of them.
  const bool is_bundle = node.kind == Kind::kList && node.children.size() > 1;
  if (is_bundle || node.text.starts_with("...") || !out.names.is_place(original) ||
      out.names.is_constant(original) || out.sorts.of(original).is_scalar() ||
      (original.type != node.type && !node.text.starts_with("new ")))
    return;
  for (const std::string& copy :
       copies_of(out, out.sorts.of(original), std::string(original.text))) {
    const bool is_shorthand = node.is_in(Kind::kOther) && node.parent->text == node.text;
    const bool is_body = node.role == Role::kBody && copy.starts_with('{');
    Edit edit{
        {out.replacement(node.text, is_shorthand ? node.name + ": " + copy
                                    : is_body    ? "(" + copy + ")"
                                                 : copy)},
        say("replace {old} with {new}", {{"old", as_code(node.text)}, {"new", as_code(copy)}})};
    add_import(out, edit);
    out.add(std::move(edit));
  }
}

void own_rows(Proposals& out, const Node& node) {
  const Nodes& children = node.children;
  if (children.size() != 2) return;
  if (out.is(Dialect::kPython) && operator_of(node) == "*" && children[0]->kind == Kind::kList &&
      children[0]->children.size() == 1 && !out.names.is_constant(*children[0]->children[0])) {
    out.replace(node.text, fmt::format("[{} for _ in range({})]", children[0]->children[0]->text,
                                       children[1]->text));
  }
  if (out.is(Dialect::kJavaScript) && children[0]->name == "fill" &&
      !out.names.is_constant(*children[1])) {
    out.replace(node.text,
                fmt::format("{}().map(() => ({}))", children[0]->text, children[1]->text));
  }
}

void copy_fields(Proposals& out, const Node& node) {
  if (node.kind != Kind::kCall || !node.text.starts_with("new ") || node.children.size() < 2 ||
      out.is(Dialect::kCxx))
    return;
  const Node& last = *node.children.back();
  const Node& statement = statement_of(node);
  const Sort& record = out.sorts.of(node);
  if (!is_statement(statement) || last_name(last).empty() || !record.part("." + last.name)) return;
  const std::string_view original = last.text.substr(0, last.text.size() - last.name.size());
  for (const auto& [step, sort] : record.parts) {
    const std::string field = step.substr(1);
    if (std::ranges::count(node.children, field, &Node::name) > 0) continue;
    const auto copy_to = [&](std::string_view copy) {
      return fmt::format("{0}.{2} = {1}{2};", copy, original, field);
    };
    if (node.is_in(Kind::kVariable) || node.is_in(Kind::kAssign)) {
      const Node& holder = node.is_in(Kind::kAssign) ? *node.parent->children[0] : *node.parent;
      if (statement.is_in(Kind::kBlock)) {
        out.insert({&statement, true}, copy_to(spelling_of(holder)));
        continue;
      }
    }
    const std::string before = fmt::format(
        "{} copied = {};\n{}", out.is(Dialect::kJava) ? node.children[0]->text : "const", node.text,
        copy_to("copied"));
    const std::string text =
        out.insertion({&statement, false}, before).text +
        spliced(statement.text, {out.replacement(node.text, "copied")}, statement.begin);
    out.add({{out.replacement(statement.text,
                              statement.is_in(Kind::kBlock) ? text : "{ " + text + " }")},
             say("copy {field} too", {{"field", as_code(field)}})});
  }
}

void toggle_reference(Proposals& out, const Node& node) {
  if (!out.is(Dialect::kCxx) || node.kind != Kind::kVariable ||
      out.names.variable_of(node) == nullptr || out.names.is_global(node))
    return;
  const std::string_view declared = node.text.substr(0, node.text.find_first_of("=[{(:"));
  const size_t sign = declared.find('&');
  const size_t name = declared.rfind(node.name);
  const Node* value = node.part(Role::kValue);
  if (declared.starts_with("const") || name == std::string_view::npos) return;
  // Each costs a build, so it must show a sign of the fault: a reference that the search shares, or
  // a copy that is changed.
  const bool is_searching = out.names.recurses(routine_of(node));
  if (sign != std::string_view::npos) {
    if (!is_searching && (value == nullptr || out.sorts.of(node).parts.empty())) return;
    const bool is_spaced = declared[sign - 1] == ' ' || declared.substr(sign).starts_with("& ");
    out.add({.splices = {out.replacement(declared.substr(sign, 1), is_spaced ? "" : " ")},
             .what = say("make {name} a copy, not a reference", {{"name", as_code(node.name)}}),
             .needs_own_build = true});
    return;
  }
  const bool can_refer = node.is_in(Kind::kFunction) ? !is_searching
                         : node.is_in(Kind::kLoop)   ? true
                                                     : value != nullptr && is_access(*value);
  if (!can_refer || out.sorts.of(node).is_scalar() || node.type.find('[') != std::string::npos)
    return;
  out.add({.splices = {out.replacement(declared.substr(name, 0), "&")},
           .what = say("make {name} a reference, not a copy", {{"name", as_code(node.name)}}),
           .needs_own_build = true});
}

void make_local(Proposals& out, const Node& node) {
  if (node.kind != Kind::kCall || !out.names.recurses(node)) return;
  const Node& function = routine_of(node);
  Edit all{.what = say("give each call its own saved state"), .needs_own_build = true};
  std::vector<Edit> each;
  for (const Node* variable : out.names.visible_at({&node})) {
    const bool is_static =
        !variable->is_in(Kind::kFunction) && statement_of(*variable).text.starts_with("static ");
    if (!out.names.is_global(*variable) && !is_static) continue;
    const std::vector<Splice> splices = localizing(out, function, *variable);
    const auto is_taken = [&](const Splice& other) { return other.text == splices.back().text; };
    if (splices.empty() || std::ranges::any_of(all.splices, is_taken)) continue;
    each.push_back(
        {.splices = splices,
         .what = say("give each call its own {name}", {{"name", as_code(variable->name)}}),
         .needs_own_build = true});
    all.splices.insert(all.splices.end(), splices.begin(), splices.end());
  }
  if (each.size() > 1) out.add(std::move(all));
  for (Edit& edit : each) out.add(std::move(edit));
}

void save_and_restore(Proposals& out, const Node& node) {
  if ((node.kind != Kind::kStatement && !declares(node)) || !out.names.recurses(node)) return;
  constexpr size_t kMostStatements = 40;
  std::vector<std::pair<const Node*, const Node*>> spans;
  if (!declares(node)) spans.emplace_back(&node, &node);
  if (node.is_in(Kind::kBlock) && !node.parent->children.back()->is_jump() &&
      node.parent->children.size() <= kMostStatements) {
    // The bite before the call is taken back too. A test that skips the choice stays outside.
    const Node* first = &node;
    while (sibling(*first, -1) != nullptr && sibling(*first, -1)->kind != Kind::kIf)
      first = sibling(*first, -1);
    spans.emplace_back(first, node.parent->children.back());
  }
  for (const auto& [first, last] : spans) {
    Nodes states = out.names.visible_at({first});
    std::erase_if(states, [&](const Node* variable) {
      return (!out.names.is_global(*variable) && !variable->is_in(Kind::kFunction)) ||
             out.sorts.of(*variable).parts.empty() || out.names.is_constant(*variable);
    });
    constexpr size_t kMostStates = 6;
    states.resize(std::min(states.size(), kMostStates));
    for (const Node* state : states) add_backup(out, {state}, *first, *last);
    for (size_t at = 0; at < states.size(); ++at) {
      for (size_t other = 0; other < at; ++other)
        add_backup(out, {states[at], states[other]}, *first, *last);
    }
    add_backup(out, states, *first, *last);
  }
}

}  // namespace sharkcheck::repairing
