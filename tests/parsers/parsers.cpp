// A libFuzzer target for each parser of what people and other programs write, but for the reader of
// boards, which has fuzz/targets/reader.cpp. SHARKCHECK_PARSER picks one.
// A parser may refuse its input with an InputError; any other exception is a finding.

#include <cstdio>
#include <cstdlib>
#include <limits>
#include <map>

#include "harness/cli/values.h"
#include "harness/core/explain/divergence.h"
#include "harness/core/explain/scene.h"
#include "harness/core/explain/trace.h"
#include "harness/core/process/exit.h"
#include "harness/core/store/finding.h"
#include "harness/core/store/loader.h"
#include "harness/core/store/own_files.h"
#include "harness/programs/building/languages/portable.h"
#include "harness/programs/locate/syntax/tree.h"
#include "harness/programs/locate/tracers/preprocessed.h"
#include "harness/programs/locate/tracers/trace.h"
#include "harness/programs/running/reply.h"
#include "harness/solvers/coverage/profile.h"
#include "sharkcheck/game/text.h"
#include "support/encoding.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// What `read` gave must be written in a form that it reads without complaint, and as the same.
template <class Read, class Write>
void check_fixed_point(std::string_view input, Read read, Write write) {
  const std::string text = write(read(input));
  try {
    require(write(read(text)) == text, "it reads back as something else");
  } catch (const InputError& error) {
    require(false, error.what());
  }
}

void trace(std::string_view input) {
  const auto write = [](const std::vector<explain::Observation>& lines) {
    std::string text;
    for (const explain::Observation& line : lines) text += explain::to_text(line) + '\n';
    // to_text() is for the rules' own lines, which never have a second shark.
    return replaced(text, " " + std::to_string(explain::kExtraShark) + ":", " S:");
  };
  check_fixed_point(
      input, [](std::string_view text) { return explain::parse_trace(text, "input"); }, write);
}

void record(std::string_view input) {
  is_totals(input);
  check_fixed_point(
      input, [](std::string_view text) { return parse_record(text, "input"); },
      [](const Finding& finding) { return to_record(finding, "input"); });
}

void reply(std::string_view input) {
  const Reply strict = read_output(input, false, false);
  if (!strict.fault) {
    require(trim(input) == std::to_string(strict.answer.value()), "a judge would refuse this");
  }
  require(read_output(input, false, true).answer == strict.answer, "the last number differs");
  require(read_output(input, true, false).fault.has_value(), "cut output passes");
}

/// The input is a text, then an "@" on a line of its own, then what a tool made of it.
std::pair<std::string, std::string_view> text_and_output(std::string_view input) {
  const size_t at = input.find("\n@\n");
  if (at == std::string_view::npos) return {"", input};
  return {std::string(input.substr(0, at + 1)), input.substr(at + 3)};
}

/// What a tracer wrote. Whatever it is, each step must lead only to steps, frames and objects.
void events(std::string_view input) {
  using locating::Time;
  const locating::Trace run(input);
  for (Time time = 0; time <= run.last(); ++time) {
    const int frame = run.step(time).frame;
    require(run.is_active(frame, time), "a step lies outside its frame");
    require(run.previous(time) < time, "the step before is not earlier");
    if (const auto next = run.next(time)) {
      require(*next > time && run.step(*next).frame == frame, "the next step is another frame's");
    }
    require(run.step(run.step_in(0, time)).frame == 0, "a call has no outermost step");
    for (const auto& write : run.writes(time)) {
      const auto* held = run.last_write(write.object, write.key, time);
      require(held != nullptr && held->time == time, "a write is lost");
      run.spelling(write.key);
      run.variable(write.key, time, time);
      if (write.value.object() >= 0) run.holders(write.value.object(), time);
    }
  }
}

void tree(std::string_view input) {
  const auto [text, printed] = text_and_output(input);
  const syntax::Tree parsed(syntax::Dialect::kPython, text, printed);
  require(parsed.root().all().size() <= parsed.nodes().size(), "a node has two parents");
  for (const syntax::Node& node : parsed.nodes()) {
    require(node.text == text.substr(node.begin, node.end - node.begin), "a node has other text");
    require(parsed.line_of(node.begin) > 0, "a node is on no line");
  }
}

void preprocessed(std::string_view input) {
  const auto [source, output] = text_and_output(input);
  // A marker with a path would have a file of this machine read. In octal, a slash is 57.
  if (output.find('/') != output.npos || output.find("57") != output.npos) return;
  ProgramText text(Source{"a.c", source});
  const size_t lines = text.lines.size();
  read_preprocessed(output, text);
  require(text.lines.size() == lines, "the program has gained lines");
}

void native(std::string_view input) {
  // An #include with a path would have a file of this machine read.
  for (const std::string_view line : split(input, '\n')) {
    if (line.find('/', line.find("include")) != line.npos) return;
  }
  const Source source{"a.cpp", std::string(input)};
  made_portable(source, true);
  name_windows_functions(source);
}

void encoding(std::string_view input) {
  const std::string whole(TextDecoder(input, kCp949).decode(input));
  TextDecoder decoder(input, kCp949);
  std::string pieces(decoder.decode(input.substr(0, input.size() / 2), false));
  pieces += decoder.decode(input.substr(input.size() / 2));
  require(pieces == whole, "the text depends on where it is cut");
  to_plain_text(input);
}

void route(std::string_view input) {
  static const GameTree game(
      parse_board("7 6 2 3 15 6 9 8 3 1 1 8 14 7 10 1 6 1 13 6 4 3 11 4 16 1 8 7 5 2 12 2"));
  explain::follow_route(game, input);
}

/// The input is a file of cases, and then its answers.
void corpus(std::string_view input) {
  const auto [cases, answers] = text_and_output(input);
  const std::map<fs::path, std::string> files{{"a.in", cases}, {"a.ans", std::string(answers)}};
  Loader loader([&](const fs::path& file) {
    return files.contains(file) ? std::optional(files.at(file)) : std::nullopt;
  });
  loader.add_file("a.in");
  require(loader.problems.empty() != loader.corpus.cases.empty(), "it is neither read nor refused");
  for (const StoredCase& stored : loader.corpus.cases)
    require(stored.answer.has_value(), "a case has lost its answer");
}

/// What a program that crashed wrote to standard error.
void errors(std::string_view input) {
  Exit exit;
  exit.err.end = input;
  const std::string signature = exit.signature();
  require(printable_line(signature) == signature, "the signature is not one printable line");
  require(input.ends_with(exit.sanitizer_report()), "the report is not the end of the text");
}

void lcov(std::string_view input) {
  const auto write = [](const std::vector<FileCoverage>& files) {
    std::string text;
    for (const FileCoverage& coverage : files) text += coverage.lcov;
    return std::string(trim(text));
  };
  check_fixed_point(
      input, [](std::string_view text) { return parse_lcov(std::string(trim(text))); }, write);
}

/// Each kind of value that an option takes is refused, or is within its stated range.
void option(std::string_view input) {
  const auto check_range = [&](auto parse, double least, double most) {
    try {
      const auto value = static_cast<double>(parse(std::string(input)));
      require(value >= least && value <= most, "a value is out of its range");
    } catch (const BadValue& error) {
      require(error.given == input, "the error quotes another word");
    }
  };
  check_range(parse_count, 1, 0x1p40);
  check_range(parse_jobs, 1, 1024);
  check_range(parse_bytes, 0x1p10, 0x1p40);
  check_range(parse_seconds, std::numeric_limits<double>::denorm_min(), 365 * 86400);
  check_range(
      [](const std::string& word) {
        const Shard shard = parse_shard(word);
        return static_cast<double>(shard.index) / shard.count;
      },
      0x1p-31, 1);
}

using Parser = void (*)(std::string_view);

Parser chosen_parser() {
  const std::map<std::string, Parser> parsers = {{"corpus", corpus}, {"encoding", encoding},
                                                 {"errors", errors}, {"events", events},
                                                 {"lcov", lcov},     {"native", native},
                                                 {"option", option}, {"preprocessed", preprocessed},
                                                 {"record", record}, {"reply", reply},
                                                 {"route", route},   {"trace", trace},
                                                 {"tree", tree}};
  const char* name = std::getenv("SHARKCHECK_PARSER");
  if (name != nullptr && parsers.contains(name)) return parsers.at(name);
  std::fputs("Set SHARKCHECK_PARSER to one of:", stderr);
  for (const auto& parser : parsers) std::fprintf(stderr, " %s", parser.first.c_str());
  std::fputs("\n", stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace sharkcheck

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const sharkcheck::Parser parser = sharkcheck::chosen_parser();
  try {
    parser({reinterpret_cast<const char*>(data), size});
  } catch (const sharkcheck::InputError&) {
    // A clear refusal is a right answer.
  }
  return 0;
}
