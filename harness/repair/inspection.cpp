#include "harness/repair/inspection.h"

#include <algorithm>

namespace sharkcheck {

const Source& Inspection::source_named(const std::string& file) const {
  const auto other = std::ranges::find(location.other_files, fs::path(file), &Source::path);
  return other == location.other_files.end() ? source : *other;
}

std::vector<Suspect> Inspection::suspects() const {
  const auto place_of = [&](const Suspect& suspect) {
    return std::pair(&source_named(suspect.file), suspect.line);
  };
  constexpr size_t kMostSuspects = 3;
  std::vector<Suspect> ranked = location.suspects;
  if (sanitizer && sanitizer->line > 0) {
    // Undefined behaviour is a fault for certain, but its cause is often the first suspect.
    ranked.insert(ranked.begin() + (ranked.empty() ? 0 : 1),
                  {source_named(sanitizer->header).path, sanitizer->line, sanitizer->what});
  }
  size_t place = 0;
  for (const Change& change : changes()) {
    const auto known = std::ranges::find(ranked, std::pair(&source, change.line), place_of);
    const Suspect suspect = known != ranked.end() ? *known
                                                  : Suspect{source.path, change.line,
                                                            "The patch is to " + change.what + "."};
    const size_t at = change.is_workaround && place == 0 && !ranked.empty() ? 1 : place++;
    ranked.insert(ranked.begin() + static_cast<ptrdiff_t>(at), suspect);
  }
  std::vector<Suspect> best;
  for (const Suspect& suspect : ranked) {
    if (best.size() < kMostSuspects && std::ranges::count(best, place_of(suspect), place_of) == 0)
      best.push_back(suspect);
  }
  return best;
}

}  // namespace sharkcheck
