#include "oracle/outcome.h"

#include <algorithm>
#include <array>

namespace sharkcheck {
namespace {

constexpr std::array kVerdictNames = {
    marked("pass"),    marked("wrong-answer"), marked("invariant"), marked("extra-output"),
    marked("crash"),   marked("timeout"),      marked("memory"),    marked("build-error"),
    marked("not-run"), marked("incomplete")};

struct KindRow {
  Kind kind;
  std::string_view name;
  Verdict verdict = Verdict::kInvariant;
};

constexpr KindRow kKinds[] = {
    {Kind::kScore, "score", Verdict::kWrongAnswer},
    {Kind::kNoAnswer, "no-answer", Verdict::kWrongAnswer},
    {Kind::kStoredAnswer, "stored-answer", Verdict::kWrongAnswer},
    {Kind::kExtraOutput, "extra-output", Verdict::kExtraOutput},
    {Kind::kFlood, "flood", Verdict::kExtraOutput},
    {Kind::kCrash, "crash", Verdict::kCrash},
    {Kind::kException, "exception", Verdict::kCrash},
    {Kind::kSanitizer, "sanitizer", Verdict::kCrash},
    {Kind::kKilled, "killed", Verdict::kCrash},
    {Kind::kTimeout, "timeout", Verdict::kTimeout},
    {Kind::kMemory, "memory", Verdict::kMemory},
    {Kind::kRoute, "route"},
    {Kind::kTreeSize, "tree-size"},
    {Kind::kSubtree, "subtree"},
    {Kind::kConservation, "conservation"},
    {Kind::kOccupancy, "occupancy"},
    {Kind::kSwim, "swim"},
    {Kind::kBite, "bite"},
    {Kind::kUndo, "undo"},
    {Kind::kState, "state"},
    {Kind::kIllegalBite, "illegal-bite"},
    {Kind::kMissedBite, "missed-bite"},
    {Kind::kBestOfBites, "best-of-bites"},
    {Kind::kBounds, "bounds"},
    {Kind::kRotation, "rotation"},
    {Kind::kRenumbering, "renumbering"},
    {Kind::kRoundTrip, "round-trip"},
    {Kind::kProperty, "property"},
};
static_assert(std::all_of(std::begin(kKinds), std::end(kKinds), [](const KindRow& row) {
  return &row - kKinds == static_cast<int>(row.kind);
}));

}  // namespace

std::string_view name_of(Verdict verdict) { return kVerdictNames.at(static_cast<size_t>(verdict)); }

std::string_view name_of(Kind kind) { return kKinds[static_cast<size_t>(kind)].name; }

std::optional<Kind> parse_kind(std::string_view name) {
  for (const KindRow& row : kKinds) {
    if (row.name == name) return row.kind;
  }
  return std::nullopt;
}

Verdict Failure::verdict() const { return kKinds[static_cast<size_t>(kind)].verdict; }

bool Failure::is_accident() const {
  return verdict() == Verdict::kCrash || kind == Kind::kTimeout || kind == Kind::kMemory;
}

bool Failure::fails_like(const Failure& other) const {
  return kind == other.kind &&
         (signature == other.signature || signature.empty() || other.signature.empty());
}

}  // namespace sharkcheck
