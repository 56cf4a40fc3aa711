#include "harness/core/triage/finding_text.h"

#include "game/writer.h"
#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kLongestLineQuoted = 120;
constexpr size_t kLongestAnswerShown = 40;
constexpr size_t kOutputLinesShown = 8;

Message words_for(Kind kind) {
  switch (kind) {
    case Kind::kScore:
      return say("gave a wrong answer");
    case Kind::kNoAnswer:
      return say("gave no answer");
    case Kind::kStoredAnswer:
      return say("differs from a stored answer");
    case Kind::kExtraOutput:
      return say("printed more than the answer");
    case Kind::kFlood:
      return say("printed more than the output limit");
    case Kind::kCrash:
      return say("crashed");
    case Kind::kException:
      return say("threw an exception");
    case Kind::kSanitizer:
      return say("was stopped by a sanitizer");
    case Kind::kKilled:
      return say("was killed");
    case Kind::kTimeout:
      return say("ran out of time");
    case Kind::kMemory:
      return say("ran out of memory");
    case Kind::kRoute:
      return say("gave a route that is illegal or does not earn its score");
    case Kind::kTreeSize:
      return say("miscounted the bites of its search");
    case Kind::kSubtree:
      return say("gave a branch of its search the wrong worth");
    case Kind::kConservation:
      return say("lost a fish, or counted one twice");
    case Kind::kOccupancy:
      return say("lost track of who is on which cell");
    case Kind::kSwim:
      return say("moved a fish wrongly");
    case Kind::kBite:
      return say("made a bite wrongly");
    case Kind::kUndo:
      return say("did not restore its state after backtracking");
    case Kind::kState:
      return say("reached a state that the rules do not give");
    case Kind::kIllegalBite:
      return say("made a bite that the rules forbid");
    case Kind::kMissedBite:
      return say("left out a bite that the rules allow");
    case Kind::kBestOfBites:
      return say("did not score the best of its choices");
    case Kind::kBounds:
      return say("gave a score that is out of bounds");
    case Kind::kRotation:
      return say("scored a position differently once it was turned");
    case Kind::kRenumbering:
      return say("searched differently once the fish were renumbered");
    case Kind::kRoundTrip:
      return say("did not read back what was written");
    case Kind::kProperty:
      return say("broke a property");
  }
  return name_of(kind);
}

bool is_short(const std::string& output) {
  return output.size() <= kLongestAnswerShown && !contains(output, '\n');
}

std::string describe_actual(const std::string& actual, size_t most_lines = kOutputLinesShown) {
  if (actual.empty()) return labelled(say("actual"), say("no answer"));
  if (is_short(actual)) return labelled(say("actual"), printable(actual));
  const std::string output = printable(tail(actual, 600));
  const auto lines = split(output, '\n');
  const size_t hidden = lines.size() - std::min(lines.size(), most_lines);
  return labelled(say("actual"), hidden > 0 ? say("output that ends with") : say("this output")) +
         indented(output.substr(lines[hidden].data() - output.data()), "          | ");
}

/// The first line is the harness's own sentence. The rest is the subject's, and is quoted. Both
/// ends of that are kept, since a traceback has the cause last and a sanitizer has it first.
std::string describe_detail(const Message& detail, size_t most_lines) {
  const std::string text = printable(detail.text());
  const auto lines = split(text, '\n');
  if (lines.empty()) return "";
  std::string shown = wrap(lines[0], "  ");
  const size_t hidden = lines.size() - 1 - std::min(lines.size() - 1, most_lines);
  for (size_t at = 1; at < lines.size(); ++at) {
    if (hidden > 1 && at == most_lines / 2 + 1) {
      shown += wrap(
          say("({count} more lines are in --json and --html.)", {{"count", hidden}}).text(), "  ");
      at += hidden;
    }
    const std::string line(lines[at]);
    shown += indented((most_lines == SIZE_MAX ? line : shortened(line)) + "\n", "  | ");
  }
  return shown;
}

std::string describe_case(const Finding& finding) {
  if (!finding.start()) return indented(printable(tail(content_of(finding), 400)), "  | ");
  const GameTree tree(*finding.start());
  const bool names_a_route = contains(finding.failure.detail.english(), "route (");
  return indented(to_text(*finding.start()), "    ") + "\n" +
         labelled(say("expected"), std::to_string(tree.answer())) +
         describe_actual(finding.failure.actual) +
         (names_a_route ? "" : labelled(say("route"), to_text(tree.best_route())));
}

std::string describe_comparison(const Finding& finding) {
  Words right;
  Words wrong;
  for (const Opinion& opinion : finding.comparison) {
    if (opinion.solver != finding.subject)
      (opinion.agrees ? right : wrong).push_back(printable_line(opinion.solver));
  }
  return labelled(say("correct"), join(right, ", ")) +
         labelled(say("wrong too"), join(wrong, ", "));
}

}  // namespace

std::string shortened(const std::string& line) { return cut_to(line, kLongestLineQuoted); }

std::string labelled(const Message& label, const Message& text, size_t column) {
  return text.empty() ? "" : hang("  " + label.text(), text.text(), column);
}

Message headline(const Finding& finding) {
  const Failure& failure = finding.failure;
  if (failure.kind == Kind::kScore && finding.start()) {
    return say("gave {actual} instead of {expected}",
               {{"actual", printable_line(failure.actual)},
                {"expected", GameTree(*finding.start()).answer()}});
  }
  return words_for(failure.kind) +
         (failure.signature.empty() ? "" : " (" + printable_line(failure.signature) + ")");
}

Messages circumstances(const Finding& finding) {
  Messages sentences;
  constexpr int kHighestScore = kFishCount * (kFishCount + 1) / 2;
  if (finding.failure.kind == Kind::kScore &&
      std::strtoll(finding.failure.actual.c_str(), nullptr, 10) > kHighestScore) {
    sentences.push_back(
        say("All 16 fish together are worth {highest_score}, so a higher answer counts a fish "
            "twice, or counts something that is no fish.",
            {{"highest_score", kHighestScore}}));
  }
  if (finding.known && !finding.unseen_in)
    sentences.emplace_back(say("An earlier run found this, and it is still failing."));
  if (finding.intermittent) {
    sentences.emplace_back(say(
        "This failure comes and goes: the same board does not fail in the same way every time."));
  }
  if (finding.unseen_in) {
    sentences.push_back(
        say_counted("It was not seen in {count} run now, but the code is unchanged, so it stands.",
                    "It was not seen in {count} runs now, but the code is unchanged, so it stands.",
                    *finding.unseen_in));
  }
  if (finding.experiment.sanitized)
    sentences.emplace_back(say("It was seen in the build with ASan and UBSan."));
  if (finding.experiment.length() > 1) {
    // Confirming and reducing have both tried the last call alone.
    if (!finding.intermittent && finding.start())
      sentences.push_back(
          say("It keeps state between calls: in a new process it gets this case right."));
    sentences.push_back(
        say("It takes {count} calls to one solver in one process. This is the case of the last.",
            {{"count", with_commas(finding.experiment.length())}}));
  }
  return sentences;
}

std::string describe_failure(const Finding& finding, size_t most_lines) {
  const Failure& failure = finding.failure;
  return labelled(say("expected"), std::to_string(GameTree(finding.start().value()).answer())) +
         (failure.actual.empty() ? "" : describe_actual(failure.actual, most_lines)) +
         describe_detail(failure.detail, most_lines);
}

std::string describe_finding(const Finding& finding, size_t detail_lines) {
  std::string text = describe_case(finding) + describe_comparison(finding);
  if (!finding.failure.detail.empty())
    text += "\n" + describe_detail(finding.failure.detail, detail_lines);
  if (const auto sentences = circumstances(finding); !sentences.empty())
    text += "\n" + wrap(joined(sentences).text(), "  ");
  if (!finding.diagnosis.text.empty()) text += "\n" + wrap(finding.diagnosis.text.text(), "  ");
  for (const Finding& companion : finding.mid_game) {
    text +=
        "\n" +
        wrap(say("It also fails on a simpler mid-game position (S is the shark):").text(), "  ") +
        indented(companion.file.empty() ? content_of(companion)
                                        : printable_line(companion.file.string()),
                 "    ");
  }
  return text;
}

}  // namespace sharkcheck
