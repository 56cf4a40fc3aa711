#pragma once

// How the harness talks to a warm host. The hosts in other languages repeat these numbers.
//
// Descriptors 0 and 1 are files in memory, for a host to use as the program's own. A host writes
// kReady to kAnswerPipe when it has started, or else a few words on why the program does not suit
// it. For each byte from kOrderPipe it then runs `count` boards of the Exchange, raising `done`
// after each, and writes kReady again. If the program does anything but end well, the host just
// exits: a fresh process finds out what happened. So does a host that is asked for something at
// which it cannot be as strict as the real runtime. A host that forks ends as its child did.

#include <stdint.h>

enum { kExchangeFile = 3, kOrderPipe = 4, kAnswerPipe = 5, kProbeFile = 6 };
enum { kReady = '.', kMostBoards = 4096, kBoardBytes = 71, kKeptOutput = 124 };

struct HostOutput {
  uint32_t size;          // Of all that the program printed.
  char end[kKeptOutput];  // The last bytes of it.
};

struct Exchange {
  uint32_t count;
  uint32_t done;
  uint64_t memory_limit;         // In bytes, for a host that forks.
  uint64_t program_nanoseconds;  // Of this batch, from a host that measures it.
  char padding[40];
  char boards[kMostBoards][kBoardBytes];
  struct HostOutput outputs[kMostBoards];
};
