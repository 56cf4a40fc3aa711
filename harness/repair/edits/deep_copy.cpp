#include "harness/repair/edits/deep_copy.h"

#include <fmt/format.h>

#include <algorithm>

#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

bool imports(const Proposals& proposals, std::string_view start, std::string_view name) {
  const std::vector<const Node*>& top = proposals.tree.root().children;
  return std::any_of(top.begin(), top.end(), [&](const Node* statement) {
    return statement->text.starts_with(start) && statement->text.find(name) != std::string::npos &&
           statement->text.find(" as ") == std::string::npos;
  });
}

/// Ways to copy `value` with the constructors of `record`, or with its own copy().
std::vector<std::string> java_copies(const Node& record, const std::string& value) {
  std::vector<const Node*> fields;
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

}  // namespace

std::string python_deep_copy(const Proposals& proposals) {
  return imports(proposals, "import ", "copy") ? "copy.deepcopy" : "deepcopy";
}

void add_python_import(const Proposals& proposals, Edit& edit) {
  if (imports(proposals, "import ", "copy") || imports(proposals, "from copy ", "deepcopy")) return;
  const std::vector<const Node*>& top = proposals.tree.root().children;
  const auto first = std::find_if(top.begin(), top.end() - 1, [](const Node* statement) {
    return !statement->text.starts_with("from __future__") &&
           statement->text.find_first_of("\"'") != 0;
  });
  edit.splices.push_back(proposals.insertion({*first, false}, "from copy import deepcopy"));
}

std::vector<std::string> deep_java_copies(const SyntaxTree& tree, const std::string& type,
                                          const std::string& value) {
  std::vector<std::string> copies;
  const std::string each = "each" + std::to_string(std::count(type.begin(), type.end(), '['));
  if (type.ends_with("[]")) {
    for (const std::string& copy : deep_java_copies(tree, type.substr(0, type.size() - 2), each)) {
      copies.push_back(fmt::format("java.util.Arrays.stream({}).map({} -> {}).toArray({}::new)",
                                   value, each, copy, type));
    }
    if (copies.empty()) copies.push_back(value + ".clone()");
  } else if (const size_t open = type.find("List<"); open != std::string::npos) {
    const std::string element = type.substr(open + 5, type.size() - open - 6);
    for (const std::string& copy : deep_java_copies(tree, element, "entry")) {
      copies.push_back(fmt::format(
          "{}.stream().map(entry -> {}).collect(java.util.stream.Collectors.toCollection("
          "java.util.ArrayList::new))",
          value, copy));
    }
  }
  for (const Node* record : tree.root().all(Kind::kRecord)) {
    if (record->type != type) continue;
    for (const std::string& copy : java_copies(*record, value)) {
      copies.push_back(copy);
      copies.push_back(fmt::format("{} == null ? null : {}", value, copy));
    }
  }
  return copies;
}

}  // namespace sharkcheck::repairing
