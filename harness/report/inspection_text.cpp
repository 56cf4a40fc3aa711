#include "harness/report/inspection_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/core/explain/drawing.h"
#include "harness/core/triage/finding_text.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// "FILE:LINE: WHY", in which the place is never broken, and then that line of the source.
std::string describe_line(const Source& source, int line, const Message& why, Style style) {
  const std::string place = source.name() + (line > 0 ? fmt::format(":{}:", line) : ":");
  const std::string_view indent = "  ";
  std::string text = wrap(
      std::string(width_of(place) - indent.size(), '.') + " " + printable_line(why.text()), indent);
  text.replace(0, width_of(place), painted(place, "1", style));
  const std::vector<std::string_view> lines = split(source.text, '\n');
  if (line < 1 || line > std::ssize(lines)) return text;
  return text + fmt::format("{:>5} | {}\n", line, shortened(printable(trim(lines[line - 1]))));
}

std::string describe_suspects(const Inspection& inspection, const std::vector<Suspect>& suspects,
                              Style style) {
  std::string text;
  for (const Suspect& suspect : suspects)
    text += describe_line(inspection.source_named(suspect.file), suspect.line, suspect.why, style);
  return text;
}

std::string describe_sanitizer(const Inspection& inspection, Style style) {
  const std::optional<SanitizerReport>& report = inspection.sanitizer;
  if (!report) return "";
  return describe_line(inspection.source_named(report->header), report->line, report->what, style);
}

std::string paragraphs(std::initializer_list<std::string> texts) {
  std::string joined;
  for (const std::string& text : texts) joined += text.empty() ? "" : text + "\n";
  return joined;
}

std::string describe_no_line(const Inspection& inspection, Style style) {
  const Message why = why_no_line(inspection);
  return why.empty() ? "" : describe_line(inspection.source, 0, why, style);
}

}  // namespace

std::string draw_divergence(const Inspection& inspection, Style style, Pictures pictures) {
  if (!inspection.has_diverged()) return "";
  const Location& location = inspection.location;
  std::string text;
  for (size_t at = 0; pictures == Pictures::kEveryTurn && at < location.replay.size(); ++at) {
    const OwnStep& step = location.replay[at];
    if (!step.scene.labels.empty()) break;  // The divergence itself is drawn below.
    const Message line = location.other_files.empty()
                             ? say("Line {line}.", {{"line", step.line}})
                             : say("Line {line} of {file}.",
                                   {{"line", step.line}, {"file", printable_line(step.file)}});
    text += explain::draw_with_note(step.scene, joined({line, step.text}), style) + "\n";
  }
  const explain::DivergencePicture& picture = location.picture;
  if (pictures != Pictures::kDivergence) return text + explain::draw(picture, style).text;
  text = explain::paragraph(picture.headline);
  return picture.scenes.empty() ? text : text + explain::draw(picture.scenes, style);
}

std::string describe_first_suspect(const Inspection& inspection, Style style) {
  const std::vector<Suspect> suspects = inspection.suspects();
  return suspects.empty() ? describe_no_line(inspection, style)
                          : describe_suspects(inspection, {suspects[0]}, style);
}

std::string describe_patch(const Inspection& inspection, Style style, ptrdiff_t most_lines) {
  std::string text = wrap(describe_repair(inspection).text());
  const ptrdiff_t room = most_lines - std::ranges::count(text, '\n');
  const std::string diff = printable(inspection.repair.shown());
  std::vector<std::string_view> lines = split(diff, '\n');
  // First the name of its only file goes, and then the lines that it keeps.
  const auto names_file = [](std::string_view line) { return line.starts_with("+++ "); };
  if (std::ssize(lines) > room && std::ranges::count_if(lines, names_file) == 1)
    lines.erase(lines.begin(), std::ranges::find_if(lines, names_file) + 1);
  if (std::ssize(lines) > room)
    std::erase_if(lines, [](std::string_view line) { return line.starts_with(' '); });
  if (std::ssize(lines) > room) return text;
  for (const std::string_view line : lines) {
    const bool is_changed = line.starts_with('+') || line.starts_with('-');
    text += is_changed ? painted(line, line[0] == '+' ? "32" : "31", style) : line;
    text += '\n';
  }
  return text;
}

Message why_no_line(const Inspection& inspection) {
  const Location& location = inspection.location;
  if (!inspection.instead_of_line.empty()) return inspection.instead_of_line;
  if (!location.suspects.empty() || inspection.source.path.empty()) return "";
  if (inspection.lacked_time)
    return say("There was no time left to follow its variables. Give a longer --time.");
  if (inspection.has_diverged()) return say("No single line stands out as the cause.");
  if (inspection.is_followed())
    return say("Under the tracer its answer on this board is right, and no divergence is seen.");
  const auto briefly = [](std::string_view note) { return printable_line(tail(note, 400)); };
  return joined({location.note.changed(briefly),
                 say("To find its first wrong step, make it print its grid after each bite, and "
                     "give that to `explain CASE --against TRACE`.")});
}

Message describe_repair(const Inspection& inspection) {
  const Repair& repair = inspection.repair;
  if (!repair.patch) return repair.note;
  return joined(
      {say_counted("This patch is checked, not proved: a copy with it was right on {count} board.",
                   "This patch is checked, not proved: a copy with it was right on {count} boards.",
                   inspection.boards_checked),
       repair.note});
}

std::string describe_part(const Inspection& inspection, Inspection::Part part, Style style,
                          Pictures pictures) {
  if (part == Inspection::Part::kSanitizer)
    return paragraphs({describe_sanitizer(inspection, style)});
  if (part == Inspection::Part::kPatch) {
    std::vector<Suspect> helped = inspection.repair.suspects;
    helped.resize(inspection.repair.patch || helped.empty() ? 0 : 1);
    return paragraphs(
        {describe_suspects(inspection, helped, style), describe_patch(inspection, style)});
  }
  return paragraphs({draw_divergence(inspection, style, pictures),
                     describe_no_line(inspection, style) +
                         describe_suspects(inspection, inspection.location.suspects, style)});
}

std::string describe_inspection(const Inspection& inspection) {
  const std::vector<Suspect> suspects = inspection.suspects();
  const bool has_sanitizer =
      inspection.sanitizer &&
      std::ranges::count(suspects, inspection.sanitizer->what, &Suspect::why) > 0;
  return paragraphs({suspects.empty() ? describe_no_line(inspection, {})
                                      : describe_suspects(inspection, suspects, {}),
                     has_sanitizer ? "" : describe_sanitizer(inspection, {}),
                     draw_divergence(inspection, {}, Pictures::kDivergence),
                     describe_patch(inspection, {})});
}

}  // namespace sharkcheck
