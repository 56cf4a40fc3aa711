// The program's arrays, records and containers as they were last reported, and how slots that have
// changed since are found.
#pragma once

#include "native_events.h"
#include "native_memory.h"
#include "native_tables.h"

typedef const struct TracedType* Type;

static const struct Tables* tables;
static const struct TracedType* types;
static const struct TracedField* fields;
static const char* names;

/// What a local variable holds until the program sets it.
enum { kUnsetByte = 0xa5 };

/// A name, or else `parts` numbers.
struct Key {
  const char* name;
  int parts;
  long numbers[2];
};

struct Slot {
  int is_set;
  /// The number, or the id that `object` had.
  long value;
  struct Object* object;
};

struct Object {
  const char* address;
  /// An array is known by the type of its items, as a pointer into it is.
  Type type;
  int is_array;
  /// 0 once it has left the stack.
  long id;
  long visit;
  int slot_count;
  struct Slot* slots;
  /// Of a set or a map, one for each slot.
  struct Key* keys;
  /// A copy of the bytes that the slots were read from, which saves reading them one by one.
  const char* copied_from;
  size_t copied_size;
  char* copy;
  struct Object* next_in_bucket;
};

enum { kBucketBits = 16, kLargestCopy = 32 << 10 };
static struct Object* buckets[1 << kBucketBits];
static long last_id, visit;

static void refresh_object(struct Object* object);

static struct Object** place_of(const char* address, Type type, int is_array) {
  struct Object** place = &buckets[(uint64_t)address * 0x9e3779b97f4a7c15 >> (64 - kBucketBits)];
  while (*place != NULL && ((*place)->address != address || (*place)->type != type ||
                            (*place)->is_array != is_array)) {
    place = &(*place)->next_in_bucket;
  }
  return place;
}

static void set_slot_count(struct Object* object, int count) {
  if (count > object->slot_count) {
    const int room =
        object->slots == NULL || count > tables->most_items ? count : tables->most_items;
    object->slots = enlarge(&tracer_heap, object->slots, room * sizeof(struct Slot));
    memset(object->slots + object->slot_count, 0,
           (count - object->slot_count) * sizeof(struct Slot));
  }
  object->slot_count = count;
}

static int shown_items(size_t count) {
  return count < (size_t)tables->most_items ? (int)count : tables->most_items;
}

/// `length` is 0 unless it is an array. `guess` is what the same slot held before.
static struct Object* object_at(const char* address, Type type, size_t length,
                                struct Object* guess) {
  const int is_array = length != 0;
  struct Object* object = guess;
  if (guess == NULL || guess->address != address || guess->type != type ||
      guess->is_array != is_array) {
    struct Object** place = place_of(address, type, is_array);
    if (*place == NULL) {
      *place = allocate(&tracer_heap, sizeof(struct Object), 8);
      **place = (struct Object){.address = address, .type = type, .is_array = is_array};
    }
    object = *place;
  }
  if (object->id == 0) {
    object->id = ++last_id;
    object->visit = object->slot_count = 0;
    object->copied_from = NULL;
    set_slot_count(object, shown_items(length));
    send_event("O %ld", object->id);
  }
  if (object->visit != visit) {
    object->visit = visit;
    refresh_object(object);
  }
  return object;
}

/// Ends the life of a local variable's object, and of those that lie within it.
static void forget(struct Object* object) {
  if (object == NULL || object->id == 0) return;
  object->id = 0;
  const size_t size = (size_t)object->type->size * (object->is_array ? object->slot_count : 1);
  for (int at = 0; at < object->slot_count; ++at) {
    struct Object* part = object->slots[at].object;
    if (part != NULL && lies_within(part->address, 1, object->address, object->address + size)) {
      forget(part);
    }
  }
}

static struct Slot number_at(const char* address, Type type) {
  uint64_t bits = 0;
  uint64_t unset = 0;
  memcpy(&bits, address, type->size);
  memset(&unset, kUnsetByte, type->size);
  if (bits == unset) return (struct Slot){0};
  const int spare = 64 - type->count;
  bits = bits >> type->shift << spare;
  return (struct Slot){1, type->is_signed ? (long)bits >> spare : (long)(bits >> spare)};
}

static struct Slot slot_for(struct Object* object) { return (struct Slot){1, object->id, object}; }

/// The length of the array whose first item is at `address`, or 0.
static size_t array_length_at(const char* address, Type item) {
  const struct Object* known = *place_of(address, item, 1);
  if (known != NULL && known->id != 0) return known->slot_count;
  const size_t length = items_in_block(address, item->size);
  return length > 1 ? length : 0;
}

static struct Slot value_at(const char* address, Type type, struct Object* guess) {
  if (type->kind == kOpaqueType || !is_readable(address, type->size)) return (struct Slot){0};
  const Type item = types + type->item;
  switch (type->kind) {
    case kNumberType:
      return number_at(address, type);
    case kArrayType:
      return slot_for(object_at(address, item, type->count, guess));
    case kReferenceType:
      return value_at(pointer_at(address), item, guess);
    case kPointerType: {
      const char* target = pointer_at(address);
      const size_t length = item->kind == kOpaqueType ? 0 : array_length_at(target, item);
      return length == 0 ? value_at(target, item, guess)
                         : slot_for(object_at(target, item, length, guess));
    }
    default:
      return slot_for(object_at(address, type, 0, guess));
  }
}

static void set_slot(long owner, struct Slot* slot, struct Key key, struct Slot now) {
  if (now.is_set == slot->is_set && now.value == slot->value && now.object == slot->object) return;
  *slot = now;
  char numbers[48];
  if (key.name == NULL) {
    snprintf(numbers, sizeof numbers, key.parts == 2 ? "%ld,%ld" : "%ld", key.numbers[0],
             key.numbers[1]);
    key.name = numbers;
  }
  if (now.is_set) {
    send_event("S %ld %s %s%ld", owner, key.name, now.object != NULL ? "@" : "", now.value);
  } else {
    send_event("S %ld %s _", owner, key.name);
  }
}

/// Whether these bytes are as they were at the last call.
static int is_unchanged(struct Object* object, const char* start, size_t size) {
  if (size > kLargestCopy) return 0;
  if (start == object->copied_from && size == object->copied_size &&
      memcmp(start, object->copy, size) == 0) {
    return 1;
  }
  object->copy = enlarge(&tracer_heap, object->copy, size);
  object->copied_from = start;
  object->copied_size = size;
  memcpy(object->copy, start, size);
  return 0;
}
