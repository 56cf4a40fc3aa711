#include "harness/core/session/session.h"

#include <fmt/format.h>

#include <cmath>
#include <random>

#include "game/bytes.h"
#include "harness/core/process/process.h"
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
    : options_(std::move(options)),
      folder_(options_.out),
      end_(options_.limit),
      search_end_(options_.limit),
      disturbed_before_(disturbed_processes()),
      run_name_(unique_run_name()) {
  report_.command = std::move(command);
  report_.seed = options_.seed;
  report_.shard = options_.shard;
  report_.strict = options_.strict;
  for (const Message& sentence : options_.left_out) report_.remarks.skip(sentence);
  for (const Message& sentence : options_.unrun) report_.remarks.miss(sentence);
  if (options_.time) {
    end_ = Deadline::in(*options_.time);
    search_end_ = Deadline::in(*options_.time - std::min(kLongestReserve, *options_.time / 10));
  }
}

Session Session::part(std::optional<double> time) const {
  SessionOptions options = options_;
  options.time = time;
  options.jobs = 1;
  options.keep_going = true;
  options.on_progress = nullptr;
  Session part(report_.command, std::move(options));
  part.folder_open_ = folder_open_;
  part.is_part_ = true;
  return part;
}

std::deque<Result> Session::absorb(Session& part) {
  for (const auto& error : part.report_.errors) {
    if (std::ranges::count(report_.errors, error) == 0) report_.errors.push_back(error);
  }
  cover(part.report_.covered);
  cases_ += part.cases_;
  for (Result& result : part.report_.results) result.old_version.reset();
  return std::move(part.report_.results);
}

Result& Session::add_result(std::string_view subject) {
  return report_.results.emplace_back(Result{printable_line(subject)});
}

void Session::give_back(double seconds) {
  if (!options_.time) return;
  for (Deadline* deadline : {&end_, &search_end_})
    *deadline = Deadline::in(deadline->seconds_left() + seconds);
}

uint64_t Session::seed_for(uint64_t stream) const {
  return derive_seed(derive_seed(options_.seed, options_.shard.index), stream);
}

void Session::open_folder() {
  folder_open_ = true;
  if (!folder_.load_runs()) {
    store([&] {
      report_.remarks.warnings.push_back(
          say("The totals were damaged, and start again. Their file is now {totals_file}.",
              {{"totals_file", folder_.set_aside(folder_.totals_file()).string()}}));
      folder_.create();
    });
  }
  if (options_.always_store) store([&] { folder_.create(); });
  if (folder_.exists()) store([&] { folder_.recover(); });
}

StoredCases Session::open_stored(bool with_working_corpus, bool with_cases_found) {
  open_folder();
  StoredCases stored{.findings = folder_.load_findings()};
  std::set<std::array<uint8_t, kCaseBytes>> seen;
  const auto take = [&](const Corpus& corpus, Shard shard, std::vector<Case>& into) {
    require_right_answers(corpus.cases);
    for (const StoredCase& one : corpus.cases) {
      if (shard.owns(one.start) && seen.insert(encode_case(one.start)).second)
        into.push_back(one.start);
    }
    for (const Finding& finding : corpus.findings) {
      const auto is_same = [&](const Finding& other) {
        return other.subject == finding.subject && other.experiment == finding.experiment;
      };
      const bool is_ours = !finding.start() || shard.owns(*finding.start());
      if (is_ours && std::none_of(stored.findings.begin(), stored.findings.end(), is_same))
        stored.findings.push_back(finding);
    }
    for (const fs::path& file : corpus.damaged)
      store([&] { OutFolder(file.parent_path().parent_path()).set_aside(file); });
    for (const Message& sentence : corpus.left_out) report_.remarks.skip(sentence);
  };
  // What the user supplies comes first here, so that it stays theirs if it is built in too.
  if (with_cases_found && is_folder(folder_.findings_folder()))
    take(load_corpus({folder_.findings_folder()}), {}, stored.supplied);
  for (const fs::path& path : options_.corpora) {
    const Corpus corpus = load_corpus({path}, search_end_);
    if (corpus.cases.empty())
      report_.remarks.miss(say("No case was read from {path}.", {{"path", path.string()}}));
    take(corpus, options_.shard, stored.supplied);
  }
  take(built_in_corpus(), options_.shard, stored.built_in);
  if (with_working_corpus && is_there(folder_.corpus_folder()))
    take(load_corpus({folder_.corpus_folder()}, search_end_), options_.shard, stored.supplied);
  return stored;
}

bool Session::store(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const HarnessError& error) {
    if (!std::exchange(storing_failed_, true)) report_.errors.emplace_back(error.message());
    return false;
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
  if (!folder_open_ || is_part_ || !folder_.exists()) return;
  store([&] {
    report_.totals = folder_.add_runs({{run_name_, {report_.command, cases_, clock_.seconds()}}});
  });
}

void Session::explain_shortfall(Result& result) const {
  Messages& warnings = result.remarks.warnings;
  const Verdict verdict = result.verdict();
  if (verdict == Verdict::kNotRun) {
    warnings.push_back(
        result.boards == 0
            ? say("Nothing was checked: the run ended before it had a single case.")
            : say("It was not checked: the run ended before it had even the samples."));
  } else if (verdict == Verdict::kIncomplete && result.stored_run < result.stored_due) {
    warnings.push_back(say_counted("It ran only {run} of the {count} stored case.",
                                   "It ran only {run} of the {count} stored cases.",
                                   result.stored_due, {{"run", with_commas(result.stored_run)}}));
  } else if (verdict == Verdict::kPass && !result.complete()) {
    warnings.emplace_back(say("The run was cut short, so this pass covers less than usual."));
  }
  const bool lacked_time = options_.time && !report_.interrupted && result.stored_run > 0;
  if (lacked_time && (verdict == Verdict::kNotRun || verdict == Verdict::kIncomplete) &&
      result.stored_run < result.stored_due && report_.seconds > *options_.time / 2) {
    // The first stored cases are the smallest, so the rest are given twice their share.
    const double enough = 2 * *options_.time * static_cast<double>(result.stored_due) /
                          static_cast<double>(result.stored_run);
    warnings.back() += " " + say("At this pace, --time {seconds} would do.",
                                 {{"seconds", std::lround(std::ceil(enough))}});
  }
}

Report Session::run(const std::function<void()>& body) {
  report_.attempt(body);
  store_totals();
  report_.seconds = clock_.seconds();
  report_.interrupted = interrupted();
  for (Result& result : report_.results) {
    result.old_version.reset();
    result.finished = result.finished && !report_.interrupted;
    if (!result.findings.empty()) result.boards = std::max<uint64_t>(result.boards, 1);
    explain_shortfall(result);
  }
  if (const uint64_t count = disturbed_processes() - disturbed_before_;
      count > 0 && !report_.interrupted) {
    report_.remarks.warnings.push_back(say_counted(
        "A process was killed or stopped {count} time, and its work was repeated.",
        "A process was killed or stopped {count} times, and its work was repeated.", count));
  }
  return report_;
}

}  // namespace sharkcheck
