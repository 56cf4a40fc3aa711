#pragma once

// What native_probe.c tells the harness about a program's comparisons, in a file that both map.
//
// Each comparison in the code has three goals: that its first operand is less, equal, or greater.
// A board's progress toward a goal is how often it got there or, if never, minus its nearest miss.
// Short and long runs have goals of their own, or the tiny game that nearly meets one condition
// would crowd out the long one that could meet the next too.

#include <stdint.h>

enum { kProbeSites = 4096, kProbeOutcomes = 3, kProbeLengths = 5 };
enum { kProbeGoals = kProbeSites * kProbeOutcomes };

struct ProbeGoal {
  int64_t best;  // The most progress of any board.
  // How many samples have reached the goal or, until a board does, have come as near as `best`.
  uint32_t samples;
  uint32_t holder;  // The latest board with `best`, counted from 1; 0 if the code has not been run.
};

struct ProbeFile {
  uint32_t boards;  // That have been run.
  // Set by the harness. The boards up to this one were not bred, so they show what is ordinary.
  uint32_t last_sample;
  uint32_t samples[kProbeLengths];
  struct ProbeGoal goals[kProbeLengths][kProbeGoals];
};
