#include "harness/core/triage/ownership.h"

#include <algorithm>

#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// Runs in different folders can share an --out, and each have a sol.cpp.
bool is_namesake(const Identity& then, const Identity& now) {
  std::error_code unknown;
  return !now.file.empty() && then.fingerprint != now.fingerprint &&
         fs::is_regular_file(then.file, unknown) && !fs::equivalent(then.file, now.file, unknown);
}

}  // namespace

Words arguments_of(const Finding& stored) {
  if (!stored.identity.arguments.empty() || stored.subject == kReaderSubject)
    return stored.identity.arguments;
  // Older records have only the name.
  const std::string name = stored.subject.substr(
      0, stored.subject.size() -
             (stored.subject.ends_with(kSanitizedSuffix) ? kSanitizedSuffix.size() : 0));
  const auto is_named = [&](const SolverInfo& solver) { return solver.name == name; };
  if (name.starts_with("mutant:") ||
      std::any_of(real_solvers().begin(), real_solvers().end(), is_named))
    return {"--solver", name};
  return {is_there(name) || !contains(name, ' ') ? "--program" : "--command", name};
}

bool is_about(const Finding& stored, const Subject& subject) {
  if (stored.subject.empty()) return false;
  const Identity& now = subject.identity();
  if (is_namesake(stored.identity, now)) return false;
  if (stored.subject == printable_line(subject.name())) return true;
  const Words arguments = arguments_of(stored);
  if (arguments == now.arguments) return true;
  // One file can serve several commands.
  if (now.file.empty() || subject.may_hide_change() || arguments.size() != 2 ||
      arguments[0] != now.arguments.at(0))
    return false;
  std::error_code unknown;
  return stored.identity.fingerprint == now.fingerprint ||
         fs::equivalent(
             stored.identity.file.empty() ? fs::path(arguments[1]) : stored.identity.file, now.file,
             unknown);
}

}  // namespace sharkcheck
