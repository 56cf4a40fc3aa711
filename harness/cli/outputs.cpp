#include "harness/cli/outputs.h"

#include <set>

#include "harness/cli/class_table.h"
#include "harness/programs/building/program.h"
#include "harness/report/report_file.h"

namespace sharkcheck {
namespace {

bool names_an_output(const po::option& option) {
  static const std::set<std::string> kOutputs = {"html", "junit", "lcov", "csv"};
  return kOutputs.contains(option.string_key);
}

/// Whether a command that is given a folder reads such a file in it.
bool is_read_in_a_folder(const fs::path& file) {
  static const std::set<std::string> kStored = {".in", ".pos", ".ans", ".out", ".json"};
  return kStored.contains(file.extension()) || is_source_file(file);
}

/// Any other word is taken for a path, so that no option needs to say that it names an input.
std::optional<Message> objection_to(const po::option& output, const std::vector<po::option>& line) {
  const std::string& file = output.value.front();
  if (file.empty()) return say("a file's name is needed");
  if (is_stream(file)) return std::nullopt;
  for (const po::option& other : line) {
    if (&other == &output || other.value.empty() || other.value.front().empty()) continue;
    const std::string& word = other.value.front();
    const std::string named = other.position_key >= 0 ? word : "--" + other.string_key + " " + word;
    std::error_code unknown;
    if (real_path(file) == real_path(word) || fs::equivalent(file, word, unknown)) {
      return say("{file} is also given as {named}. Give the report a file of its own.",
                 {{"file", file}, {"named", named}});
    }
    if (is_within(file, word) && is_read_in_a_folder(real_path(file))) {
      return say("{file} would be read as a part of {named}. Give the report another name.",
                 {{"file", file}, {"named", named}});
    }
  }
  try {
    require_replaceable(file, output.string_key == "csv" ? is_class_csv : is_report);
  } catch (const ForeignFile& refusal) {
    return refusal.message();
  }
  return std::nullopt;
}

}  // namespace

Messages refuse_outputs(const std::vector<po::option>& line, GivenOptions& given) {
  Messages refusals;
  for (const po::option& option : line) {
    if (!names_an_output(option)) continue;
    if (const auto objection = objection_to(option, line)) {
      refusals.push_back("--" + option.string_key + ": " + *objection);
      given.erase(option.string_key);
    }
  }
  return refusals;
}

}  // namespace sharkcheck
