#include "harness/programs/check/inspect.h"

#include <future>

#include "game/writer.h"
#include "support/random.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr double kLongestFollowing = 30;
/// To build a patched copy and start it, beside the seconds of its check.
constexpr double kSecondsToStartCheck = 1.5;

class Inspector {
 public:
  Inspector(const SessionOptions& session, const CheckOptions& options)
      : session_(session), options_(options) {
    build_.deadline = session.limit;
  }

  void follow(const Board& board, const OnPart& on_part) {
    show(say("Following the variables of {file}", {{"file", result.source.name()}}));
    const Deadline deadline = session_.limit.at_most(kLongestFollowing);
    auto sanitizing =
        std::async(session_.jobs > 1 ? std::launch::async : std::launch::deferred,
                   [&] { return ask_sanitizers(result.source.path, build_, board, deadline); });
    result.location = locate(result.source, build_, board, deadline, PlainRun::kCompared);
    result.lacked_time = !result.is_followed() && session_.limit.passed();
    on_part(result, Inspection::Part::kLocation);
    result.sanitizer = sanitizing.get();
    if (result.sanitizer)
      result.sanitizer->look_in(result.location.other_files, result.source.path);
    on_part(result, Inspection::Part::kSanitizer);
  }

  void search_for_patch(const std::vector<Board>& failing) {
    const double seconds =
        session_.limit.seconds_left() - kDefaultCheckSeconds - kSecondsToStartCheck;
    if (seconds <= 0) {
      result.repair.note = say("No patch was searched for: there was no time left to check one.");
      return;
    }
    build_.unconfined = false;  // The user trusts the program, and not what an edit makes of it.
    RepairRequest request{result.source, build_, failing, result.location, session_.jobs};
    request.build.deadline = Deadline::in(seconds);
    if (result.sanitizer && result.sanitizer->line > 0) {
      std::vector<Place>& ranking = request.location.ranking;
      const bool has_suspect = !result.location.suspects.empty() && !ranking.empty();
      ranking.insert(ranking.begin() + (has_suspect ? 1 : 0),
                     {result.source_named(result.sanitizer->header).path, result.sanitizer->line});
    }
    request.validate = [&](const fs::path& copy) { return check_copy(copy, failing); };
    request.locate = [&](const Source& copy, const Board& board) {
      return locate(copy, request.build, board, request.build.deadline.at_most(kLongestFollowing));
    };
    request.on_progress = [&](size_t tried, double share) {
      show(say("Searching for a patch: {tried} edits tried, {percent}% of the search",
               {{"tried", tried}, {"percent", static_cast<int>(100 * share)}}));
    };
    request.on_progress(0, 0);
    result.repair = search_for_repair(request);
    if (result.repair.shown().empty() && check_was_cut_) {
      result.repair.note = say("No patch is shown: the time ran out while one was being checked.");
    }
  }

  Inspection result;

 private:
  void show(const Message& activity) const {
    if (session_.on_activity) session_.on_activity(activity);
  }

  /// A default check, in a folder of its own, that also has the user's cases and findings. The
  /// copy's comparisons steer it, so it seeks out the boards on which an edited test flips.
  Validation check_copy(const fs::path& copy, const std::vector<Board>& failing);

  const SessionOptions& session_;
  CheckOptions options_;
  bool check_was_cut_ = false;
  BuildOptions& build_ = options_.program_options.build;
};

Validation Inspector::check_copy(const fs::path& copy, const std::vector<Board>& failing) {
  show(say("Checking a patched copy"));
  const ScratchFolder scratch;
  SessionOptions session{.seed = derive_seed(session_.seed, 1),
                         .jobs = session_.jobs,
                         .corpora = session_.corpora,
                         .out = scratch.path() / "out",
                         .limit = session_.limit,
                         .triages = false};
  std::string boards;
  for (const Board& board : failing) boards += to_text(board) + "\n";
  write_file(*session.corpora.emplace(session.corpora.begin(), scratch.path() / "failing.in"),
             boards);
  // In a class, the folder's findings are mostly those of other programs.
  const fs::path findings = OutFolder(session_.out).findings_folder();
  if (!options_.marks && is_folder(findings)) session.corpora.push_back(findings);
  const Report report = check(session, {{{copy}}, options_.program_options, options_.sanitize});
  for (const Result& each : report.results) {
    for (const Finding& finding : each.findings) {
      if (finding.has_board()) return {false, std::get<Board>(*finding.start())};
    }
  }
  check_was_cut_ = session.limit.passed();
  const bool is_whole = !check_was_cut_ && std::ranges::all_of(report.results, &Result::complete);
  result.boards_checked = report.results.at(0).boards;
  return {is_whole && report.exit_status() == kExitPass};
}

/// Its board and the one that it was shrunk from. None if the fault is in what else is printed.
std::vector<Board> boards_of(const Finding& finding) {
  std::vector<Board> boards;
  if (finding.failure.verdict() == Verdict::kExtraOutput) return boards;
  for (const std::optional<Case>& start : {finding.start(), finding.original}) {
    if (!start || !is_board(*start)) break;
    if (boards.empty() || boards[0] != std::get<Board>(*start))
      boards.push_back(std::get<Board>(*start));
  }
  return boards;
}

void save_patch(Inspection& inspection, const fs::path& out, Report& report) {
  const std::optional<Patch>& patch = inspection.repair.patch;
  if (!patch || patch->bytes.empty()) return;
  const fs::path file = out / "patches" / (name_by_content(patch->bytes) + ".patch");
  report.attempt([&] {
    write_file(file, patch->bytes);
    inspection.patch_file = file;
  });
}

}  // namespace

Inspection inspect(const ProgramSource& program, const std::vector<Board>& boards,
                   PatchSearch search, const SessionOptions& session, const CheckOptions& options,
                   const OnPart& on_part) {
  Inspector inspector(session, options);
  Inspection& result = inspector.result;
  result.source.path = program.text;
  result.options = options.program_options.arguments;
  if (program.is_command || !can_locate(program.text)) {
    result.location.note =
        say("Only a source file in C, C++, Python, Java or JavaScript can be followed.");
    on_part(result, Inspection::Part::kLocation);
    return result;
  }
  // The finding stands, whatever becomes of the look inside.
  try {
    result.source = read_source(program.text);
    inspector.follow(boards.at(0), on_part);
    if (search == PatchSearch::kAlways ||
        (search == PatchSearch::kIfItDiverges && result.has_diverged()))
      inspector.search_for_patch(boards);
  } catch (const std::runtime_error& error) {
    result.repair.note = say("The look inside the program stopped: {error}",
                             {{"error", message_of(error).changed(printable_line)}});
  }
  on_part(result, Inspection::Part::kPatch);
  return result;
}

void inspect_failure(Report& report, const ProgramSource& program, SessionOptions session,
                     const CheckOptions& options, const OnPart& on_part) {
  const auto failed = std::ranges::find_if(report.results, [](const Result& result) {
    return !result.findings.empty() && !boards_of(result.findings[0]).empty();
  });
  if (failed == report.results.end() || interrupted()) return;
  // A patch is the best evidence of the line, so the later hints need the search too.
  const PatchSearch search =
      report.hint == Hint::kRule ? PatchSearch::kNever : PatchSearch::kAlways;
  const Stopwatch clock;
  if (session.time) session.limit = Deadline::in(*session.time - report.seconds);
  for (const Finding& finding : failed->findings) {
    if (options.marks && !finding.file.empty()) session.corpora.push_back(finding.file);
  }
  Inspection inspection =
      inspect(program, boards_of(failed->findings[0]), search, session, options, on_part);
  if (!report.hint) save_patch(inspection, session.out, report);
  failed->findings[0].inspection = std::make_shared<const Inspection>(std::move(inspection));
  report.seconds += clock.seconds();
  report.interrupted = interrupted();
}

}  // namespace sharkcheck
