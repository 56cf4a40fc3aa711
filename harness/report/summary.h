#pragma once

#include <string>
#include <vector>

#include "harness/core/session/report.h"
#include "harness/core/triage/finding_text.h"
#include "support/message.h"

// The words for what happened, how much was tried and what to do next. Every form of a report takes
// them from here, so that no two can disagree. None of this decides a verdict.

namespace sharkcheck {

inline constexpr const char* kWhatHappened = marked("What happened");
inline constexpr const char* kWhatWasTried = marked("How much was tried");
inline constexpr const char* kWhatToDoNext = marked("What to do next");

enum class Tone { kGood, kWarning, kBad };

Tone tone_of(Verdict verdict);
/// kGood only for a run that passed and left nothing out.
Tone tone_of(const Report& report);

/// In English, its name.
Message describe(Verdict verdict);

/// Such as "No fault found" or "2 failed, 1 did not build, 1 passed".
Message headline(const Report& report);
/// This follows a subject's name, as in "gave 31 instead of 33".
Message headline(const Result& result);

/// Such as "1,929 full boards and 20 mid-game positions in 0.4 s".
Message describe_tried(const Result& result);
/// The situations met, the folder's totals and the seed, in sentences.
Messages describe_reach(const Report& report);
/// "412 of 480 situations"
Message describe_coverage(const SituationSet& covered);

/// Replays a solver's finding in the harness's own process. Empty if that cannot show it.
std::string debug_command(const Result& result, const Finding& finding);

struct NextStep {
  Message label;        ///< A sentence. It ends in a colon if there is a command.
  std::string command;  ///< One line, for a shell in any folder.
};

std::vector<NextStep> next_steps(const Report& report, const Result& result,
                                 const Finding& finding);
/// Those of its first finding, and those that concern the whole run.
std::vector<NextStep> next_steps(const Report& report);

}  // namespace sharkcheck
