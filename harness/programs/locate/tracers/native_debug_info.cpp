#include "harness/programs/locate/tracers/native_debug_info.h"

#include <dwarf.h>

#include <algorithm>
#include <memory>
#include <span>

#include "harness/programs/locate/tracers/native_types.h"
#include "harness/programs/locate/tracers/tracers.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// The return address and the saved frame pointer lie between the two.
constexpr int64_t kCallFrameAboveFramePointer = 16;

/// The operations of a location. None if it has no one place.
std::span<Dwarf_Op> expression_of(const DebugEntry& entry, int name, Dwarf_Attribute& attribute) {
  Dwarf_Op* operations = nullptr;
  size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&entry.die, name, &attribute), &operations, &count) != 0) {
    return {};
  }
  return {operations, count};
}

struct Storage {
  bool is_global = false;
  TracedVariable variable{};
};

/// Nothing for what is not in memory.
std::optional<Storage> place_of(const DebugEntry& entry, int64_t frame_base) {
  Dwarf_Attribute attribute;
  const std::span<Dwarf_Op> operations = expression_of(entry, DW_AT_location, attribute);
  if (operations.empty()) return std::nullopt;
  const Dwarf_Op& first = operations[0];
  Storage place{.is_global = first.atom == DW_OP_addr || first.atom == DW_OP_addrx};
  TracedVariable& variable = place.variable;
  Dwarf_Word start = first.number;
  if (first.atom == DW_OP_addrx) {
    Dwarf_Attribute address;
    if (dwarf_getlocation_attr(&attribute, &first, &address) != 0) return std::nullopt;
    if (dwarf_formaddr(&address, &start) != 0) return std::nullopt;
  } else if (first.atom != DW_OP_addr && first.atom != DW_OP_fbreg && first.atom != DW_OP_breg6) {
    return std::nullopt;
  }
  variable.offset = static_cast<int64_t>(start) + (first.atom == DW_OP_fbreg ? frame_base : 0);
  for (const Dwarf_Op& operation : operations.subspan(1)) {
    if (operation.atom == DW_OP_deref && variable.hop_count < kMostHops && !place.is_global) {
      ++variable.hop_count;
    } else if (operation.atom == DW_OP_plus_uconst && variable.hop_count > 0) {
      variable.hops[variable.hop_count - 1] += static_cast<int32_t>(operation.number);
    } else {
      return std::nullopt;
    }
  }
  return place;
}

template <typename Item>
std::string bytes_of(const std::vector<Item>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(Item)};
}

class TableWriter {
 public:
  /// Finds the user's functions and globals, however deep in `scope` they are declared.
  void search(const DebugEntry& scope) {
    for (const DebugEntry& entry : scope.children()) {
      if (entry.tag() == DW_TAG_subprogram) add_function(entry);
      if (entry.tag() == DW_TAG_variable) add_global(entry);
      if (entry.tag() != DW_TAG_namespace || entry.name() != "std") search(entry);
    }
  }

  std::string finish() {
    if (main_function_ < 0)
      throw BuildError(say("the compiler gave no debug information for main"));
    variables_.insert(variables_.end(), globals_.begin(), globals_.end());
    const auto count = [](const auto& items) { return static_cast<int32_t>(items.size()); };
    const Tables tables{kMostTracedLines,     kMostTracedItems,  count(table_.types),
                        count(table_.fields), count(functions_), count(variables_),
                        count(globals_),      main_function_};
    return bytes_of(std::vector{tables}) + bytes_of(functions_) + bytes_of(variables_) +
           bytes_of(table_.types) + bytes_of(table_.fields) + table_.names;
  }

  std::vector<std::string> unread;

 private:
  /// Fills in what is not the place, and returns whether the variable is one to show.
  bool describe(const DebugEntry& entry, TracedVariable& variable) {
    const std::string_view name = entry.name();
    if (name.empty() || name.starts_with("__")) return false;
    variable.name = table_.name_of(name);
    variable.type =
        name == "this" ? table_.reference_index_of(entry.type()) : table_.index_of(entry.type());
    variable.line = static_cast<int32_t>(entry.number(DW_AT_decl_line).value_or(0));
    variable.is_parameter = entry.tag() == DW_TAG_formal_parameter;
    const bool is_read = table_.types[variable.type].kind != kOpaqueType;
    if (const auto type = entry.type(); !is_read && type && !type->name().empty())
      unread.emplace_back(type->name());
    return is_read;
  }

  void add_global(const DebugEntry& entry) {
    std::optional<Storage> place = place_of(entry, 0);
    if (!place || !place->is_global || !entry.is_users() || !describe(entry, place->variable)) {
      return;
    }
    // Two functions may each have a static variable of one name.
    std::string name(entry.name());
    const auto is_namesake = [&](const TracedVariable& other) {
      return other.name == place->variable.name;
    };
    while (std::any_of(globals_.begin(), globals_.end(), is_namesake)) {
      place->variable.name = table_.name_of(name += '\'');
    }
    globals_.push_back(place->variable);
  }

  /// Adds the variables of inner blocks first.
  void add_locals(const DebugEntry& scope, int64_t frame_base) {
    const std::vector<DebugEntry> entries = scope.children();
    for (const DebugEntry& entry : entries) {
      if (entry.tag() == DW_TAG_lexical_block) add_locals(entry, frame_base);
    }
    for (const DebugEntry& entry : entries) {
      if (entry.tag() != DW_TAG_variable && entry.tag() != DW_TAG_formal_parameter) continue;
      std::optional<Storage> place = place_of(entry, frame_base);
      if (!place || place->is_global || !describe(entry, place->variable)) continue;
      TracedVariable& variable = place->variable;
      Dwarf_Addr base = 0;
      ptrdiff_t range = 0;
      while ((range = dwarf_ranges(&scope.die, range, &base, &variable.start, &variable.end)) > 0) {
        variables_.push_back(variable);
      }
    }
  }

  void add_function(const DebugEntry& entry) {
    TracedFunction function{};
    if (dwarf_lowpc(&entry.die, &function.start) != 0) return;
    if (dwarf_highpc(&entry.die, &function.end) != 0) return;
    const std::string_view name = entry.name().substr(0, entry.name().find('<'));
    // What the compiler writes, such as a copy constructor, counts as library code.
    if (entry.has(DW_AT_artificial) && !name.starts_with("operator()")) return;
    Dwarf_Die unit;
    Dwarf_Line* first_line =
        dwarf_getsrc_die(dwarf_diecu(&entry.die, &unit, nullptr, nullptr), function.start);
    if (!is_traced_file(dwarf_linesrc(first_line, nullptr, nullptr))) return;
    if (dwarf_decl_line(&entry.die, &function.line) != 0) dwarf_lineno(first_line, &function.line);
    function.name = table_.name_of(replaced(name, " ", ""));
    function.result_type = table_.index_of(entry.type());

    Dwarf_Attribute attribute;
    const std::span<Dwarf_Op> base = expression_of(entry, DW_AT_frame_base, attribute);
    const bool is_call_frame = !base.empty() && base[0].atom == DW_OP_call_frame_cfa;
    function.first_variable = static_cast<int32_t>(variables_.size());
    add_locals(entry, is_call_frame ? kCallFrameAboveFramePointer : 0);
    function.variable_count = static_cast<int32_t>(variables_.size()) - function.first_variable;
    std::stable_sort(variables_.begin() + function.first_variable, variables_.end(),
                     [](const auto& one, const auto& other) { return one.name < other.name; });
    // A `void main` is renamed, and called from a line that the user's file does not have.
    if (name == "void_main" ||
        (name == "main" && !entry.has(DW_AT_linkage_name) && main_function_ < 0)) {
      main_function_ = static_cast<int32_t>(functions_.size());
    }
    functions_.push_back(function);
  }

  TypeTable table_;
  std::vector<TracedFunction> functions_;
  std::vector<TracedVariable> variables_;
  std::vector<TracedVariable> globals_;
  int32_t main_function_ = -1;
};

}  // namespace

std::string tracer_tables_of(const fs::path& executable, std::vector<std::string>& unread) {
  const Descriptor file = open_for_reading(executable);
  const std::unique_ptr<Dwarf, decltype(&dwarf_end)> dwarf(dwarf_begin(file.get(), DWARF_C_READ),
                                                           dwarf_end);
  TableWriter writer;
  Dwarf_CU* unit = nullptr;
  DebugEntry top{};
  while (dwarf_get_units(dwarf.get(), unit, &unit, nullptr, nullptr, &top.die, nullptr) == 0) {
    writer.search(top);
  }
  unread = writer.unread;
  return writer.finish();
}

}  // namespace sharkcheck
