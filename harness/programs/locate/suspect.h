#pragma once

#include <string>

#include "support/message.h"

namespace sharkcheck {

/// A line of a program.
struct Place {
  std::string file;  ///< As the user gave it, or a local header or module by its way from there.
  int line = 0;      ///< From 1.

  bool operator==(const Place&) const = default;
};

/// A line of the user's program that may hold the fault.
struct Suspect {
  std::string file;  ///< As the user gave it, or a local header or module by its way from there.
  int line = 0;      ///< From 1.
  Message why;       ///< One printable sentence.

  bool operator==(const Suspect&) const = default;
};

inline constexpr size_t kMostSuspects = 3;

/// For a suspect of which no more is known, or may be told.
inline Message plain_suspicion() { return say("This line may be at fault."); }

}  // namespace sharkcheck
