#include "harness/programs/repair/edits/sorts.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace sharkcheck::repairing {
namespace {

template <class MaybeConstSort>
MaybeConstSort* root_of(MaybeConstSort* sort) {
  while (sort->merged_into != nullptr) sort = sort->merged_into;
  return sort;
}

constexpr size_t kLongestTuple = 7;

/// The step to the entry at a fixed place.
std::string step_to(size_t place) {
  return place < kLongestTuple ? fmt::format("[{}]", place) : Sort::kEntry;
}

// The standard libraries' functions, by what they do with their arguments.
constexpr std::string_view kGiveEntry = "get at pop popleft shift poll peek front back top remove";
constexpr std::string_view kTakeEntry = "append add push push_back offer put set fill";
constexpr std::string_view kGiveReceiver = "clone copy slice map sort reverse";
constexpr std::string_view kGiveArgument =
    "max min swap memcpy deepcopy list tuple sorted reversed copyOf parse stringify "
    "structuredClone";

}  // namespace

const Sort* Sort::part(const std::string& step) const {
  const auto found = parts.find(step);
  return found == parts.end() ? nullptr : root_of(found->second);
}

bool Sort::is_flag() const {
  return type.starts_with("bool") || std::ranges::any_of(sentinels, [](const std::string& each) {
           return is_among(each, "true false True False");
         });
}

bool Sort::is_like(const Sort& other) const {
  const auto rank_of = [](const Sort& sort) {
    const Sort* entry = sort.part(kEntry);
    return entry == nullptr ? 0 : entry->part(kEntry) == nullptr ? 1 : 2;
  };
  return this == &other || (!is_scalar() && !other.is_scalar() && type == other.type &&
                            (!type.empty() || rank_of(*this) == rank_of(other)));
}

Sorts::Sorts(const Tree& tree, const Names& names) : names_(names) {
  for (const Node& node : tree.nodes()) {
    const bool is_integer =
        is_among(node.type,
                 "long longlong short char byte signedchar unsignedint unsignedchar unsignedlong");
    of_nodes_[&node].type = is_integer ? "int" : node.type;
    if (node.kind == Kind::kVariable && node.is_in(Kind::kRecord))
      fields_by_type_[node.parent->type].push_back(&node);
  }
  for (const Node& node : tree.nodes()) infer(node);
  for (const Node& node : tree.nodes()) {
    if (node.parent == nullptr) continue;
    const std::string_view sign = operator_of(*node.parent);
    const bool is_subscript = node.is_in(Kind::kIndex) && !is_accessed(node);
    at(node)->is_counted |= is_subscript || is_among(sign, "- % < <= > >=");
    at(node)->picks_constant |= is_subscript && names.is_constant(*node.parent);
    if (!names.is_constant(node) || is_access(node) || is_written(node)) continue;
    const bool is_stored = node.is_in(Kind::kAssign) && sign == "=" &&
                           (is_access(*node.parent->children[0]) || node.kind == Kind::kBoolean);
    if (is_stored || is_among(sign, "== != === !== is") || sign == "is not")
      at(node)->sentinels.emplace(node.text);
  }
}

const Sort& Sorts::of(const Node& node) const { return *root_of(&of_nodes_.at(&node)); }

Sort* Sorts::at(const Node& node) { return root_of(&of_nodes_.at(&node)); }

Sort* Sorts::named(const std::string& key) { return root_of(&of_keys_[key]); }

/// What is indexed by a variable anywhere is no tuple: all its entries have one sort.
Sort* Sorts::part(Sort* whole, const std::string& step) {
  std::map<std::string, Sort*>& parts = root_of(whole)->parts;
  const bool is_entry = step.starts_with('[');
  if (is_entry && parts.contains(Sort::kEntry)) return root_of(parts[Sort::kEntry]);
  if (parts.contains(step)) return root_of(parts[step]);
  std::vector<Sort*> entries;
  for (size_t place = 0; place < kLongestTuple && step == Sort::kEntry; ++place) {
    if (const auto entry = parts.extract(step_to(place))) entries.push_back(entry.mapped());
  }
  Sort* added = parts[step] = &of_parts_.emplace_back();
  for (Sort* entry : entries) merge(added, entry);
  return root_of(added);
}

void Sorts::merge(Sort* one, Sort* other) {
  one = root_of(one);
  other = root_of(other);
  if (one == other || (!one->type.empty() && !other->type.empty() && one->type != other->type))
    return;
  if (one->members < other->members) std::swap(one, other);
  one->members += other->members;
  other->merged_into = one;
  if (one->type.empty()) one->type = other->type;
  for (const auto& [step, sort] : std::exchange(other->parts, {})) merge(part(one, step), sort);
}

/// Fields of the same name have the same sort, unless they are a library's, like a pair's.
void Sorts::add_field(Sort* owner, const std::string& step, const Node& field) {
  const auto declared = fields_by_type_.find(root_of(owner)->type);
  if (field.name.empty() ||
      (declared != fields_by_type_.end() && is_enum(*declared->second[0]->parent)))
    return;
  merge(part(owner, step + field.name), at(field));
  if (root_of(owner)->type.empty()) merge(named("." + field.name), at(field));
}

void Sorts::infer(const Node& node) {
  const Nodes& children = node.children;
  if (!node.type.empty() && fields_by_type_.contains(node.type)) merge(named(node.type), at(node));
  // A constant takes its sort from where it stands, or one `N` would join rows to columns.
  const Node* variable = names_.variable_of(node);
  if (variable != nullptr && (!names_.is_constant(node) || is_accessed(node)))
    merge(at(*variable), at(node));
  if (const Node* record = node.enclosing(Kind::kRecord);
      record != nullptr && (node.text == "this" || node.text == "self")) {
    merge(at(*record), at(node));
  }
  if (node.kind == Kind::kVariable && node.is_in(Kind::kRecord))
    add_field(at(*node.parent), ".", node);
  if (children.empty()) return;
  if (node.kind == Kind::kVariable && initializer_of(node) != nullptr) {
    merge(at(node), at(*initializer_of(node)));
  } else if (node.kind == Kind::kReturn && node.enclosing(Kind::kFunction) != nullptr) {
    merge(at(*node.enclosing(Kind::kFunction)), at(*children[0]));
  } else if (node.kind == Kind::kCall) {
    infer_call(node);
  } else if (node.kind == Kind::kLoop && children.size() == 3 && !node.part(Role::kTest)) {
    const Nodes declared = children[0]->all(Kind::kVariable);
    merge(at(declared.size() == 1 ? *declared[0] : *children[0]),
          part(at(*children[1]), Sort::kEntry));
  }
  infer_operation(node);
  infer_parts(node);
}

void Sorts::infer_operation(const Node& node) {
  const Nodes& children = node.children;
  const std::string_view sign = operator_of(node);
  const bool is_binary = node.kind == Kind::kBinary;
  if (node.kind == Kind::kAssign || (is_binary && (is_comparison(sign) || is_among(sign, "+ -")))) {
    // A step from a table is no row, though it is added to one.
    for (const Node* child : children) {
      const bool is_step = is_access(*child) && names_.is_constant(*child) && sign != "=";
      if (!is_step) merge(at(*children[0]), at(*child));
    }
  }
  // In a product, only a constant says which factor the result is like.
  const bool keeps_sort = is_among(sign, "+ - %") || children[0]->kind == Kind::kList ||
                          (is_among(sign, "* / //") && names_.is_constant(*children.back()));
  if ((is_binary && keeps_sort) || node.kind == Kind::kGroup) merge(at(node), at(*children[0]));
  for (const Node* child : children) {
    if (node.kind == Kind::kChoice && child != children[0] && child->role != Role::kTest)
      merge(at(node), at(*child));
  }
}

void Sorts::infer_parts(const Node& node) {
  const Nodes& children = node.children;
  const Node& first = *children[0];
  if (node.kind == Kind::kMember && is_access(node) && node.name != "length") {
    const bool has_arrow = node.text.ends_with("->" + node.name);
    add_field(at(first), has_arrow ? "->" : ".", node);
    if (has_arrow) add_field(part(at(first), Sort::kEntry), ".", node);
  } else if (node.kind == Kind::kIndex && children.size() == 2) {
    if (children[1]->text == ":") return merge(at(node), at(first));
    const bool is_fixed = children[1]->kind == Kind::kNumber;
    merge(part(at(first),
               step_to(is_fixed ? value_of(*children[1]).value_or(kLongestTuple) : kLongestTuple)),
          at(node));
    if (!is_fixed) merge(part(at(first), Sort::kSubscript), at(*children[1]));
  }
  if (node.kind != Kind::kList) return;
  const auto fields = fields_by_type_.find(node.type);
  for (size_t place = 0; place < children.size(); ++place) {
    const Node& child = *children[place];
    if (child.text.starts_with("...") && child.children.size() == 1) {
      merge(at(node), at(*child.children[0]));
    } else {
      const bool is_field = fields != fields_by_type_.end() && place < fields->second.size();
      merge(is_field ? at(*fields->second[place]) : part(at(node), step_to(place)), at(child));
    }
  }
}

void Sorts::infer_call(const Node& call) {
  const Nodes arguments = arguments_of(call);
  if (const Node* function = names_.function_called(call)) {
    const Nodes parameters = parameters_of(*function);
    for (size_t place = 0; place < arguments.size(); ++place)
      merge(at(*parameters[place]), at(*arguments[place]));
    const Node* record = function->enclosing(Kind::kRecord);
    const bool constructs = record != nullptr && record->name == name_of_function(*function);
    return merge(at(call), at(constructs ? *record : *function));
  }
  const Node& callee = *call.children[0];
  if (is_among(callee.name, kGiveArgument) && !arguments.empty()) {
    merge(at(call), at(*arguments[0]));
    return merge(at(call), at(*arguments[std::min<size_t>(1, arguments.size() - 1)]));
  }
  if (callee.kind != Kind::kMember || callee.children.empty()) return;
  Sort* receiver = at(*callee.children[0]);
  if (is_among(callee.name, kGiveReceiver)) merge(at(call), receiver);
  if (is_among(callee.name, kGiveEntry)) merge(at(call), part(receiver, Sort::kEntry));
  if (is_among(callee.name, kTakeEntry) && !arguments.empty())
    merge(at(*arguments.back()), part(receiver, Sort::kEntry));
}

}  // namespace sharkcheck::repairing
