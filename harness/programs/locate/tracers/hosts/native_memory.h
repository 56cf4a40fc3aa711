// The traced program's heap, and the tracer's own. Nothing is ever freed, so an address stands for
// one object, and a destructor does not seem to scribble on its container.
#pragma once

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>

struct Arena {
  char* start;
  size_t used;
};

/// Comes before each block, and tells how many items a pointer leads to.
struct BlockHeader {
  uint64_t mark;
  size_t size;
};

static const uint64_t kBlockMark = 0x6b636f6c62a55a17;
static const size_t kArenaBytes = (size_t)4 << 30;
/// Keeps a small overrun, which the C library's heap would forgive, inside the arena.
static const size_t kArenaMargin = 4096;

static struct Arena program_heap, tracer_heap;
/// The part of the stack that the program's frames are in.
static const char *stack_low, *stack_high;
/// Set by the linker.
extern const char __executable_start[], _end[];

/// Zeroed memory, or null.
static void* allocate(struct Arena* arena, size_t size, size_t alignment) {
  if (arena->start == NULL) {
    void* start = mmap(NULL, kArenaBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return NULL;
    *arena = (struct Arena){start, kArenaMargin};
  }
  const size_t at = (arena->used + sizeof(struct BlockHeader) + alignment - 1) & ~(alignment - 1);
  if (size > kArenaBytes || at + size > kArenaBytes - kArenaMargin) return NULL;
  arena->used = at + size;
  ((struct BlockHeader*)(arena->start + at))[-1] = (struct BlockHeader){kBlockMark, size};
  return arena->start + at;
}

/// A block of at least `size` bytes that starts as `block` does.
static void* enlarge(struct Arena* arena, void* block, size_t size) {
  const size_t old_size = block == NULL ? 0 : ((struct BlockHeader*)block)[-1].size;
  if (block != NULL && size <= old_size) return block;
  void* larger = allocate(arena, size, 16);
  if (larger != NULL && block != NULL) memcpy(larger, block, old_size);
  return larger;
}

void* malloc(size_t size) { return allocate(&program_heap, size, 16); }
void* realloc(void* block, size_t size) { return enlarge(&program_heap, block, size); }
void free(void* block) { (void)block; }

void* calloc(size_t count, size_t size) {
  return __builtin_mul_overflow(count, size, &size) ? NULL : allocate(&program_heap, size, 16);
}

static int lies_within(const char* at, size_t size, const char* low, const char* high) {
  return at >= low && at < high && size <= (size_t)(high - at);
}

static int is_on_heap(const char* at, size_t size) {
  return lies_within(at, size, program_heap.start, program_heap.start + program_heap.used);
}

/// A pointer of the program's may be unset or wild, so none is followed without this.
static int is_readable(const char* at, size_t size) {
  return is_on_heap(at, size) || lies_within(at, size, stack_low, stack_high) ||
         lies_within(at, size, __executable_start, _end);
}

/// The pointer that is stored at `at`, or null.
static const char* pointer_at(const char* at) {
  const char* pointer = NULL;
  if (is_readable(at, sizeof pointer)) memcpy(&pointer, at, sizeof pointer);
  return pointer;
}

/// How many items the block that starts at `at` holds, or 0 if none starts there.
static size_t items_in_block(const char* at, size_t item_size) {
  // new[] puts the count before items that have a destructor.
  for (size_t cookie = 0; cookie <= sizeof(size_t); cookie += sizeof(size_t)) {
    struct BlockHeader header;
    if (!is_on_heap(at - cookie - sizeof header, sizeof header)) return 0;
    memcpy(&header, at - cookie - sizeof header, sizeof header);
    if (header.mark != kBlockMark) continue;
    const size_t count = (header.size - cookie) / item_size;
    return cookie == 0 || (size_t)pointer_at(at - cookie) == count ? count : 0;
  }
  return 0;
}
