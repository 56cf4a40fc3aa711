#pragma once

#include <boost/program_options.hpp>

#include "harness/core/session/report.h"
#include "support/text.h"

// The kinds of value that options take.

namespace sharkcheck {

namespace po = boost::program_options;

/// The value of an option is not one that it takes. Boost.Program_options adds the option's name.
struct BadValue : po::error_with_option_name {
  BadValue(std::string word, Message wanted)
      : error_with_option_name(""), given(std::move(word)), needed(std::move(wanted)) {}

  std::string given;
  Message needed;
};

/// A value as Boost.Program_options holds it. `read` throws a BadValue.
template <typename Value, Value (*read)(const std::string&)>
struct Checked {
  Value value;
  operator Value() const { return value; }  // NOLINT(google-explicit-constructor)

  friend void validate(boost::any& into, const Words& words, Checked* /*type*/, int /*rank*/) {
    po::validators::check_first_occurrence(into);
    into = Checked{read(po::validators::get_single_string(words))};
  }
};

uint64_t parse_count(const std::string& word);
uint64_t parse_seed(const std::string& word);
/// From "90", "1.5s", "500ms", "10m" or "2h".
double parse_seconds(const std::string& word);
/// From "512" (megabytes), "64K", "512M" or "2GB".
uint64_t parse_bytes(const std::string& word);
int parse_jobs(const std::string& word);
/// From "1/4".
Shard parse_shard(const std::string& word);

using Count = Checked<uint64_t, parse_count>;
using Seed = Checked<uint64_t, parse_seed>;
using Seconds = Checked<double, parse_seconds>;
using Bytes = Checked<uint64_t, parse_bytes>;
using Jobs = Checked<int, parse_jobs>;
using Share = Checked<Shard, parse_shard>;

}  // namespace sharkcheck
