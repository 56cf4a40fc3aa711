// What the tracer inside a C or C++ program knows of its debug information. The harness writes a
// Tables, then its functions, variables, types and fields, then the names. Each refers to the
// others by index, and to a name by its offset.
#pragma once

#include <stdint.h>

/// What a hook gives in place of a line: before a return, and on a closing brace.
enum { kReturnHook = 0, kBraceHook = -1 };

/// The containers are libstdc++'s, whose layouts its ABI fixes.
enum TypeKind {
  kOpaqueType,
  kNumberType,
  kPointerType,
  kReferenceType,
  kRecordType,
  kArrayType,
  kVectorType,
  kDequeType,
  kBitsetType,
  kBitVectorType,
  kListType,
  kTreeType,
  kHashTableType,
};

struct TracedType {
  int32_t kind;
  uint32_t size;
  uint32_t alignment;
  /// Whether its own bytes hold all that is shown of it.
  int32_t is_flat;
  /// What a pointer points at, or a sequence holds.
  int32_t item;
  /// Of items, bits or fields.
  int32_t count;
  /// A record's members. In a list, set or map, the one or two parts of a node.
  int32_t first_field;
  /// A number is `count` bits, from bit `shift` on.
  int32_t shift;
  int32_t is_signed;
};

struct TracedField {
  int32_t name;
  int32_t type;
  uint32_t offset;
};

struct TracedFunction {
  uint64_t start, end;
  int32_t name;
  int32_t line;
  int32_t result_type;
  /// Those of one name are adjacent, with the innermost first.
  int32_t first_variable;
  int32_t variable_count;
};

enum { kMostHops = 3 };

struct TracedVariable {
  /// The code in which it is in scope.
  uint64_t start, end;
  /// From the frame pointer, or the address of a global.
  int64_t offset;
  /// Each hop follows the pointer at the address so far, and adds to it.
  int32_t hop_count;
  int32_t hops[kMostHops];
  int32_t name;
  int32_t type;
  int32_t line;
  int32_t is_parameter;
};

struct Tables {
  int32_t most_lines, most_items;
  int32_t type_count, field_count, function_count, variable_count;
  /// The globals are the last of the variables.
  int32_t global_count;
  int32_t main_function;
};
