#include "harness/programs/locate/tracers/native_types.h"

#include <dwarf.h>

#include <algorithm>
#include <set>

#include "harness/programs/locate/tracers/native_debug_info.h"
#include "harness/programs/locate/tracers/tracers.h"

namespace sharkcheck {
namespace {

constexpr uint32_t kPointerSize = 8;
/// A larger table is a memo or a buffer, and would only fill the trace.
constexpr size_t kMostSlots = 20'000;

struct Container {
  TypeKind kind;
  /// In libstdc++. A class of another size is another library's.
  uint32_t size;
  /// The key and the value, or only the item.
  size_t parts = 1;
};

const std::map<std::string_view, Container> kContainers = {
    {"vector", {kVectorType, 24}},
    {"deque", {kDequeType, 80}},
    {"list", {kListType, 24}},
    {"set", {kTreeType, 48}},
    {"map", {kTreeType, 48, 2}},
    {"unordered_set", {kHashTableType, 56}},
    {"unordered_map", {kHashTableType, 56, 2}},
};

uint32_t size_of(const DebugEntry& type) { return type.number(DW_AT_byte_size).value_or(0); }

uint32_t round_up(uint32_t size, uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

std::vector<DebugEntry> children_of(const DebugEntry& entry, int tag) {
  std::vector<DebugEntry> children = entry.children();
  std::erase_if(children, [&](const DebugEntry& child) { return child.tag() != tag; });
  return children;
}

/// The type of a template's parameter of that position.
std::optional<DebugEntry> argument_of(const DebugEntry& type, size_t position) {
  const std::vector<DebugEntry> parameters = children_of(type, DW_TAG_template_type_parameter);
  return position < parameters.size() ? parameters[position].type() : std::nullopt;
}

}  // namespace

std::string_view DebugEntry::name() const {
  const char* text = dwarf_diename(&die);
  return text != nullptr ? text : "";
}

std::vector<DebugEntry> DebugEntry::children() const {
  std::vector<DebugEntry> all;
  Dwarf_Die child;
  for (int end = dwarf_child(&die, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    all.push_back({child});
  }
  return all;
}

std::optional<Dwarf_Word> DebugEntry::number(int attribute) const {
  Dwarf_Attribute found;
  Dwarf_Word value = 0;
  if (dwarf_formudata(dwarf_attr_integrate(&die, attribute, &found), &value) != 0) return {};
  return value;
}

std::optional<DebugEntry> DebugEntry::type() const {
  Dwarf_Attribute found;
  Dwarf_Die type;
  if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &found), &type) == nullptr ||
      dwarf_peel_type(&type, &type) != 0) {
    return std::nullopt;
  }
  return DebugEntry{type};
}

bool DebugEntry::is_users() const { return is_traced_file(dwarf_decl_file(&die)); }

int TypeTable::name_of(std::string_view name) {
  const auto [entry, is_new] = name_offsets_.emplace(name, names.size());
  if (is_new) names.append(name).push_back('\0');
  return entry->second;
}

int TypeTable::index_of(const std::optional<DebugEntry>& type) {
  if (!type) return kOpaque;
  const Dwarf_Off entry = dwarf_dieoffset(&type->die);
  if (const auto known = by_entry_.find(entry); known != by_entry_.end()) return known->second;
  // A record may lead back to itself, so it has its index before its members have theirs.
  const bool is_record = type->is_users() && type->tag() != DW_TAG_enumeration_type;
  const int index = by_entry_[entry] =
      is_record ? add({.size = size_of(*type), .alignment = 1}) : kOpaque;
  const int described = describe(*type);
  if (!is_record) return by_entry_[entry] = described;
  types[index] = types[described];
  return index;
}

int TypeTable::reference_index_of(const std::optional<DebugEntry>& type) {
  return type && type->tag() == DW_TAG_pointer_type ? pointer(kReferenceType, type->type())
                                                    : index_of(type);
}

int TypeTable::add(const TracedType& type) {
  types.push_back(type);
  return static_cast<int>(types.size()) - 1;
}

int TypeTable::describe(const DebugEntry& type) {
  switch (type.tag()) {
    case DW_TAG_base_type:
    case DW_TAG_enumeration_type:
      return number(type, static_cast<int>(size_of(type)) * 8, 0);
    case DW_TAG_pointer_type:
      return pointer(kPointerType, type.type());
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
      return pointer(kReferenceType, type.type());
    case DW_TAG_array_type:
      return array(type);
    case DW_TAG_structure_type:
    case DW_TAG_class_type:
    case DW_TAG_union_type: {
      if (!type.is_users()) return library_class(type);
      std::vector<TracedField> members;
      collect_members(type, 0, members);
      return record(type, members);
    }
    default:
      return kOpaque;
  }
}

int TypeTable::number(const DebugEntry& type, int bits, int shift) {
  const Dwarf_Word encoding = type.number(DW_AT_encoding).value_or(DW_ATE_signed);
  const uint32_t size = (shift + bits + 7) / 8;
  if (encoding == DW_ATE_float || size == 0 || size > sizeof(int64_t)) return kOpaque;
  return add({.kind = kNumberType,
              .size = size,
              .alignment = size_of(type),
              .is_flat = 1,
              .count = bits,
              .shift = shift,
              .is_signed = encoding == DW_ATE_signed || encoding == DW_ATE_signed_char});
}

int TypeTable::pointer(TypeKind kind, const std::optional<DebugEntry>& target) {
  return add(
      {.kind = kind, .size = kPointerSize, .alignment = kPointerSize, .item = index_of(target)});
}

size_t TypeTable::slots_in(int type) const {
  const TracedType& whole = types[type];
  if (whole.kind == kArrayType) {
    return std::min(whole.count, kMostTracedItems) * slots_in(whole.item);
  }
  size_t slots = 1;
  for (int at = 0; whole.kind == kRecordType && at < whole.count; ++at) {
    slots += slots_in(fields[whole.first_field + at].type);
  }
  return slots;
}

int TypeTable::array(const DebugEntry& type) {
  int item = index_of(type.type());
  std::vector<DebugEntry> dimensions = children_of(type, DW_TAG_subrange_type);
  std::reverse(dimensions.begin(), dimensions.end());
  for (const DebugEntry& dimension : dimensions) {
    // A length that is known only as the program runs gives 0.
    const auto last = dimension.number(DW_AT_upper_bound);
    const auto count =
        static_cast<int>(last ? *last + 1 : dimension.number(DW_AT_count).value_or(0));
    if (count <= 0 || types[item].size == 0) return kOpaque;
    const auto [known, is_new] = arrays_.emplace(std::pair(item, count), types.size());
    if (is_new) {
      add({kArrayType, types[item].size * count, types[item].alignment, types[item].is_flat, item,
           count});
    }
    item = known->second;
  }
  return slots_in(item) > kMostSlots ? kOpaque : item;
}

void TypeTable::collect_members(const DebugEntry& type, uint32_t offset,
                                std::vector<TracedField>& members) {
  for (const DebugEntry& member : type.children()) {
    const bool is_part = member.tag() == DW_TAG_member || member.tag() == DW_TAG_inheritance;
    const std::optional<DebugEntry> member_type = is_part ? member.type() : std::nullopt;
    if (!member_type || member.has(DW_AT_declaration) || member.has(DW_AT_artificial)) continue;
    const uint32_t at = offset + member.number(DW_AT_data_member_location).value_or(0);
    if (member.name().empty()) {
      collect_members(*member_type, at, members);
    } else if (const auto bits = member.number(DW_AT_bit_size)) {
      // DWARF 4 counts from the most significant bit.
      const auto from_top = member.number(DW_AT_bit_offset);
      const auto bit =
          static_cast<int>(from_top ? size_of(*member_type) * 8 - *from_top - *bits
                                    : member.number(DW_AT_data_bit_offset).value_or(0));
      members.push_back({name_of(member.name()),
                         number(*member_type, static_cast<int>(*bits), bit % 8), at + bit / 8});
    } else {
      members.push_back({name_of(member.name()), index_of(member_type), at});
    }
  }
}

int TypeTable::record(const DebugEntry& type, std::vector<TracedField> members) {
  TracedType whole{.kind = kRecordType, .size = size_of(type), .alignment = 1, .is_flat = 1};
  for (const TracedField& member : members) {
    whole.alignment = std::max(whole.alignment, types[member.type].alignment);
    whole.is_flat &= types[member.type].is_flat;
  }
  // Names that the language reserves are the library's, or the compiler's.
  std::erase_if(members, [&](const TracedField& member) {
    const char* name = &names[member.name];
    return name[0] == '_' && (name[1] == '_' || !type.is_users());
  });
  if (members.empty()) return kOpaque;
  whole.first_field = static_cast<int>(fields.size());
  whole.count = static_cast<int>(members.size());
  fields.insert(fields.end(), members.begin(), members.end());
  return add(whole);
}

int TypeTable::node_container(TypeKind kind, const DebugEntry& type, size_t parts) {
  const int key = index_of(argument_of(type, 0));
  const auto is_number = [&](int part) {
    return types[fields[types[key].first_field + part].type].kind == kNumberType;
  };
  const bool is_pair =
      types[key].kind == kRecordType && types[key].count == 2 && is_number(0) && is_number(1);
  if (kind != kListType && types[key].kind != kNumberType && !is_pair) return kOpaque;
  const int value = parts == 2 ? index_of(argument_of(type, 1)) : kOpaque;
  const uint32_t links = kPointerSize * (kind == kTreeType ? 4 : kind == kListType ? 2 : 1);
  const auto first_field = static_cast<int>(fields.size());
  fields.push_back({0, key, links});
  fields.push_back({0, value, links + round_up(types[key].size, types[value].alignment)});
  return add({.kind = kind,
              .size = size_of(type),
              .alignment = kPointerSize,
              .count = static_cast<int>(parts),
              .first_field = first_field});
}

int TypeTable::library_class(const DebugEntry& type) {
  static const std::set<std::string_view> kWrappers = {"array", "queue", "stack", "priority_queue"};
  const std::string_view name = type.name().substr(0, type.name().find('<'));
  const uint32_t size = size_of(type);
  if (type.name().starts_with("vector<bool,") && size == 40) {
    return add({kBitVectorType, size, kPointerSize});
  }
  if (name == "bitset") {
    const std::vector<DebugEntry> length = children_of(type, DW_TAG_template_value_parameter);
    if (length.empty()) return kOpaque;
    return add({kBitsetType, size, kPointerSize, 1, kOpaque,
                static_cast<int>(length[0].number(DW_AT_const_value).value_or(0))});
  }
  if (name == "unique_ptr" || name == "shared_ptr") {
    std::optional<DebugEntry> target = argument_of(type, 0);
    if (target && target->tag() == DW_TAG_array_type) target = target->type();
    return pointer(kPointerType, target);
  }
  if (const auto known = kContainers.find(name); known != kContainers.end()) {
    const Container& container = known->second;
    if (size != container.size) return kOpaque;
    if (container.kind != kVectorType && container.kind != kDequeType) {
      return node_container(container.kind, type, container.parts);
    }
    const int item = index_of(argument_of(type, 0));
    return types[item].size == 0 ? kOpaque : add({container.kind, size, kPointerSize, 0, item});
  }
  std::vector<TracedField> members;
  collect_members(type, 0, members);
  if (kWrappers.contains(name)) return members.empty() ? kOpaque : members[0].type;
  if (name == "tuple") {
    // Each item is in a base class, and the last comes first.
    std::reverse(members.begin(), members.end());
    for (size_t at = 0; at < members.size(); ++at) members[at].name = name_of(std::to_string(at));
  }
  return record(type, members);
}

}  // namespace sharkcheck
