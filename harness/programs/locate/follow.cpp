#include "harness/programs/locate/follow.h"

#include <algorithm>

#include "harness/programs/locate/describe.h"
#include "harness/programs/locate/syntax/parser.h"
#include "support/text.h"

namespace sharkcheck::locating {
namespace {

/// The file as the trace counts its lines. The preprocessor has blanked those that include others.
Source expanded(const ProgramText::File& file, const ProgramText& text) {
  const ProgramText written(file.source);
  Source source{file.source.path};
  for (int line = 1; line < written.next_offset(); ++line) {
    const std::string_view own = trim(written.lines[line]);
    const bool includes = own.starts_with('#') && contains(own, "include");
    source.text.append(includes ? own : text.lines[file.offset + line]).push_back('\n');
  }
  return source;
}

/// A macro's body runs as a part of the line that uses it, so the trace cannot tell the two apart.
/// Its definition comes right after that line.
void place_lines(const std::vector<int>& lines, bool are_suspect, const ProgramText& text,
                 Location& location) {
  const auto add = [&](int line, const Message& why, bool is_suspect) {
    const ProgramText::File& file = text.file_at(line);
    const Place place{file.source.path, line - file.offset};
    if (std::ranges::count(location.ranking, place) > 0) return;
    location.ranking.push_back(place);
    if (is_suspect && location.suspects.size() < kMostSuspects)
      location.suspects.push_back({place.file, place.line, why});
  };
  for (const int line : lines) {
    add(line, plain_suspicion(), are_suspect);
    if (!text.macros.contains(line)) continue;
    for (const ProgramText::Macro& macro : text.macros.at(line)) {
      add(macro.line,
          say("The fault may be in `{macro}`, which {line} uses.",
              {{"macro", printable_line(macro.name)}, {"line", line_text(line, text)}}),
          are_suspect && macro.has_parameters);
    }
  }
}

/// The lines that ran by `time`, the last first, and then all the others that ran.
std::vector<int> lines_run(const Trace& trace, Time time) {
  std::vector<int> lines;
  std::set<int> seen;
  for (Time back = 0; back <= trace.last(); ++back) {
    const int line = trace.line(back <= time ? time - back : back);
    if (line > 0 && seen.insert(line).second) lines.push_back(line);
  }
  return lines;
}

std::vector<Function> functions_of(const Followed& program) {
  std::vector<Function> functions;
  for (size_t file = 0; file < program.code.file_count(); ++file) {
    const syntax::Tree& tree = program.code.tree(file);
    for (const syntax::Node* node : tree.root().all(syntax::Kind::kFunction)) {
      if (node->name.empty()) continue;
      functions.push_back({node->name,
                           {program.text.files()[file].source.path, tree.line_of(node->begin)},
                           tree.line_of(node->end - 1)});
    }
  }
  return functions;
}

}  // namespace

void parse_files(const ProgramText& text, std::string_view language, const BuildOptions& options,
                 Code& code) {
  const syntax::Dialect dialect = syntax::dialect_named(language).value();
  for (const ProgramText::File& file : std::span(text.files()).subspan(code.file_count())) {
    const Source source = is_native(dialect) ? expanded(file, text) : file.source;
    code.add(syntax::parse(source, text.files()[0].source, dialect, options), file.offset);
  }
}

Location follow(const Followed& program, const Recording& run, const Board& board) {
  const Trace& trace = run.trace;
  const GameTree tree(board);
  const Trace& calibration = program.calibration.trace;
  const std::vector<Layout> layouts = find_layouts(calibration);
  const Views views(trace, layouts, tree);
  std::set<int> loops = find_swim_loops(trace, program.code, views, tree);
  if (loops.empty()) {
    // Its first turn is wrong. The other board shows where it is played, rightly or not.
    const GameTree other(calibration_board());
    loops = {find_first_loop(calibration, program.code, Views(calibration, layouts, other), other)};
    if (loops.contains(0)) loops = {find_first_loop(trace, program.code, views, tree)};
    loops.erase(0);
  }
  Location location;
  location.functions = functions_of(program);
  for (const ProgramText::File& file : std::span(program.text.files()).subspan(1))
    location.other_files.push_back(file.source);

  // Fish that never move in any view are the input, kept aside, unless the program stops at once.
  const bool is_seen = views.start() && (!loops.empty() || !trace.death().empty() ||
                                         trace.is_cut_short() || tree.size() == 1);
  Time fault = trace.last();
  if (is_seen) {
    const Timeline timeline(trace, program.code, tree, views,
                            find_swims(loops, trace, program.code, views));
    const std::optional<int64_t> answer = trace.is_cut_short() ? std::nullopt : run.answer;
    location.outcome = Location::Outcome::kRight;
    location.steps_followed = timeline.turns_played();
    location.steps = timeline.turns_due();
    if (const std::optional<Divergence> divergence = find_divergence(timeline, answer)) {
      location.outcome = Location::Outcome::kDiverged;
      describe(timeline, *divergence, answer, program.text, location);
      place_lines(rank_lines(timeline, *divergence), true, program.text, location);
      if (!divergence->criterion.empty()) fault = divergence->criterion[0].time;
    }
  } else {
    location.note = say("Its fish were not found in its variables.");
  }
  place_lines(lines_run(trace, fault), false, program.text, location);
  return location;
}

}  // namespace sharkcheck::locating
