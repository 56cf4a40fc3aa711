#include "harness/programs/locate/locate.h"

#include "harness/programs/locate/align/layout.h"
#include "harness/programs/locate/follow.h"
#include "harness/programs/locate/syntax/parser.h"
#include "oracle/game_tree.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using namespace locating;

/// How a run ended, as a noun.
Message outcome_of(const Recording& run) {
  if (run.is_overlong)
    return say("a run past the tracer's limit of {lines} lines",
               {{"lines", with_commas(kMostTracedLines)}});
  if (run.is_endless) return say("a lack of time or memory");
  if (!run.crash.empty()) return say("a crash ({signal})", {{"signal", run.crash}});
  return run.answer ? say("the answer {answer}", {{"answer", *run.answer}}) : say("no answer");
}

bool end_alike(const Recording& traced, const Recording& plain) {
  // A recursion without end overflows the stack only if no tracer stops it first.
  if (traced.is_cut_short()) return plain.is_endless || !plain.crash.empty();
  return !plain.is_endless && traced.answer == plain.answer && traced.crash == plain.crash;
}

/// The end of such a trace is no evidence. A wrong state on the way to it still is, if the plain
/// program fails too.
Location follow_unfaithful(const Followed& program, const Recording& run, const Recording& plain,
                           const Board& board) {
  const Message difference = say("Under the tracer it ends in {traced}, but without it in {plain}.",
                                 {{"traced", outcome_of(run)}, {"plain", outcome_of(plain)}});
  Recording unended{run.trace};
  unended.trace.set_ending("", false);
  Location location = follow(program, unended, board);
  const bool has_wrong_state = location.picture.scenes.size() > 1;
  if (!has_wrong_state || location.suspects.empty() || plain.answer == GameTree(board).answer()) {
    return {.ranking = location.ranking,
            .other_files = location.other_files,
            .note = joined({difference, say("So the trace names no line.")})};
  }
  location.suspects[0].why += " " + difference;
  return location;
}

/// What kept the tracer from seeing the fish. Empty if it saw all that there was.
Message blind_spot(const Recording& calibration, const Recording& run,
                   std::vector<std::string> unread) {
  if (run.is_cut_short())
    return say("Under the tracer it ends in {outcome} before a fish is seen to move.",
               {{"outcome", outcome_of(run)}});
  if (calibration.is_cut_short() || !calibration.crash.empty()) {
    return say(
        "Under the tracer it ends in {outcome} on the board from which its variables are learnt.",
        {{"outcome", outcome_of(calibration)}});
  }
  if (unread.empty()) return "";
  constexpr size_t kMostTypes = 4;
  constexpr size_t kLongestName = 40;
  const bool has_more = unread.size() > kMostTypes;
  unread.resize(std::min(unread.size(), kMostTypes));
  for (std::string& type : unread) {
    type = "`" + printable_line(type.substr(0, std::min(type.find('<'), kLongestName))) + "`";
  }
  return say("The tracer cannot read its values of type {types}, and saw no fish in the rest.",
             {{"types", join(unread, ", ") + (has_more ? ", ..." : "")}});
}

}  // namespace

const Function* Location::function_at(const Place& place) const {
  const auto found = std::find_if(functions.rbegin(), functions.rend(), [&](const Function& each) {
    return each.heading.file == place.file && each.heading.line <= place.line &&
           place.line <= each.last_line;
  });
  return found == functions.rend() ? nullptr : &*found;
}

bool can_locate(const fs::path& path) { return Recorder::supports(path); }

Location locate(const Source& source, const BuildOptions& options, const Board& board,
                Deadline deadline, PlainRun plain_run) {
  if (!can_locate(source.path)) {
    return {.note =
                say("Only a source file in C, C++, Python, Java or JavaScript can be followed.")};
  }
  const Message no_time = say("There was no time left to follow its variables.");
  if (deadline.passed()) return {.note = no_time};
  std::optional<Recorder> recorder;
  std::optional<Recording> calibration, run, plain;
  Code code;
  BuildOptions bounded = options;
  bounded.deadline = deadline;
  const bool compares = plain_run == PlainRun::kCompared;
  try {
    recorder.emplace(source, options);
    parallel_for(compares ? 4 : 3, available_cores(), [&](size_t index) {
      if (index == 0) parse_files(recorder->text_of({}), recorder->language(), bounded, code);
      if (index == 1) calibration = recorder->record(calibration_board(), deadline);
      if (index == 2) run = recorder->record(board, deadline);
      if (index == 3) plain = record_plainly(source, options, board, deadline);
    });
    // A module is known only once it has run.
    if (run) parse_files(recorder->text_of(*run), recorder->language(), bounded, code);
  } catch (const BuildError& error) {
    return {.note = deadline.passed()
                        ? no_time
                        : say("It could not be traced: {reason}", {{"reason", error.message()}})};
  }
  if (!calibration || !run || (compares && !plain)) return {.note = no_time};

  const ProgramText text = recorder->text_of(*run);
  const Followed program{text, code, *calibration};
  if (plain && !end_alike(*run, *plain)) return follow_unfaithful(program, *run, *plain, board);
  Location location = follow(program, *run, board);
  if (!location.is_followed()) {
    const Message reason = blind_spot(*calibration, *run, recorder->unread_in(*run));
    if (!reason.empty()) location.note = reason;
  }
  return location;
}

}  // namespace sharkcheck
