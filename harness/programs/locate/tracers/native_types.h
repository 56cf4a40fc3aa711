#pragma once

#include <elfutils/libdw.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/programs/locate/tracers/hosts/native_tables.h"

namespace sharkcheck {

/// A debug information entry. libdw takes them by pointer, and only fills a cache in them.
struct DebugEntry {
  int tag() const { return dwarf_tag(&die); }
  /// Empty if it has none.
  std::string_view name() const;
  std::vector<DebugEntry> children() const;
  /// An attribute of its own, or of its declaration.
  std::optional<Dwarf_Word> number(int attribute) const;
  bool has(int attribute) const { return dwarf_hasattr_integrate(&die, attribute) != 0; }
  /// Without typedefs and qualifiers. Nothing for void.
  std::optional<DebugEntry> type() const;
  /// Whether it is declared in the user's file.
  bool is_users() const;

  mutable Dwarf_Die die;
};

/// Turns a program's types into the tracer's tables. Equal types get the same index.
class TypeTable {
 public:
  /// The index of every type that is not shown.
  static constexpr int kOpaque = 0;

  int index_of(const std::optional<DebugEntry>& type);
  /// As index_of(), but a pointer is never taken for an array.
  int reference_index_of(const std::optional<DebugEntry>& type);
  /// The offset of `name` in `names`.
  int name_of(std::string_view name);

  std::vector<TracedType> types = {{.kind = kOpaqueType, .alignment = 1, .is_flat = 1}};
  std::vector<TracedField> fields;
  std::string names;

 private:
  int add(const TracedType& type);
  int describe(const DebugEntry& type);
  int number(const DebugEntry& type, int bits, int shift);
  int pointer(TypeKind kind, const std::optional<DebugEntry>& target);
  int array(const DebugEntry& type);
  int record(const DebugEntry& type, std::vector<TracedField> members);
  int library_class(const DebugEntry& type);
  int node_container(TypeKind kind, const DebugEntry& type, size_t parts);
  void collect_members(const DebugEntry& type, uint32_t offset, std::vector<TracedField>& members);
  /// How many slots a value of the type has in its own bytes.
  size_t slots_in(int type) const;

  std::map<Dwarf_Off, int> by_entry_;
  std::map<std::pair<int, int>, int> arrays_;
  std::map<std::string, int, std::less<>> name_offsets_;
};

}  // namespace sharkcheck
