#include "harness/cli/values.h"

#include "support/text.h"

namespace sharkcheck {
namespace {

uint64_t parse_whole(const std::string& word, uint64_t least, uint64_t most) {
  const std::optional<uint64_t> value = number_in<uint64_t>(word);
  if (!value || value < least || value > most) {
    throw BadValue(word, say("a whole number from {least} to {most}",
                             {{"least", least}, {"most", with_commas(most)}}));
  }
  return *value;
}

/// A decimal number times its unit, or 0 if `word` is not one.
double parse_quantity(const std::string& word, const std::map<std::string, double>& units) {
  double value = 0;
  const char* last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, value, std::chars_format::fixed);
  const std::string unit = lowercase(trim({end, last}));
  return error == std::errc() && units.contains(unit) ? value * units.at(unit) : 0;
}

}  // namespace

uint64_t parse_count(const std::string& word) { return parse_whole(word, 1, uint64_t{1} << 40); }

uint64_t parse_seed(const std::string& word) { return parse_whole(word, 0, UINT64_MAX); }

double parse_seconds(const std::string& word) {
  constexpr double kYear = 365 * 86400;
  const double value =
      parse_quantity(word, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}});
  if (value > 0 && value <= kYear) return value;
  throw BadValue(word, say("a time above zero and under a year, such as 90s, 10m or 2h"));
}

uint64_t parse_bytes(const std::string& word) {
  const double value = parse_quantity(word, {{"", 0x1p20},
                                             {"k", 0x1p10},
                                             {"kb", 0x1p10},
                                             {"m", 0x1p20},
                                             {"mb", 0x1p20},
                                             {"g", 0x1p30},
                                             {"gb", 0x1p30}});
  if (value >= 0x1p10 && value <= 0x1p40) return static_cast<uint64_t>(value);
  throw BadValue(word, say("a size from 1K to 1024G, such as 512M"));
}

int parse_jobs(const std::string& word) { return static_cast<int>(parse_whole(word, 1, 1024)); }

Shard parse_shard(const std::string& word) {
  const int index = number_in<int>(word.substr(0, word.find('/'))).value_or(0);
  const int count = number_in<int>(text_after(word, "/", "")).value_or(0);
  if (index >= 1 && index <= count) return {index, count};
  throw BadValue(word, say("I/N with I from 1 to N, such as 1/4"));
}

}  // namespace sharkcheck
