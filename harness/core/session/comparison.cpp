#include "harness/core/session/comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "harness/core/triage/finding_text.h"
#include "properties/search/simplicity.h"
#include "sharkcheck/game/text.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kWeighed = 1000;
constexpr size_t kKept = 20;
constexpr size_t kShown = 3;

Message boards_in_words(uint64_t count) {
  return say_counted("{count} board", "{count} boards", count);
}

/// Each board is on one line, which any command reads as it is.
std::string describe_group(const Message& label, const Comparison::Group& group) {
  if (group.count == 0) return "";
  std::string text =
      "    " +
      say(group.count > kShown ? marked("{group}: {boards}, such as") : marked("{group}: {boards}"),
          {{"group", label}, {"boards", boards_in_words(group.count)}})
          .text() +
      "\n";
  for (const Board& board :
       std::span(group.simplest).first(std::min(kShown, group.simplest.size()))) {
    text += "      " + replaced(trim(to_text(board)), "\n", " ") + "\n";
  }
  return text;
}

}  // namespace

void Comparison::Group::add(const Board& board) {
  if (++count > kWeighed || std::count(simplest.begin(), simplest.end(), board) > 0) return;
  const Complexity complexity = complexity_of(board);
  const auto is_simpler = [&](const Board& kept) { return complexity_of(kept) < complexity; };
  if (simplest.size() == kKept && is_simpler(simplest.back())) return;
  simplest.insert(std::partition_point(simplest.begin(), simplest.end(), is_simpler), board);
  simplest.resize(std::min(simplest.size(), kKept));
}

Message compare_in_words(const Comparison& comparison) {
  return say("Compared with {baseline}: {broken} broken, {mended} mended, {both} wrong in both.",
             {{"baseline", printable_line(comparison.baseline)},
              {"broken", boards_in_words(comparison.broken.count)},
              {"mended", with_commas(comparison.mended.count)},
              {"both", with_commas(comparison.both_wrong.count)}});
}

std::string describe_baseline(const Comparison& comparison) {
  std::string text = wrap(compare_in_words(comparison).text(), "    ") +
                     describe_group(say("mended"), comparison.mended) +
                     describe_group(say("wrong in both"), comparison.both_wrong);
  for (const Finding& finding : comparison.known) {
    text += fmt::format("    {}\n      {}\n",
                        say("known: {failure}", {{"failure", headline(finding)}}).text(),
                        printable_line(finding.file.string()));
  }
  return text;
}

}  // namespace sharkcheck
