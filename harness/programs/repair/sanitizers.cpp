#include "harness/programs/repair/sanitizers.h"

#include "game/writer.h"
#include "harness/programs/running/fresh.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// The first line of the user's file that `stack` names.
int line_in(std::string_view stack, const fs::path& file) {
  const std::string name = printable_line(file.filename().string()) + ":";
  for (const std::string_view line : split(stack, '\n')) {
    const size_t at = line.rfind(name);
    if (at == std::string_view::npos || (at > 0 && line[at - 1] != '/' && line[at - 1] != ' '))
      continue;
    return static_cast<int>(std::strtol(line.data() + at + name.size(), nullptr, 10));
  }
  return 0;
}

/// Without addresses, which differ from run to run.
Message sentence_for(std::string_view report) {
  if (const std::string_view undefined = text_after(report, "runtime error: ");
      !undefined.empty()) {
    std::vector<std::string> words;
    for (const std::string_view word : split(undefined, ' ')) {
      if (!word.starts_with("0x")) words.emplace_back(word);
    }
    return say("UBSan says: {error}.", {{"error", printable_line(join(words, " "))}});
  }
  const std::string_view error = text_after(report, "Sanitizer: ");
  const std::string kind = printable_line(error.substr(0, error.find(" on ")));
  if (contains(report, "\nREAD of size"))
    return say("ASan says: {error}, in a read.", {{"error", kind}});
  if (contains(report, "\nWRITE of size"))
    return say("ASan says: {error}, in a write.", {{"error", kind}});
  return say("ASan says: {error}.", {{"error", kind}});
}

}  // namespace

void SanitizerReport::look_in(const std::vector<Source>& headers, const fs::path& main) {
  for (const std::string_view frame : split(stack, '\n')) {
    if (line_in(frame, main) > 0) return;
    for (const Source& file : headers) {
      if (line_in(frame, file.path) <= 0) continue;
      line = line_in(frame, file.path);
      header = file.path;
      return;
    }
  }
}

std::optional<SanitizerReport> ask_sanitizers(const fs::path& file, BuildOptions options,
                                              const Board& board, Deadline deadline) {
  if (deadline.passed()) return std::nullopt;
  options.sanitize = true;
  options.warm = false;
  Exit exit;
  try {
    const std::shared_ptr<const Recipe> program = Recipe::for_file(file, options);
    exit = FreshRunner(*program, {*program, {}}).run_on(to_text(board), deadline);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
  const std::string_view report = exit.sanitizer_report();
  if (report.empty()) return std::nullopt;
  const std::string stack(report.substr(0, report.find("\n\n")));
  return SanitizerReport{line_in(stack, file), sentence_for(report), stack};
}

}  // namespace sharkcheck
