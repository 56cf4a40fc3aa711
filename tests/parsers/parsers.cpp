// A libFuzzer target for each parser of what other programs write. SHARKCHECK_PARSER picks one.
// A parser may refuse its input with an InputError; any other exception is a finding.

#include <cstdio>
#include <cstdlib>
#include <map>

#include "harness/core/explain/trace.h"
#include "harness/core/store/finding.h"
#include "harness/programs/running/languages/java_source.h"
#include "harness/programs/running/reply.h"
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
    return text;
  };
  check_fixed_point(
      input, [](std::string_view text) { return explain::parse_trace(text, "input"); }, write);
}

void record(std::string_view input) {
  check_fixed_point(
      input, [](std::string_view text) { return parse_record(text, "input"); },
      [](const Finding& finding) { return to_record(finding, "input"); });
}

void reply(std::string_view input) {
  const Reply strict = read_output(input, false, false);
  if (strict.ending == Ending::kAnswered) {
    require(trim(input) == std::to_string(strict.answer.value()), "a judge would refuse this");
  }
  require(read_output(input, false, true).answer == strict.answer, "the last number differs");
  require(read_output(input, true, false).ending != Ending::kAnswered, "cut output passes");
}

void java(std::string_view input) {
  const JavaSource surveyed = survey_java({"Main.java", std::string(input)});
  for (const std::string& name : {surveyed.public_type, surveyed.package, surveyed.main_class}) {
    require(name.find('/') == std::string::npos, "a name would leave the build folder");
  }
}

using Parser = void (*)(std::string_view);

Parser chosen_parser() {
  const std::map<std::string, Parser> parsers = {
      {"java", java}, {"record", record}, {"reply", reply}, {"trace", trace}};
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
