// Runs the benchmarks, which are named TOPIC/baseline and TOPIC/WAY and report items a second.
// Progress goes to stderr, and a Markdown table of rates and ratios to stdout.

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "support/text.h"

namespace sharkcheck {
namespace {

struct Row {
  std::string topic;
  std::string way;
  double items = 0;
  double cpu_seconds = 0;

  double rate() const { return items / cpu_seconds; }
};

class RatioTable : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetErrorStream(), context);
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) add(run);
    }
  }

  void Finalize() override {
    fmt::print("| topic | way | items a CPU second | ratio to baseline |\n|---|---|--:|--:|\n");
    for (const Row& row : rows_) {
      const auto baseline = find(row.topic, "baseline");
      const std::string ratio =
          baseline == rows_.end() ? "" : fmt::format("{:.1f}×", row.rate() / baseline->rate());
      const std::string rate = row.rate() < 100 ? fmt::format("{:.2f}", row.rate())
                                                : with_commas(std::llround(row.rate()));
      fmt::print("| {} | {} | {} | {} |\n", row.topic, row.way, rate, ratio);
    }
  }

  bool failed() const { return failed_; }

 private:
  std::vector<Row>::iterator find(const std::string& topic, const std::string& way) {
    return std::find_if(rows_.begin(), rows_.end(),
                        [&](const Row& row) { return row.topic == topic && row.way == way; });
  }

  /// Repetitions of one benchmark add up.
  void add(const Run& run) {
    const std::string& name = run.run_name.function_name;
    const size_t slash = name.find('/');
    const auto rate = run.counters.find("items_per_second");
    if (slash == std::string::npos || rate == run.counters.end()) {
      fmt::print(stderr, "{}: failed, or is not TOPIC/WAY with a count of items\n", name);
      failed_ = true;
      return;
    }
    fmt::print(stderr, "{}: {:.4g} a second\n", name, rate->second.value);
    const Row fresh{name.substr(0, slash), name.substr(slash + 1)};
    auto row = find(fresh.topic, fresh.way);
    if (row == rows_.end()) row = rows_.insert(row, fresh);
    const bool by_wall_clock = run.run_name.time_type.find("_time") != std::string::npos &&
                               run.run_name.time_type != "process_time";
    row->items +=
        rate->second.value * (by_wall_clock ? run.real_accumulated_time : run.cpu_accumulated_time);
    row->cpu_seconds += run.cpu_accumulated_time;
  }

  std::vector<Row> rows_;
  bool failed_ = false;
};

}  // namespace
}  // namespace sharkcheck

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  sharkcheck::RatioTable table;
  const size_t count = benchmark::RunSpecifiedBenchmarks(&table);
  benchmark::Shutdown();
  return count == 0 || table.failed() ? 1 : 0;
}
