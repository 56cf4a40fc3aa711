#include "fuzz/target.h"

#include <fmt/core.h>

#include "game/bytes.h"
#include "game/reader.h"
#include "game/writer.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::string setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::vector<const SolverInfo*> chosen_solvers() {
  const std::string list = setting(kSolversVariable);
  const auto names = split(list, list.find('\n') == std::string::npos ? ',' : '\n');
  return select_solvers({names.begin(), names.end()});
}

}  // namespace

Target& Target::instance() {
  static Target target;
  return target;
}

Target::Target()
    : mode_(static_cast<FuzzMode>(std::atoi(setting(kModeVariable).c_str()))),
      solvers_(chosen_solvers()),
      supervisor_(Uplink::inherited()),
      examiner_(solvers_, supervisor_.value_or(Uplink{&own_beacon_, nullptr})) {}

void Target::conclude(const std::vector<Sighting>& sightings) {
  if (sightings.empty()) return;
  if (!supervisor_) print_and_abort(sightings.front());
  examiner_.report(sightings);
  if (mode_ == FuzzMode::kJudge) _exit(EXIT_SUCCESS);
}

void Target::print_and_abort(const Sighting& sighting) const {
  const std::string subject =
      sighting.subject >= 0 ? solvers_[sighting.subject]->name : "the reader";
  fmt::print(stderr, "{}: {} ({}) {}\n", subject, name_of(sighting.failure.verdict),
             sighting.failure.kind, printable(sighting.failure.detail));
  if (!sighting.cases.empty()) {
    const GameTree tree(sighting.cases[0]);
    fmt::print(stderr, "{}the rules: {}\n", to_text(tree.start()),
               describe({tree.answer(), tree.best_route(), tree.size()}));
    for (const SolverInfo* info : solvers_) {
      const CrossCheck check(*info);
      if (!check.takes(tree.start())) continue;
      fmt::print(stderr, "{}: {}\n", info->name, describe(check.solver().solve(tree.start())));
    }
  }
  std::abort();
}

std::optional<Failure> check_reader(std::string_view text) {
  std::vector<Case> cases;
  try {
    cases = parse_cases(text);
  } catch (const InputError&) {
    return std::nullopt;
  }
  const auto fail = [](const char* detail) {
    return Failure{Verdict::kInvariant, "round-trip", "", detail};
  };
  if (cases.empty()) return fail("The reader gave neither a case nor an error.");
  for (const Case& start : cases) {
    if (decode_case(encode_case(start)) != start) return fail("The reader let an illegal case in.");
    if (parse_case(to_text(start)) != start) return fail("A case reads back as another.");
  }
  return std::nullopt;
}

}  // namespace sharkcheck
