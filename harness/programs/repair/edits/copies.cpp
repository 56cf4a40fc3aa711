// Edits for state that branches of the search share, where each should have a copy.

#include "harness/programs/repair/edits/operators.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Whether the value of `node` is stored or handed on.
bool is_handed_on(const Proposals& out, const Node& node) {
  if (is_written(node) || is_callee(node) || is_statement(node) || node.kind == Kind::kVariable ||
      node.kind == Kind::kBlock)
    return false;
  if (node.is_in(Kind::kCall)) {
    return &original_of(out, *node.parent) != &node || out.names.function_called(*node.parent) ||
           node.parent->children[0]->name == "arraycopy";
  }
  const bool is_arrow_body = node.is_in(Kind::kFunction) && node.role == Role::kBody;
  const bool is_element = node.is_in(Kind::kOther) && node.parent->children[0] == &node &&
                          !node.parent->text.starts_with("...");
  return node.is_in(Kind::kAssign) || node.is_in(Kind::kVariable) || node.is_in(Kind::kReturn) ||
         node.is_in(Kind::kList) || is_element || is_arrow_body;
}

bool imports(const Proposals& out, std::string_view start, std::string_view name) {
  return std::ranges::any_of(out.tree.root().children, [&](const Node* statement) {
    return statement->text.starts_with(start) && contains(statement->text, name) &&
           !contains(statement->text, " as ");
  });
}

/// A call of a method or constructor of `record` that may copy `value`. Empty if it cannot.
std::string java_copy(const Node& record, const Node& method, const std::string& value) {
  const Nodes parameters = parameters_of(method);
  if (method.name != "<init>")
    return method.type == record.name && parameters.empty() ? value + "." + method.name + "()" : "";
  // A parameter takes the field of its name, or else the one at its place.
  const Nodes fields = parameters_of(record);
  if (parameters.empty() || parameters.size() > fields.size()) return "";
  std::vector<std::string> arguments;
  for (const Node* parameter : parameters) {
    const bool is_field = std::ranges::count(fields, parameter->name, &Node::name) > 0;
    const std::string& field = (is_field ? parameter : fields[arguments.size()])->name;
    arguments.push_back(parameter->type == record.type ? value
                                                       : fmt::format("{}.{}", value, field));
  }
  return fmt::format("new {}({})", record.name, join(arguments, ", "));
}

std::vector<std::string> java_copies(const Names& names, const std::string& type,
                                     const std::string& value) {
  std::vector<std::string> copies;
  if (type.ends_with("[]")) {
    const std::string each = "each" + std::to_string(std::ranges::count(type, '['));
    for (const std::string& copy : java_copies(names, type.substr(0, type.size() - 2), each)) {
      copies.push_back(fmt::format("java.util.Arrays.stream({}).map({} -> {}).toArray({}::new)",
                                   value, each, copy, type));
    }
    if (copies.empty()) copies.push_back(value + ".clone()");
  } else if (const size_t open = type.find("List<"); open != std::string::npos) {
    const std::string element = type.substr(open + 5, type.size() - open - 6);
    for (const std::string& copy : java_copies(names, element, "entry")) {
      copies.push_back(fmt::format(
          "{}.stream().map(entry -> {}).collect(java.util.stream.Collectors.toCollection("
          "java.util.ArrayList::new))",
          value, copy));
    }
  }
  for (const Node* record : names.records()) {
    if (record->type != type || is_enum(*record)) continue;
    for (const Node* method : record->all(Kind::kFunction)) {
      const std::string copy = java_copy(*record, *method, value);
      if (!copy.empty())
        copies.insert(copies.end(), {copy, fmt::format("{} == null ? null : {}", value, copy)});
    }
  }
  return copies;
}

std::vector<std::string> javascript_copies(const Proposals& out, const Sort& sort,
                                           const std::string& value) {
  std::vector<std::string> copies;
  const Sort* entry = sort.part(Sort::kEntry);
  // JSON would lose the methods of a class.
  for (const Node* record : out.names.records()) {
    for (const Node* method : record->all(Kind::kFunction)) {
      const Sort* result = &out.sorts.of(*method);
      if (result != &out.sorts.of(*record) || !parameters_of(*method).empty()) continue;
      if (result == &sort) copies.push_back(fmt::format("{}.{}()", value, method->name));
      if (result == entry)
        copies.push_back(fmt::format("{}.map((each) => each && each.{}())", value, method->name));
    }
  }
  const bool is_list = entry != nullptr || sort.part("[0]") != nullptr;
  if (entry == nullptr || entry->is_scalar())
    copies.push_back(is_list ? fmt::format("[...{}]", value) : fmt::format("{{ ...{} }}", value));
  copies.push_back(fmt::format("JSON.parse(JSON.stringify({}))", value));
  if (entry != nullptr && sort.part(Sort::kSubscript) == nullptr)
    copies.push_back(fmt::format("new Map({})", value));
  return copies;
}

}  // namespace

std::vector<std::string> copies_of(const Proposals& out, const Node& state) {
  const std::string value(spelling_of(state));
  if (out.is(Dialect::kJava)) return java_copies(out.names, out.sorts.of(state).type, value);
  if (out.is(Dialect::kJavaScript)) return javascript_copies(out, out.sorts.of(state), value);
  if (!out.is(Dialect::kPython)) return {};
  return {fmt::format("{}deepcopy({})", imports(out, "import ", "copy") ? "copy." : "", value)};
}

void add_copying(Proposals& out, Edit edit) {
  if (out.is(Dialect::kPython) && !imports(out, "import ", "copy") &&
      !imports(out, "from copy ", "deepcopy")) {
    const Nodes& top = out.tree.root().children;
    const auto first = std::find_if(top.begin(), top.end() - 1, [](const Node* statement) {
      return !statement->text.starts_with("from __future__") &&
             statement->text.find_first_of("\"'") != 0;
    });
    edit.splices.push_back(out.insertion({*first, false}, "from copy import deepcopy"));
  }
  out.add(std::move(edit));
}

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
  if (is_native(out.tree.dialect()) || out.names.recurses(node) || !is_handed_on(out, node)) return;
  const Node& original = original_of(out, node);
  // A list of several things is no copy of one of them.
  const bool is_bundle = node.kind == Kind::kList && node.children.size() > 1;
  if (is_bundle || node.text.starts_with("...") || !out.names.is_place(original) ||
      out.names.is_constant(original) || out.sorts.of(original).is_scalar() ||
      (original.type != node.type && !node.text.starts_with("new ")))
    return;
  for (const std::string& copy : copies_of(out, original))
    add_copying(out, out.substitution(node, copy));
}

void own_rows(Proposals& out, const Node& node) {
  const Nodes& children = node.children;
  if (children.size() != 2) return;
  if (out.is(Dialect::kPython) && operator_of(node) == "*" && children[0]->kind == Kind::kList &&
      children[0]->children.size() == 1 && !out.names.is_constant(*children[0]->children[0])) {
    out.replace(node, fmt::format("[{} for _ in range({})]", children[0]->children[0]->text,
                                  children[1]->text));
  }
  if (out.is(Dialect::kJavaScript) && children[0]->name == "fill" &&
      !out.names.is_constant(*children[1]))
    out.replace(node, fmt::format("{}().map(() => ({}))", children[0]->text, children[1]->text));
}

void toggle_reference(Proposals& out, const Node& node) {
  if (!out.is(Dialect::kCxx) || out.names.variable_of(node) == nullptr || out.names.is_global(node))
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
  if (!can_refer || out.sorts.of(node).is_scalar() || contains(node.type, '[')) return;
  out.add({.splices = {out.replacement(declared.substr(name, 0), "&")},
           .what = say("make {name} a reference, not a copy", {{"name", as_code(node.name)}}),
           .needs_own_build = true});
}

void copy_fields(Proposals& out, const Node& node) {
  if (!node.text.starts_with("new ") || node.children.size() < 2 || out.is(Dialect::kCxx)) return;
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

}  // namespace sharkcheck::repairing
