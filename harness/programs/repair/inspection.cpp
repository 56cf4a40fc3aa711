// An inspection is all that was learnt by looking inside one failed program. This ranks its lines.

#include "harness/programs/repair/inspection.h"

#include <algorithm>

namespace sharkcheck {

const Source& Inspection::source_named(const std::string& file) const {
  const auto other = std::ranges::find(location.other_files, fs::path(file), &Source::path);
  return other == location.other_files.end() ? source : *other;
}

std::vector<Suspect> Inspection::suspects() const {
  std::vector<Suspect> ranked;
  for (const PatchedLine& change : changes()) {
    ranked.push_back(
        {change.file, change.line, say("The patch is to {change}.", {{"change", change.what}})});
  }
  std::ranges::copy(repair.suspects, std::back_inserter(ranked));
  std::ranges::copy(location.suspects, std::back_inserter(ranked));
  if (sanitizer && sanitizer->line > 0) {
    // Undefined behaviour is a fault for certain, but its cause is often the trace's first suspect.
    ranked.insert(ranked.end() - std::max<ptrdiff_t>(0, std::ssize(location.suspects) - 1),
                  {source_named(sanitizer->header).path, sanitizer->line, sanitizer->what});
  }

  const auto place_of = [&](const Suspect& suspect) {
    return std::pair(&source_named(suspect.file), suspect.line);
  };
  std::vector<Suspect> best;
  for (const Suspect& suspect : ranked) {
    if (best.size() < kMostSuspects && std::ranges::count(best, place_of(suspect), place_of) == 0)
      best.push_back(suspect);
  }
  return best;
}

}  // namespace sharkcheck
