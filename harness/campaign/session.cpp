#include "harness/campaign/session.h"

#include <fmt/core.h>

#include <random>
#include <set>

#include "game/bytes.h"
#include "game/writer.h"
#include "support/errors.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kLongestReserve = 1;
constexpr double kSecondsBetweenTotals = 10;

std::string unique_run_name() {
  std::random_device entropy;
  return fmt::format("{}-{:08x}", std::time(nullptr), entropy());
}

}  // namespace

Session::Session(std::string command, SessionOptions options)
    : options_(std::move(options)), folder_(options_.out), run_name_(unique_run_name()) {
  report_.command = std::move(command);
  report_.seed = options_.seed;
  report_.shard = options_.shard;
  if (options_.time) {
    end_ = Deadline::in(*options_.time);
    search_end_ = Deadline::in(*options_.time - std::min(kLongestReserve, *options_.time / 10));
  }
}

Result& Session::add_result(std::string_view subject) {
  return report_.results.emplace_back(Result{printable_line(subject)});
}

uint64_t Session::seed_for(uint64_t stream) const {
  return derive_seed(derive_seed(options_.seed, options_.shard.index), stream);
}

void Session::open_folder() {
  folder_open_ = true;
  if (options_.always_store) store([&] { folder_.create(); });
  if (!folder_.exists()) return;
  folder_.load_runs();
  store([&] { folder_.recover(); });
  old_findings_ = folder_.load_findings();
}

std::vector<Case> Session::stored_cases(bool with_working_corpus) {
  std::vector<fs::path> paths = options_.corpora;
  std::error_code unknown;
  if (with_working_corpus && fs::exists(folder_.corpus_folder(), unknown)) {
    paths.push_back(folder_.corpus_folder());
  }
  std::vector<StoredCase> of_findings;
  if (fs::is_directory(folder_.findings_folder(), unknown))
    of_findings = load_cases({folder_.findings_folder()});
  const std::vector<StoredCase> loaded = load_cases(paths, search_end_);
  for (const fs::path& corpus : options_.corpora) {
    const auto is_inside = [&](const StoredCase& stored) {
      return stored.file.starts_with(corpus.string());
    };
    if (std::none_of(loaded.begin(), loaded.end(), is_inside)) {
      report_.warnings.push_back("No case was read from " + corpus.string() + ".");
    }
  }

  std::vector<Case> cases;
  std::set<std::array<uint8_t, kCaseBytes>> seen;
  const auto take = [&](const std::vector<StoredCase>& group, Shard shard) {
    require_right_answers(group);
    for (const StoredCase& stored : group) {
      if (shard.owns(stored.start) && seen.insert(encode_case(stored.start)).second) {
        cases.push_back(stored.start);
      }
    }
  };
  take(of_findings, {});
  take(built_in_corpus(), options_.shard);
  take(loaded, options_.shard);
  return cases;
}

bool Session::store(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const HarnessError& error) {
    if (!std::exchange(storing_failed_, true)) report_.errors.emplace_back(error.what());
    return false;
  }
}

void Session::note_stall(const std::string& subject, double seconds, const Case& start) {
  if (interrupted()) return;
  for (Result& result : report_.results) {
    if (result.subject != subject || !std::exchange(result.complete, false)) continue;
    report_.errors.push_back(
        fmt::format("the time ran out when {} had been silent for {:.1f} s, which may be a hang. "
                    "Give a longer --time or a shorter --time-limit. It was given\n{}",
                    subject, seconds, trim(to_text(start))));
  }
}

void Session::cover(const SituationSet& seen) {
  const SituationSet before = std::exchange(report_.covered, report_.covered | seen);
  if (report_.covered != before)
    report_.timeline.emplace_back(clock_.seconds(), report_.covered.count());
}

void Session::show_progress(std::string_view stage, uint64_t cases) {
  cases_ = cases;
  if (since_totals_.seconds() > kSecondsBetweenTotals) store_totals();
  if (!options_.on_progress) return;
  const auto left = options_.time ? std::optional(end_.seconds_left()) : std::nullopt;
  options_.on_progress(
      {stage, clock_.seconds(), left, cases, report_.covered.count(), report_.finding_count()});
}

void Session::store_totals() {
  since_totals_ = {};
  if (!folder_open_ || !folder_.exists()) return;
  store([&] {
    report_.totals = folder_.add_runs({{run_name_, {report_.command, cases_, clock_.seconds()}}});
  });
}

Report Session::run(const std::function<void()>& body) {
  try {
    body();
  } catch (const HarnessError& error) {
    report_.errors.emplace_back(error.what());
    for (Result& result : report_.results) result.complete = false;
  }
  store_totals();
  report_.seconds = clock_.seconds();
  report_.interrupted = interrupted();
  for (Result& result : report_.results) {
    result.complete = result.complete && !report_.interrupted;
    if (result.verdict() == Verdict::kNotRun) {
      result.warnings.emplace_back(
          "Nothing was checked: the run ended before it had a single case.");
    } else if (result.verdict() == Verdict::kPass && !result.complete) {
      result.warnings.emplace_back("The run was cut short, so this pass covers less than usual.");
    }
  }
  return report_;
}

}  // namespace sharkcheck
