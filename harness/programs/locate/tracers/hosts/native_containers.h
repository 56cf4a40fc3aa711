// Reads the slots of each kind of object. Any container may be unset or damaged.
#pragma once

#include "native_objects.h"

enum { kWord = 8, kDequeBlockBytes = 512, kMostKeys = 256 };

static struct Key index_key(long index) { return (struct Key){NULL, 1, {index}}; }

static void refresh_item(struct Object* object, int index, const char* address, Type item) {
  struct Slot* slot = &object->slots[index];
  set_slot(object->id, slot, index_key(index), value_at(address, item, slot->object));
}

static void resize(struct Object* object, int count) {
  for (int at = count; at < object->slot_count; ++at) {
    set_slot(object->id, &object->slots[at], index_key(at), (struct Slot){0});
  }
  set_slot_count(object, count);
}

static void refresh_items(struct Object* object, const char* start, int count, Type item) {
  const size_t size = (size_t)count * item->size;
  if (count == 0 || !is_readable(start, size)) {
    object->copied_from = NULL;
    return resize(object, 0);
  }
  if (item->is_flat && is_unchanged(object, start, size)) return;
  resize(object, count);
  for (int at = 0; at < count; ++at)
    refresh_item(object, at, start + (size_t)at * item->size, item);
}

static void refresh_record(struct Object* object, Type type) {
  if (type->is_flat && is_unchanged(object, object->address, type->size)) return;
  set_slot_count(object, type->count);
  for (int at = 0; at < type->count; ++at) {
    const struct TracedField* field = &fields[type->first_field + at];
    struct Slot* slot = &object->slots[at];
    set_slot(object->id, slot, (struct Key){names + field->name},
             value_at(object->address + field->offset, types + field->type, slot->object));
  }
}

/// The word of that number in the container itself.
static const char* word_of(const struct Object* object, int index) {
  return pointer_at(object->address + index * kWord);
}

static void refresh_vector(struct Object* object, Type item) {
  const char* start = word_of(object, 0);
  refresh_items(object, start, shown_items((word_of(object, 1) - start) / item->size), item);
}

static void refresh_deque(struct Object* object, Type item) {
  const size_t in_block = item->size < kDequeBlockBytes ? kDequeBlockBytes / item->size : 1;
  const char* at = word_of(object, 2);
  const char* block_end = word_of(object, 4);
  const char* block = word_of(object, 5);
  int count = 0;
  while (at != word_of(object, 6) && count < tables->most_items && is_on_heap(at, item->size)) {
    if (count == object->slot_count) resize(object, count + 1);
    refresh_item(object, count++, at, item);
    at += item->size;
    if (at != block_end) continue;
    block += kWord;
    at = pointer_at(block);
    block_end = at + in_block * item->size;
  }
  resize(object, count);
}

static void refresh_bits(struct Object* object, const char* start, size_t length) {
  const int count = is_readable(start, kWord) ? shown_items(length) : 0;
  resize(object, count);
  for (int at = 0; at < count; ++at) {
    set_slot(object->id, &object->slots[at], index_key(at),
             (struct Slot){1, start[at / 8] >> at % 8 & 1});
  }
}

static void refresh_bit_vector(struct Object* object) {
  const char* start = word_of(object, 0);
  const uint32_t in_last_word = (uint32_t)(uintptr_t)word_of(object, 3);
  refresh_bits(object, start, (word_of(object, 2) - start) * 8 + in_last_word);
}

/// A number, or a record of two.
static struct Key key_at(const char* address, Type type) {
  if (type->kind == kNumberType) return index_key(number_at(address, type).value);
  struct Key key = {NULL, 2};
  for (int part = 0; part < 2; ++part) {
    const struct TracedField* field = &fields[type->first_field + part];
    key.numbers[part] = number_at(address + field->offset, types + field->type).value;
  }
  return key;
}

/// The entries of a list, set or map that have been met so far.
struct Entries {
  struct Object* object;
  int count;
  char is_present[kMostKeys];
};

/// Returns whether to go on. A key keeps its slot for good, and a set's value is 1.
static int refresh_entry(struct Entries* entries, const char* node) {
  struct Object* object = entries->object;
  const struct TracedField* parts = &fields[object->type->first_field];
  if (entries->count++ >= tables->most_items ||
      !is_on_heap(node, parts[0].offset + types[parts[0].type].size)) {
    return 0;
  }
  const int is_list = object->type->kind == kListType;
  const struct Key key = is_list ? index_key(entries->count - 1)
                                 : key_at(node + parts[0].offset, types + parts[0].type);
  int at = 0;
  while (at < object->slot_count && (object->keys[at].numbers[0] != key.numbers[0] ||
                                     object->keys[at].numbers[1] != key.numbers[1])) {
    ++at;
  }
  if (at == kMostKeys) return 0;
  if (at == object->slot_count) {
    set_slot_count(object, at + 1);
    object->keys = enlarge(&tracer_heap, object->keys, (at / 20 + 1) * 20 * sizeof key);
    object->keys[at] = key;
  }
  entries->is_present[at] = 1;
  struct Slot* slot = &object->slots[at];
  const struct TracedField* value = &parts[object->type->count - 1];
  set_slot(object->id, slot, key,
           object->type->count == 1 && !is_list
               ? (struct Slot){1, 1}
               : value_at(node + value->offset, types + value->type, slot->object));
  return 1;
}

static void refresh_subtree(struct Entries* entries, const char* node) {
  if (node == NULL || !refresh_entry(entries, node)) return;
  refresh_subtree(entries, pointer_at(node + 2 * kWord));
  refresh_subtree(entries, pointer_at(node + 3 * kWord));
}

static void refresh_entries(struct Object* object) {
  struct Entries entries = {object};
  // The root of a tree, and the first node of a hash table or of a list, which is a ring.
  const char* node = word_of(object, object->type->kind == kListType ? 0 : 2);
  if (object->type->kind == kTreeType) {
    refresh_subtree(&entries, node);
  } else {
    while (node != object->address && refresh_entry(&entries, node)) node = pointer_at(node);
  }
  for (int at = 0; at < object->slot_count; ++at) {
    if (entries.is_present[at]) continue;
    set_slot(object->id, &object->slots[at], object->keys[at], (struct Slot){0});
  }
}

static void refresh_object(struct Object* object) {
  const Type type = object->type;
  if (object->is_array) return refresh_items(object, object->address, object->slot_count, type);
  switch (type->kind) {
    case kRecordType:
      return refresh_record(object, type);
    case kVectorType:
      return refresh_vector(object, types + type->item);
    case kDequeType:
      return refresh_deque(object, types + type->item);
    case kBitsetType:
      return refresh_bits(object, object->address, type->count);
    case kBitVectorType:
      return refresh_bit_vector(object);
    default:
      return refresh_entries(object);
  }
}
