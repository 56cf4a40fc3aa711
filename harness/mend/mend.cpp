#include "harness/mend/mend.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "harness/mend/attempt.h"
#include "harness/mend/patch.h"
#include "support/text.h"

namespace sharkcheck {
namespace mending {
namespace {

constexpr size_t kMostChanges = 3;
/// Of the improvements from one round of batches, so many may be built upon.
constexpr size_t kLeadsKept = 2;
constexpr double kSecondsToFollow = 3;

/// A text with some edits made, from which the search can go on.
struct Lead {
  std::string text;
  std::vector<Change> changes;
  /// For each line of the text, from 0, the line of the user's file that it is or stands beside.
  std::vector<int> origins;
  /// The search goes on from the cheapest lead, and each round of batches costs one more.
  double cost = 0;
  /// How many steps of the failing board it plays by the rules, once that is known.
  std::optional<int> steps;
  const Lead* parent = nullptr;
  std::unique_ptr<Attempt> attempt;
  bool is_spent = false;

  int origin_of(int line) const { return origins[std::min<size_t>(line, origins.size()) - 1]; }
};

/// Lines keep their origin through the parts that two texts start and end with.
std::vector<int> origins_after(const Lead& lead, std::string_view text) {
  const std::vector<std::string_view> before = split(lead.text, '\n');
  const std::vector<std::string_view> after = split(text, '\n');
  std::vector<int> origins;
  size_t next = 0;
  for (const std::string_view line : after) {
    constexpr size_t kFarthest = 12;
    const auto from = before.begin() + static_cast<ptrdiff_t>(std::min(next, before.size()));
    const auto to =
        before.begin() + static_cast<ptrdiff_t>(std::min(next + kFarthest, before.size()));
    const auto same = std::find(from, to, line);
    const bool is_kept = same != to && (same == from || trim(line).size() > 1);
    const size_t index = is_kept ? same - before.begin() : next;
    origins.push_back(lead.origin_of(static_cast<int>(index) + 1));
    if (is_kept || before.size() == after.size()) next = index + 1;
  }
  return origins;
}

class Search {
 public:
  explicit Search(const MendRequest& request)
      : request_(request),
        workshop_(request.file, request.build, request.deadline.at_most(request.seconds)),
        boards_(request.failing) {
    Lead& root = leads_.emplace_back(Lead{workshop_.source().text});
    for (size_t line = 0; line <= root.text.size() - replaced(root.text, "\n", "").size(); ++line) {
      root.origins.push_back(static_cast<int>(line) + 1);
    }
  }

  Mending run() && {
    while (!result_.patch && !workshop_.deadline().passed()) {
      Lead* lead = cheapest_lead();
      if (lead == nullptr) break;
      try {
        advance(*lead);
      } catch (const Obstacle&) {
        if (lead->parent == nullptr && !workshop_.deadline().passed()) throw;
        lead->is_spent = true;
      }
    }
    if (!result_.patch) {
      result_.note =
          fmt::format("No patch was found among {}{}.", counted(result_.tried, "small edit"),
                      workshop_.deadline().passed() ? " in the time allowed" : "");
    } else if (!result_.patch->diff) {
      result_.note =
          "The lines to change are not UTF-8, so no diff for `patch` can be given. Make the change "
          "by hand, or save the file as UTF-8.";
    }
    return std::move(result_);
  }

 private:
  Lead* cheapest_lead() {
    Lead* cheapest = nullptr;
    for (Lead& lead : leads_) {
      if (!lead.is_spent && (cheapest == nullptr || lead.cost < cheapest->cost)) cheapest = &lead;
    }
    return cheapest;
  }

  int steps_of(Lead& lead) const {
    if (!lead.steps) {
      lead.steps = request_.followed({request_.file, lead.text},
                                     workshop_.deadline().at_most(kSecondsToFollow));
    }
    return *lead.steps;
  }

  /// The request's lines, as they are numbered in the lead's text.
  std::vector<int> lines_in(const Lead& lead) const {
    std::vector<int> lines;
    for (const int line : request_.lines) {
      const auto found = std::lower_bound(lead.origins.begin(), lead.origins.end(), line);
      lines.push_back(static_cast<int>(found - lead.origins.begin()) + 1);
    }
    return lines;
  }

  void advance(Lead& lead) {
    if (!lead.attempt)
      lead.attempt = std::make_unique<Attempt>(workshop_, boards_, lead.text, lines_in(lead));
    const std::vector<Improvement> improvements =
        lead.attempt->try_more(request_.jobs, [&](size_t tried) {
          const std::lock_guard lock(mutex_);
          result_.tried += tried;
          if (request_.progress) request_.progress(result_.tried, stopwatch_.seconds());
        });
    lead.is_spent = lead.attempt->is_exhausted();
    size_t kept = 0;
    for (const Improvement& improvement : improvements) {
      Lead next = lead_from(lead, improvement);
      if (improvement.misses == 0 && is_cure(next, improvement)) {
        result_.patch = patch_between(workshop_.source(), next.text);
        result_.patch->changes = std::move(next.changes);
        return;
      }
      if (next.changes.size() == kMostChanges || kept == kLeadsKept) continue;
      const double left =
          static_cast<double>(improvement.misses) / static_cast<double>(lead.attempt->misses());
      next.cost = lead.cost + 1 + 4 * left + static_cast<double>(kept);
      if (request_.followed && kept == 0 && steps_of(next) > steps_of(lead)) next.cost -= 2 * left;
      leads_.push_back(std::move(next));
      ++kept;
    }
    ++lead.cost;
  }

  static Lead lead_from(const Lead& lead, const Improvement& improvement) {
    const Edit& edit = improvement.edit();
    Lead next{spliced(lead.text, edit.splices), lead.changes};
    next.changes.push_back(
        {lead.origin_of(lead.attempt->tree().line_of(edit.splices[0].begin)), edit.what});
    next.origins = origins_after(lead, next.text);
    next.parent = &lead;
    return next;
  }

  bool is_cure(const Lead& lead, const Improvement& improvement) {
    std::vector<SolvedBoard> boards = boards_.counterexamples;
    boards.insert(boards.end(), boards_.larger.begin(), boards_.larger.end());
    const std::vector<Marks> marks =
        improvement.screen->run(std::array{improvement.candidate}, boards, 1);
    if (marks.empty()) {
      // The search's time is over, but what it found last still gets its check.
      if (std::exchange(is_overtime_, true) || request_.deadline.passed()) return false;
    } else if (const size_t miss = marks[0].find_first_not_of('+'); miss != Marks::npos) {
      learn(boards[miss].board);
      return false;
    }
    const Confirmation confirmation = request_.check(write_copy(lead.text));
    if (confirmation.counterexample) learn(*confirmation.counterexample);
    return confirmation.passed;
  }

  /// A board that told a near miss from a cure joins the sample.
  void learn(Board board) {
    const auto is_it = [&](const SolvedBoard& each) { return each.board == board; };
    if (std::any_of(boards_.sample.begin(), boards_.sample.end(), is_it)) return;
    boards_.sample.emplace(boards_.sample.begin(), board);
    boards_.counterexamples.emplace_back(board);
  }

  /// Under the file's own name, with links to the neighbours that it names.
  fs::path write_copy(const std::string& text) const {
    const fs::path folder = workshop_.new_folder();
    fs::path copy = folder / request_.file.filename();
    write_file(copy, text);
    std::error_code ignored;
    for (const fs::directory_entry& entry :
         fs::directory_iterator(workshop_.source().folder(), ignored)) {
      if (text.find(entry.path().stem()) == std::string::npos) continue;
      fs::create_symlink(entry.path(), folder / entry.path().filename(), ignored);
    }
    return copy;
  }

  const MendRequest& request_;
  Stopwatch stopwatch_;
  Workshop workshop_;
  Boards boards_;
  std::list<Lead> leads_;
  bool is_overtime_ = false;
  std::mutex mutex_;
  Mending result_;
};

}  // namespace
}  // namespace mending

Mending mend(const MendRequest& request) {
  try {
    return mending::Search(request).run();
  } catch (const mending::Obstacle& obstacle) {
    return {.note = obstacle.what()};
  } catch (const BuildError& error) {
    return {.note = "No patch was searched for: " + printable_line(tail(error.what(), 200))};
  }
}

}  // namespace sharkcheck
