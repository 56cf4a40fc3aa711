// Receives the operands of every comparison in a program that was compiled with
// -fsanitize-coverage=trace-cmp, and writes the log that probe.h describes.

#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "probe.h"
#include "protocol.h"

enum Outcome { kLess, kEqual, kGreater };

// What the present board has done at one comparison. Differences are first operand less second.
struct Site {
  int64_t lowest;
  int64_t highest;
  int64_t nearest;
  uint32_t counts[kProbeOutcomes];
  uint32_t visited;
};

// Shared, because a fork server runs the board in a child.
static struct {
  uint32_t visited_count;
  uint32_t visited[kProbeSites];
  struct Site sites[kProbeSites];
} * board;
static struct ProbeFile* file;

__attribute__((constructor(101))) static void open_probe(void) {
  file = mmap(NULL, sizeof *file, PROT_READ | PROT_WRITE, MAP_SHARED, kProbeFile, 0);
  board = mmap(NULL, sizeof *board, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (file == MAP_FAILED || board == MAP_FAILED) _exit(1);
}

static inline void compare(const void* caller, unsigned index, int64_t difference) {
  // Calls are at least four bytes apart. The distance from this file's code is the same in every
  // process.
  const uint32_t slot = (((uintptr_t)caller - (uintptr_t)open_probe) / 4 + index) % kProbeSites;
  struct Site* site = &board->sites[slot];
  if (!site->visited) {
    *site = (struct Site){difference, difference, INT64_MAX, {0}, 1};
    board->visited[board->visited_count++] = slot;
  }
  site->lowest = difference < site->lowest ? difference : site->lowest;
  site->highest = difference > site->highest ? difference : site->highest;
  site->nearest = llabs(difference) < site->nearest ? llabs(difference) : site->nearest;
  ++site->counts[kEqual + (difference > 0) - (difference < 0)];
}

// The host calls this after each board.
void sharkcheck_probe_board(void) {
  struct ProbeEntry* entry = &file->log[(size_t)file->entries];
  file->entries += board->visited_count + 1;
  while (board->visited_count > 0) {
    const uint32_t slot = board->visited[--board->visited_count];
    struct Site* site = &board->sites[slot];
    *entry++ =
        (struct ProbeEntry){slot,
                            site->lowest,
                            site->highest,
                            site->nearest,
                            {site->counts[kLess], site->counts[kEqual], site->counts[kGreater]}};
    site->visited = 0;
  }
  entry->site = kEndOfBoard;
}

// Wide operands wrap round, so that a difference can always be negated.
#define DIFFERENCE(first, second) ((int64_t)(((uint64_t)(first) - (uint64_t)(second)) << 1) >> 1)

// The compiler's callbacks. It does not say whether operands are signed; most are.
#define CALLBACK(name, type)                                            \
  void __sanitizer_cov_trace_##name(type first, type second) {          \
    compare(__builtin_return_address(0), 0, DIFFERENCE(first, second)); \
  }
#define CALLBACKS(bytes, type) CALLBACK(cmp##bytes, type) CALLBACK(const_cmp##bytes, type)
CALLBACKS(1, int8_t)
CALLBACKS(2, int16_t)
CALLBACKS(4, int32_t)
CALLBACKS(8, int64_t)

// `cases` is their number, their size, and then their values.
void __sanitizer_cov_trace_switch(int64_t value, const int64_t* cases) {
  for (int at = 0; at < cases[0]; ++at) {
    compare(__builtin_return_address(0), at * 1021, DIFFERENCE(value, cases[2 + at]));
  }
}

// The outcomes of the comparisons tell the edges too. Clang traces neither without the other.
void __sanitizer_cov_trace_pc(void) {}
void __sanitizer_cov_trace_cmpf(float first, float second) { (void)first, (void)second; }
void __sanitizer_cov_trace_cmpd(double first, double second) { (void)first, (void)second; }
