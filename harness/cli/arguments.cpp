#include "harness/cli/arguments.h"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <fmt/core.h>

#include <charconv>

#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

namespace po = boost::program_options;

using Units = std::map<std::string, double>;

/// A positive decimal number times its unit.
std::optional<double> parse_quantity(const std::string& text, const Units& units, double most) {
  double value = 0;
  const char* last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value, std::chars_format::fixed);
  std::string unit(trim({end, last}));
  for (char& letter : unit) letter = static_cast<char>(std::tolower(letter));
  if (error != std::errc() || !units.contains(unit)) return std::nullopt;
  value *= units.at(unit);
  return value > 0 && value <= most ? std::optional(value) : std::nullopt;
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, const std::vector<Option>& options) {
  po::options_description described;
  std::vector<std::string> names;
  for (const Option& option : options) {
    names.push_back("--" + option.name);
    described.add_options()(option.name.c_str(), new po::untyped_value(option.value.empty()));
  }
  // With guessing, a new option could change what an abbreviation in someone's script means.
  const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
  std::vector<po::option> parsed;
  try {
    parsed = po::command_line_parser(words).options(described).style(style).run().options;
  } catch (const po::unknown_option& error) {
    const std::string name = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw InputError(fmt::format("there is no option '{}' here.{}", name, suggestion(name, names)));
  } catch (const po::error& error) {
    throw InputError(error.what());
  }
  for (const po::option& given : parsed) {
    auto& into = given.position_key >= 0 ? operands_ : values_[given.string_key];
    into.insert(into.end(), given.value.begin(), given.value.end());
  }
  for (const Option& option : options) {
    if (list(option.name).size() > 1 && !option.value.ends_with("...")) {
      throw InputError("--" + option.name + " can be given only once");
    }
  }
}

std::vector<std::string> Arguments::list(const std::string& name) const {
  return has(name) ? values_.at(name) : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const std::vector<std::string> values = list(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

void Arguments::reject(const std::string& name, const std::string& wanted) const {
  throw InputError(fmt::format("--{} needs {}, not '{}'", name, wanted, text(name).value_or("")));
}

std::optional<uint64_t> Arguments::number(const std::string& name, uint64_t least,
                                          uint64_t most) const {
  const std::optional<std::string> word = text(name);
  if (!word) return std::nullopt;
  uint64_t value = 0;
  const char* last = word->data() + word->size();
  const auto [end, error] = std::from_chars(word->data(), last, value);
  if (error != std::errc() || end != last || value < least || value > most) {
    reject(name, fmt::format("a whole number from {} to {}", least, with_commas(most)));
  }
  return value;
}

std::optional<double> Arguments::seconds(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  constexpr double kYear = 365 * 86400;
  const auto value =
      parse_quantity(*text(name), {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}}, kYear);
  if (!value) reject(name, "a time above zero and under a year, such as 90s, 10m or 2h");
  return value;
}

std::optional<uint64_t> Arguments::bytes(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const Units units = {{"", 0x1p20},   {"k", 0x1p10}, {"kb", 0x1p10}, {"m", 0x1p20},
                       {"mb", 0x1p20}, {"g", 0x1p30}, {"gb", 0x1p30}};
  const auto value = parse_quantity(*text(name), units, 0x1p40);
  if (!value || *value < 0x1p10) reject(name, "a size from 1K to 1024G, such as 512M");
  return static_cast<uint64_t>(*value);
}

}  // namespace sharkcheck
