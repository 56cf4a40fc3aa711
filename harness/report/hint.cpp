#include "harness/report/hint.h"

#include "harness/report/inspection_text.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

Message describe_function(const Inspection& inspection, const Suspect& suspect) {
  const Location& location = inspection.location;
  if (location.ranking.empty()) return say("It could not be traced, so no function is named.");
  const Function* function = location.function_at({suspect.file, suspect.line});
  if (function == nullptr) return say("The fault may be in the code outside its functions.");
  return say("The fault may be in the function `{name}`.",
             {{"name", printable_line(function->name)}});
}

/// It copies only what is allowed, so that a part which is added later is withheld.
Inspection hinted(const Inspection& whole, Hint hint) {
  Inspection shown;
  shown.location.outcome = whole.location.outcome;
  shown.location.picture = whole.location.picture;
  if (hint < Hint::kLine) shown.location.picture.headline = whole.location.symptom;
  const std::vector<Suspect> suspects = whole.suspects();
  shown.source.path = whole.source.path;
  if (hint == Hint::kRule) {
    shown.instead_of_line = say("This hint names no place in the source.");
  } else if (suspects.empty()) {
    shown.instead_of_line = why_no_line(whole);
  } else if (hint == Hint::kFunction) {
    shown.instead_of_line = describe_function(whole, suspects[0]);
  } else {
    shown.source = whole.source;
    shown.location.other_files = whole.location.other_files;
    shown.location.replay = whole.location.replay;
    shown.location.observations = whole.location.observations;
    // A suspect's own reason may spell out the patch.
    for (const Suspect& suspect : suspects)
      shown.location.suspects.push_back({suspect.file, suspect.line, plain_suspicion()});
  }
  return shown;
}

void keep_to_hint(Finding& finding, Hint hint) {
  if (hint < Hint::kRule) finding.diagnosis = {};
  if (finding.inspection)
    finding.inspection = std::make_shared<Inspection>(hinted(*finding.inspection, hint));
  if (hint == Hint::kLine) return;
  // What a sanitizer or the program itself writes, such as a traceback, names lines.
  Failure& failure = finding.failure;
  if (failure.kind == Kind::kSanitizer) {
    failure.signature.clear();
    failure.detail = say("Its report is shown with --hint 4.");
  } else if (contains(failure.detail.english(), '\n')) {
    const auto first_line = [](std::string_view text) { return std::string(split(text, '\n')[0]); };
    failure.detail =
        joined({failure.detail.changed(first_line), say("(It is shown with --hint 4.)")});
  }
}

}  // namespace

void keep_to_hint(Report& report) {
  if (!report.hint) return;
  for (Result& result : report.results) {
    for (Finding& finding : result.findings) keep_to_hint(finding, *report.hint);
    if (result.baseline) {
      for (Finding& finding : result.baseline->known) keep_to_hint(finding, *report.hint);
    }
  }
}

Message describe_next_hint(Hint hint) {
  switch (hint) {
    case Hint::kBoard:
      return say("For the broken rule and a picture, check it again with --hint 2.");
    case Hint::kRule:
      return say("For the function, check it again with --hint 3.");
    case Hint::kFunction:
      return say("For the line, check it again with --hint 4.");
    case Hint::kLine:
      break;
  }
  return say("For a patch, check it again without --hint.");
}

}  // namespace sharkcheck
