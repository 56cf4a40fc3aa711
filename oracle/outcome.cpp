#include "oracle/verdict.h"

#include <algorithm>
#include <array>

namespace sharkcheck {
namespace {

constexpr std::array<std::string_view, 9> kNames = {"pass",         "wrong-answer", "invariant",
                                                    "extra-output", "crash",        "timeout",
                                                    "memory",       "build-error",  "not-run"};

}  // namespace

std::string_view name_of(Verdict verdict) { return kNames.at(static_cast<size_t>(verdict)); }

std::optional<Verdict> parse_verdict(std::string_view name) {
  const auto* found = std::find(kNames.begin(), kNames.end(), name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<Verdict>(found - kNames.begin());
}

}  // namespace sharkcheck
