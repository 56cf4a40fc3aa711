#include "harness/repair/repair.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <numeric>
#include <set>

#include "harness/repair/attempt.h"
#include "harness/repair/patch.h"
#include "support/text.h"

namespace sharkcheck {
namespace repairing {
namespace {

constexpr size_t kMostChanges = 3;
/// Of the improvements from one round of batches, so many may be built upon.
constexpr size_t kLeadsKept = 2;
/// Far more than following takes. It only ends a tracer that is stuck.
constexpr double kSecondsToFollow = 30;
/// The work that a check counts as, if it refuses a patch.
constexpr double kWorkOfCheck = 4000;
constexpr size_t kPartialsTried = 3;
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
  /// The edit that made it from its parent.
  std::optional<Improvement> step;
  /// It mends half of its parent's wrong boards, or keeps to the rules for longer.
  bool is_progress = false;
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

/// A splice of the text `from`, at its place in the text `to`: in the line that reads the same, and
/// has as many like it before it. It changes nothing if there is none.
Splice carried(Splice splice, std::string_view from, std::string_view to) {
  const size_t begin = splice.begin == 0 ? 0 : from.rfind('\n', splice.begin - 1) + 1;
  const std::string_view lines = from.substr(begin, from.find('\n', splice.end) - begin);
  size_t there = to.find(lines);
  for (size_t at = from.find(lines); at < begin && there != std::string_view::npos;
       at = from.find(lines, at + 1))
    there = to.find(lines, there + 1);
  if (there == std::string_view::npos) return {};
  splice.begin += there - begin;
  splice.end += there - begin;
  return splice;
}

class Search {
 public:
  explicit Search(const RepairRequest& request)
      : request_(request),
        workshop_(request.file, request.build, request.deadline.at_most(request.seconds)),
        boards_(request.failing),
        effort_{request.jobs, request.work} {
    Lead& root = leads_.emplace_back(Lead{workshop_.source().text});
    root.wrong = request.failing.at(0);
    root.origins.resize(std::ranges::count(root.text, '\n') + 1);
    std::iota(root.origins.begin(), root.origins.end(), 1);
  }

  Repair run() && {
    while (!result_.patch && !effort_.is_spent() && !workshop_.deadline().passed()) {
      Lead* lead = cheapest_lead();
      if (lead == nullptr) break;
      try {
        advance(*lead);
      } catch (const Obstacle&) {
        if (lead->parent == nullptr && !workshop_.deadline().passed()) throw;
        lead->is_spent = true;
      }
    }
    result_.tried = effort_.tried;
    if (!result_.patch) {
      result_.note =
          fmt::format("No patch was found among {}{}.", counted(result_.tried, "small edit"),
                      workshop_.deadline().passed() ? " in the time allowed" : "");
      offer_partial_patch();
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

  Location locate(const Lead& lead, const Board& board) {
    if (!request_.locate) return {};
    effort_.work += workshop_.prices().reading;
    return request_.locate({request_.file, lead.text}, board,
                           workshop_.deadline().at_most(kSecondsToFollow));
  }

  /// Whether `next` plays the board on which `lead` is wrong by the rules for longer than it does.
  bool lapses_later(Lead& lead, const Lead& next) {
    if (!lead.location) lead.location = locate(lead, lead.wrong);
    return lead.location->lapse != Lapse::kUnseen &&
           locate(next, lead.wrong).steps_followed > lead.location->steps_followed;
  }

  /// The lines to edit first: the lead's own suspects, and then those of the request.
  std::vector<int> suspects_in(Lead& lead) {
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
      lead.attempt =
          std::make_unique<Attempt>(workshop_, boards_, effort_, lead.text, suspects_in(lead));
    const std::vector<Improvement> improvements = lead.attempt->try_more();
    if (request_.progress)
      request_.progress(effort_.tried, std::min(1.0, effort_.work / effort_.most_work));
    lead.is_spent = lead.attempt->is_exhausted();
    std::set<int> lines_kept;
    for (const Improvement& improvement : improvements) {
      Lead next = lead_from(lead, improvement);
      if (improvement.misses == 0) {
        // Once the work is spent, one more cure is looked at.
        if (effort_.is_spent() && &improvement != improvements.data()) continue;
        if (passes_screen(next) && (offer_fewer(next) || offer(next))) return;
      }
      if (lines_kept.size() == kLeadsKept || !lines_kept.insert(next.changes.back().line).second)
        continue;
      next.is_spent = next.changes.size() == kMostChanges;
      // An edit that mends most of the boards, or moves the first lapse later, is followed up at
      // once. One that mends a few, as many do by chance, waits for some more rounds.
      double left =
          static_cast<double>(improvement.misses) / static_cast<double>(lead.attempt->misses());
      if (left > kFewLeft && lines_kept.size() == 1 && lapses_later(lead, next)) left = kFewLeft;
      next.is_progress = left <= 0.5;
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
    const Splice& first = edit.splices[0];
    const size_t at = std::min(first.end, lead.text.find_first_not_of(" \t\r\n", first.begin));
    next.changes.push_back(
        {lead.origin_of(lead.attempt->tree().line_of(at)), edit.what, edit.is_workaround});
    next.step = improvement;
    next.wrong = improvement.wrong;
    next.origins = origins_after(lead, next.text);
    next.parent = &lead;
    return next;
  }

  /// Whether it is right on every board at hand. If not, the lead learns of one that it gets wrong.
  bool passes_screen(Lead& lead) {
    const std::vector<SolvedBoard> boards = boards_.all();
    const std::vector<Marks> marks =
        lead.step->screen->run(std::array{lead.step->candidate}, boards, 1, effort_);
    // The search's time is over, but what it found last still gets its check.
    if (marks.empty()) return !std::exchange(is_overtime_, true) && !request_.deadline.passed();
    const size_t miss = marks[0].find_first_not_of('+');
    if (miss != Marks::npos) learn(lead, boards[miss].board);
    return miss == Marks::npos;
  }

  /// Makes the lead the result, if it passes the full check.
  bool offer(Lead& lead) {
    const Confirmation confirmation = request_.check(write_copy(lead.text));
    if (confirmation.counterexample) learn(lead, *confirmation.counterexample);
    if (confirmation.passed) result_.patch = patch_of(lead);
    effort_.work += kWorkOfCheck;
    return confirmation.passed;
  }

  /// Offers the last edit of `cure` with fewer of those before it, which may have helped by chance.
  bool offer_fewer(const Lead& cure) {
    const Lead& root = leads_.front();
    const Lead* parent = cure.parent;
    std::vector<std::vector<const Lead*>> choices;
    if (parent != &root) choices = {{&cure}};
    if (cure.changes.size() == kMostChanges)
      choices = {{&cure}, {parent->parent, &cure}, {parent, &cure}};
    for (const std::vector<const Lead*>& steps : choices) {
      Edit together{.needs_own_build = true};
      Lead fewer;
      for (const Lead* each : steps) {
        fewer.changes.push_back(each->changes.back());
        for (const Splice& splice : each->step->edit().splices)
          together.splices.push_back(carried(splice, each->parent->text, root.text));
      }
      fewer.text = spliced(root.text, together.splices);
      const auto screen = std::make_shared<const Screen>(workshop_, root.attempt->tree(),
                                                         std::vector<const Edit*>{&together});
      effort_.work += screen->work_to_build();
      const std::vector<SolvedBoard> boards = boards_.all();
      if (screen->run(screen->candidates(), boards, 1, effort_) ==
              std::vector{Marks(boards.size(), '+')} &&
          offer(fewer))
        return true;
    }
    return false;
  }

  /// Of the leads whose every edit was progress, the one that mends most boards and spoils none.
  void offer_partial_patch() {
    const std::vector<SolvedBoard> boards = boards_.all();
    const auto marks_of = [&](const Screen& screen, size_t candidate) {
      const std::vector<Marks> runs =
          screen.run(std::array{candidate}, boards, kAnyMisses, effort_);
      return runs.empty() || runs[0].size() != boards.size() ? Marks() : runs[0];
    };
    std::vector<const Lead*> ranked;
    for (const Lead& lead : leads_) {
      const Lead* step = &lead;
      while (step->is_progress) step = step->parent;
      if (lead.is_progress && step->parent == nullptr) ranked.push_back(&lead);
    }
    if (ranked.empty()) return;
    std::ranges::stable_sort(ranked, {}, [](const Lead* lead) { return lead->step->misses; });
    ranked.resize(std::min(ranked.size(), kPartialsTried));
    const Marks before = marks_of(leads_.front().attempt->unedited(), 0);
    for (const Lead* lead : ranked) {
      const Marks after = marks_of(*lead->step->screen, lead->step->candidate);
      const auto is_no_worse = [](char old, char mark) { return old != '+' || mark == '+'; };
      const size_t was_wrong = before.size() - std::ranges::count(before, '+');
      const size_t is_wrong = after.size() - std::ranges::count(after, '+');
      if (!std::ranges::equal(before, after, is_no_worse) || is_wrong == 0 || is_wrong >= was_wrong)
        continue;
      result_.partial = patch_of(*lead);
      result_.note += fmt::format(
          " This is a partial patch, with which the program is still wrong. Of {} boards, it fails "
          "{} without it and {} of those with it, so there may be another fault.",
          boards.size(), was_wrong, is_wrong);
      return;
    }
  }

  Patch patch_of(const Lead& lead) const {
    Patch patch = patch_between(workshop_.source(), lead.text);
    patch.changes = lead.changes;
    return patch;
  }

  /// A board that told a near miss from a cure joins the sample.
  void learn(Lead& lead, Board board) {
    lead.wrong = board;
    const auto is_it = [&](const SolvedBoard& each) { return each.board == board; };
    if (std::any_of(boards_.sample.begin(), boards_.sample.end(), is_it)) return;
    boards_.sample.emplace(boards_.sample.begin(), board);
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

  const RepairRequest& request_;
  Workshop workshop_;
  Boards boards_;
  Effort effort_;
  std::list<Lead> leads_;
  bool is_overtime_ = false;
  Repair result_;
};

}  // namespace
}  // namespace repairing

Repair search_for_repair(const RepairRequest& request) {
  try {
    return repairing::Search(request).run();
  } catch (const repairing::Obstacle& obstacle) {
    return {.note = obstacle.what()};
  } catch (const BuildError& error) {
    return {.note = "No patch was searched for: " + printable_line(tail(error.what(), 200))};
  }
}

}  // namespace sharkcheck
