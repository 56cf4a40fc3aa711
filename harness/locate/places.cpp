#include "harness/locate/places.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace sharkcheck::follow {
namespace {

std::span<const ProgramText::Macro> macros_on(int line, const ProgramText& text) {
  const auto found = text.macros.find(line);
  if (found == text.macros.end()) return {};
  return found->second;
}

/// A macro's body runs as a part of the line that uses it, so the trace cannot tell the two apart.
/// Definitions take the places that are free. One with parameters is code of the first suspect's,
/// and takes the last place in any case.
void add_definitions(Location& location, const ProgramText& text) {
  constexpr size_t kPlaces = 3;
  std::vector<Suspect>& suspects = location.suspects;
  const std::vector<Suspect> uses = suspects;
  bool may_displace = true;
  for (const Suspect& use : uses) {
    for (const bool has_parameters : {true, false}) {
      for (const ProgramText::Macro& macro : macros_on(use.line, text)) {
        if (macro.has_parameters != has_parameters ||
            std::ranges::count(suspects, macro.line, &Suspect::line) > 0) {
          continue;
        }
        if (may_displace && has_parameters && suspects.size() == kPlaces) suspects.pop_back();
        may_displace = false;
        if (suspects.size() == kPlaces) continue;
        suspects.push_back({use.file, macro.line,
                            fmt::format("The fault may be in `{}`, which line {} uses.",
                                        printable_line(macro.name), use.line)});
      }
    }
    may_displace = false;
  }
  std::vector<int> lines;
  for (const int line : location.lines) {
    lines.push_back(line);
    for (const ProgramText::Macro& macro : macros_on(line, text)) {
      if (std::ranges::count(lines, macro.line) == 0) lines.push_back(macro.line);
    }
  }
  location.lines = lines;
}

/// Rewrites the first "line 70" as "line 12 of sea.py". A later one is the program's own text.
void name_files_in(std::string& sentence, const ProgramText& text) {
  constexpr std::string_view kWord = "ine ";
  for (size_t at = 0; (at = sentence.find(kWord, at)) != std::string::npos;) {
    const bool is_line = at > 0 && std::tolower(sentence[at - 1] & 0xff) == 'l';
    at += kWord.size();
    int line = 0;
    const char* digits = sentence.data() + at;
    const char* end = std::from_chars(digits, sentence.data() + sentence.size(), line).ptr;
    if (!is_line || line <= 0) continue;
    const ProgramText::File& file = text.file_at(line);
    sentence.replace(at, end - digits,
                     fmt::format("{} of {}", line - file.offset, file.source.name()));
    return;
  }
}

}  // namespace

Location placed(Location location, const ProgramText& text) {
  add_definitions(location, text);
  const auto name_files = [&](std::string& sentence) {
    if (text.files().size() > 1) name_files_in(sentence, text);
  };
  const auto place = [&](std::string& path, int& line, std::string& sentence) {
    const ProgramText::File& file = text.file_at(line);
    path = file.source.path;
    line -= file.offset;
    name_files(sentence);
  };
  for (Suspect& suspect : location.suspects) place(suspect.file, suspect.line, suspect.why);
  for (OwnStep& step : location.replay) place(step.file, step.line, step.text);
  name_files(location.picture.headline);
  for (std::string& note : location.picture.notes) name_files(note);
  for (const int line : location.lines)
    location.ranking.push_back({text.file_at(line).source.path, line - text.file_at(line).offset});
  std::erase_if(location.lines, [&](int line) { return text.file_at(line).offset > 0; });
  for (size_t at = 1; at < text.files().size(); ++at)
    location.other_files.push_back(text.files()[at].source);
  return location;
}

}  // namespace sharkcheck::follow
