#pragma once

// What a probed copy tells the harness about a program's comparisons, in a file that both map. The
// hosts in other languages repeat these numbers. Each is a double, which every language has.
//
// After each board the host appends an entry for every comparison that ran, and then one whose site
// is kEndOfBoard. The harness empties the log before each batch, and keeps batches short enough.

enum { kProbeSites = 4096, kProbeOutcomes = 3, kMostProbedBoards = 320, kEndOfBoard = -1 };

// What one board did at one comparison. Differences are first operand less second. A test that is
// not of two numbers has the difference 1 if it holds, and else 0.
struct ProbeEntry {
  double site;
  double lowest;
  double highest;
  double nearest;                 // The least absolute difference.
  double counts[kProbeOutcomes];  // Less, equal and greater.
};

struct ProbeFile {
  double entries;
  struct ProbeEntry log[kMostProbedBoards * (kProbeSites + 1)];
};
