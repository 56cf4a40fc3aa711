#include "harness/programs/repair/edits/deep_copy.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

bool imports(const Proposals& out, std::string_view start, std::string_view name) {
  const Nodes& top = out.tree.root().children;
  return std::any_of(top.begin(), top.end(), [&](const Node* statement) {
    return statement->text.starts_with(start) && statement->text.find(name) != std::string::npos &&
           statement->text.find(" as ") == std::string::npos;
  });
}

/// Ways to copy `value` with the constructors of `record`, or with its own copy().
std::vector<std::string> java_copies(const Node& record, const std::string& value) {
  Nodes fields;
  std::copy_if(record.children.begin(), record.children.end(), std::back_inserter(fields),
               [](const Node* child) { return child->kind == Kind::kVariable; });
  std::vector<std::string> copies;
  for (const Node* method : record.children) {
    if (method->kind != Kind::kFunction) continue;
    if (method->type == record.name && method->children.size() == 1) {
      copies.push_back(fmt::format("{}.{}()", value, method->name));
    }
    if (method->name != "<init>") continue;
    std::vector<std::string> arguments;
    for (const Node* parameter : method->children) {
      if (parameter->kind != Kind::kVariable) continue;
      const auto named = std::find_if(fields.begin(), fields.end(), [&](const Node* field) {
        return field->name == parameter->name;
      });
      if (parameter->type == record.type) {
        arguments.push_back(value);
      } else if (named != fields.end() || arguments.size() < fields.size()) {
        arguments.push_back(value + "." +
                            (named != fields.end() ? *named : fields[arguments.size()])->name);
      }
    }
    if (!arguments.empty())
      copies.push_back(fmt::format("new {}({})", record.name, join(arguments, ", ")));
  }
  return copies;
}

std::vector<std::string> deep_java_copies(const Names& names, const std::string& type,
                                          const std::string& value) {
  std::vector<std::string> copies;
  const std::string each = "each" + std::to_string(std::count(type.begin(), type.end(), '['));
  if (type.ends_with("[]")) {
    for (const std::string& copy : deep_java_copies(names, type.substr(0, type.size() - 2), each)) {
      copies.push_back(fmt::format("java.util.Arrays.stream({}).map({} -> {}).toArray({}::new)",
                                   value, each, copy, type));
    }
    if (copies.empty()) copies.push_back(value + ".clone()");
  } else if (const size_t open = type.find("List<"); open != std::string::npos) {
    const std::string element = type.substr(open + 5, type.size() - open - 6);
    for (const std::string& copy : deep_java_copies(names, element, "entry")) {
      copies.push_back(fmt::format(
          "{}.stream().map(entry -> {}).collect(java.util.stream.Collectors.toCollection("
          "java.util.ArrayList::new))",
          value, copy));
    }
  }
  for (const Node* record : names.records()) {
    if (record->type != type || is_enum(*record)) continue;
    for (const std::string& copy : java_copies(*record, value)) {
      copies.push_back(copy);
      copies.push_back(fmt::format("{} == null ? null : {}", value, copy));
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
    if (&out.sorts.of(*record) != &sort && &out.sorts.of(*record) != entry) continue;
    for (const Node* method : record->all(Kind::kFunction)) {
      if (&out.sorts.of(*method) != &out.sorts.of(*record) || !parameters_of(*method).empty())
        continue;
      copies.push_back(&out.sorts.of(*record) == entry
                           ? fmt::format("{}.map((each) => each && each.{}())", value, method->name)
                           : fmt::format("{}.{}()", value, method->name));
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

std::vector<std::string> copies_of(const Proposals& out, const Sort& sort,
                                   const std::string& value) {
  if (out.is(Dialect::kJava)) return deep_java_copies(out.names, sort.type, value);
  if (out.is(Dialect::kJavaScript)) return javascript_copies(out, sort, value);
  if (!out.is(Dialect::kPython)) return {};
  return {fmt::format("{}deepcopy({})", imports(out, "import ", "copy") ? "copy." : "", value)};
}

void add_import(const Proposals& out, Edit& edit) {
  if (!out.is(Dialect::kPython) || imports(out, "import ", "copy") ||
      imports(out, "from copy ", "deepcopy"))
    return;
  const Nodes& top = out.tree.root().children;
  const auto first = std::find_if(top.begin(), top.end() - 1, [](const Node* statement) {
    return !statement->text.starts_with("from __future__") &&
           statement->text.find_first_of("\"'") != 0;
  });
  edit.splices.push_back(out.insertion({*first, false}, "from copy import deepcopy"));
}

}  // namespace sharkcheck::repairing
