#include "harness/mend/mend.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <set>

#include "harness/mend/attempt.h"
#include "harness/mend/patch.h"
#include "support/text.h"

namespace sharkcheck {
namespace mending {
namespace {

constexpr size_t kMostChanges = 3;
/// Of the improvements from one round of batches, so many may be built upon.
constexpr size_t kLeadsKept = 2;
constexpr double kSecondsToFollow = 5;
/// A share of the wrong boards.
constexpr double kFewLeft = 0.25;

/// A text with some edits made, from which the search can go on.
struct Lead {
  std::string text;
  std::vector<Change> changes;
  /// For each line of the text, from 0, the line of the user's file that it is or stands beside.
  std::vector<int> origins;
  /// The search goes on from the cheapest lead, and each round of batches costs one more.
  double cost = 0;
  /// A board that it gets wrong, and where it leaves the rules there, once that is known.
  Board wrong;
  std::optional<Location> location;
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
    root.wrong = request.failing.at(0);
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
    } else if (result_.patch->bytes.empty()) {
      result_.note =
          "The lines to change are in an unknown encoding, so no diff for `patch` can be given. "
          "Make the change by hand, or save the file as UTF-8.";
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

  Location locate(const Lead& lead, const Board& board) const {
    if (!request_.locate) return {};
    return request_.locate({request_.file, lead.text}, board,
                           workshop_.deadline().at_most(kSecondsToFollow));
  }

  /// Whether `next` plays the board on which `lead` is wrong by the rules for longer than it does.
  bool lapses_later(Lead& lead, const Lead& next) const {
    if (!lead.location) lead.location = locate(lead, lead.wrong);
    return lead.location->lapse != Lapse::kUnseen &&
           locate(next, lead.wrong).steps_followed > lead.location->steps_followed;
  }

  /// The lines to edit first: the lead's own suspects, and then those of the request.
  std::vector<int> suspects_in(Lead& lead) const {
    if (lead.parent == nullptr) return request_.lines;
    lead.location = locate(lead, lead.wrong);
    std::vector<int> lines;
    if (lead.location->lapse != Lapse::kUnseen) lines = lead.location->lines;
    for (const int line : request_.lines) {
      const auto found = std::lower_bound(lead.origins.begin(), lead.origins.end(), line);
      lines.push_back(static_cast<int>(found - lead.origins.begin()) + 1);
    }
    return lines;
  }

  void advance(Lead& lead) {
    if (!lead.attempt)
      lead.attempt = std::make_unique<Attempt>(workshop_, boards_, lead.text, suspects_in(lead));
    const std::vector<Improvement> improvements =
        lead.attempt->try_more(request_.jobs, [&](size_t tried) {
          const std::lock_guard lock(mutex_);
          result_.tried += tried;
          if (request_.progress) request_.progress(result_.tried, stopwatch_.seconds());
        });
    lead.is_spent = lead.attempt->is_exhausted();
    std::set<int> lines_kept;
    for (const Improvement& improvement : improvements) {
      Lead next = lead_from(lead, improvement);
      if (improvement.misses == 0 && is_cure(next, improvement)) {
        result_.patch = patch_between(workshop_.source(), next.text);
        result_.patch->changes = std::move(next.changes);
        return;
      }
      if (next.changes.size() == kMostChanges || lines_kept.size() == kLeadsKept ||
          !lines_kept.insert(next.changes.back().line).second)
        continue;
      // An edit that mends most of the boards, or moves the first lapse later, is followed up at
      // once. One that mends a few, as many do by chance, waits for some more rounds.
      double left =
          static_cast<double>(improvement.misses) / static_cast<double>(lead.attempt->misses());
      if (left > kFewLeft && lines_kept.size() == 1 && lapses_later(lead, next)) left = kFewLeft;
      const double rounds_to_wait =
          left / kFewLeft - 1 + static_cast<double>(lines_kept.size() - 1);
      // A near miss waits for the other cures in its batch.
      next.cost = lead.cost + 0.5 + (improvement.misses == 0 ? 1 : rounds_to_wait);
      leads_.push_back(std::move(next));
    }
    ++lead.cost;
  }

  static Lead lead_from(const Lead& lead, const Improvement& improvement) {
    const Edit& edit = improvement.edit();
    Lead next{spliced(lead.text, edit.splices), lead.changes};
    next.changes.push_back({lead.origin_of(lead.attempt->tree().line_of(edit.splices[0].begin)),
                            edit.what, edit.is_workaround});
    next.wrong = improvement.wrong;
    next.origins = origins_after(lead, next.text);
    next.parent = &lead;
    return next;
  }

  /// If it is not, the lead learns of a board that it gets wrong.
  bool is_cure(Lead& lead, const Improvement& improvement) {
    std::vector<SolvedBoard> boards = boards_.counterexamples;
    boards.insert(boards.end(), boards_.larger.begin(), boards_.larger.end());
    const std::vector<Marks> marks =
        improvement.screen->run(std::array{improvement.candidate}, boards, 1);
    if (marks.empty()) {
      // The search's time is over, but what it found last still gets its check.
      if (std::exchange(is_overtime_, true) || request_.deadline.passed()) return false;
    } else if (const size_t miss = marks[0].find_first_not_of('+'); miss != Marks::npos) {
      learn(lead, boards[miss].board);
      return false;
    }
    const Confirmation confirmation = request_.check(write_copy(lead.text));
    if (confirmation.counterexample) learn(lead, *confirmation.counterexample);
    return confirmation.passed;
  }

  /// A board that told a near miss from a cure joins the sample.
  void learn(Lead& lead, Board board) {
    lead.wrong = board;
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
