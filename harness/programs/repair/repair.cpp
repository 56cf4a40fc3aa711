#include "harness/programs/repair/repair.h"

#include <list>

#include "harness/programs/repair/candidate.h"
#include "harness/programs/running/runner.h"
#include "support/text.h"

namespace sharkcheck {
namespace repairing {
namespace {

constexpr size_t kMostEdits = 3;
/// Every candidate runs on so many of the boards that its parent fails, until it has missed some.
constexpr size_t kFirstBoards = 10;
constexpr size_t kFirstMisses = 3;
/// The likeliest edits of the user's program get more, since a second fault may fail most boards.
constexpr size_t kMissesInFirstBatch = 5;
/// Of a batch's candidates that mend only some of them, so many run on all the test boards.
constexpr size_t kMostCompared = 8;
/// Of a batch's candidates, so many are traced, and twice as many of all a parent's.
constexpr size_t kMostTraced = 3;
/// A wrong edit often gets a few more turns right.
constexpr int kStepsByChance = 3;
constexpr double kWorkOfValidation = 4000;
constexpr size_t kAnyMisses = 10000;

/// A best-first search of the candidates of one program, as repair.h describes.
class RepairSearch {
 public:
  RepairSearch(const RepairRequest& request, const Files& files)
      : request_(request),
        builder_(files, request.build),
        tests_(test_boards(request.failing)),
        budget_{request.jobs, request.work},
        root_(candidates_.emplace_back(Candidate{files})) {
    root_.traced_board = request.failing.at(0);
    root_.location = request.location;
  }

  Repair run() && {
    while (!result_.patch && has_budget()) {
      Candidate* parent = most_promising();
      if (parent == nullptr) break;
      std::vector<Candidate> children = try_next_batch(*parent);
      if (request_.on_progress)
        request_.on_progress(result_.tried, 1 - std::max(0.0, budget_.work_left) / request_.work);
      validate_plausible(children);
      keep_progress(*parent, std::move(children));
    }
    list_suspects();
    if (!result_.patch) offer_partial_patch();
    return std::move(result_);
  }

 private:
  bool is_late() const { return request_.build.deadline.passed(); }
  bool has_budget() const { return budget_.work_left > 0 && !is_late(); }

  /// The one that has had the fewest turns, so that an edit that misleads cannot take all the
  /// work. Of equals, the one that fails least.
  Candidate* most_promising() {
    const auto key = [](const Candidate& each) {
      return std::tuple(each.is_exhausted, each.turns, each.failures());
    };
    Candidate& best = *std::ranges::min_element(candidates_, {}, key);
    return best.is_exhausted ? nullptr : &best;
  }

  /// Brings its scorecard up to date with the test boards. False if it cannot be run on them all.
  bool retest(Candidate& candidate) {
    if (candidate.scorecard.size() == tests_.size()) return true;
    if (!candidate.screen || !candidate.screen->is_built()) return false;
    const auto added = std::span(tests_).subspan(candidate.scorecard.size());
    const Scorecard scorecard =
        candidate.screen->run({{candidate.number}}, added, kAnyMisses, budget_)[0];
    if (scorecard.size() == added.size()) candidate.scorecard += scorecard;
    return scorecard.size() == added.size();
  }

  const Location& trace(Candidate& candidate, const Board& board) {
    if (!candidate.location || candidate.traced_board != board) {
      budget_.work_left -= builder_.costs().tool;
      candidate.traced_board = board;
      candidate.location = request_.locate(candidate.files[0], board);
    }
    return *candidate.location;
  }

  /// Traces it on the first board that it fails, and proposes edits by what that shows.
  bool propose(Candidate& parent) try {
    if (&parent != &root_) trace(parent, tests_[parent.scorecard.find_first_not_of('+')].board);
    parent.untried =
        std::make_unique<EditQueue>(builder_, parent.files, parent.location->ranking, budget_);
    return true;
  } catch (const BuildError&) {
    if (&parent == &root_) throw;
    return false;
  }

  void test_root(const std::shared_ptr<const Screen>& screen) {
    root_.screen = screen;
    if (!retest(root_) && !is_late()) {
      throw RepairError(
          say("No patch was searched for: the program cannot be built or run with edits in it."));
    }
    if (root_.failures() == 0 && !is_late()) {
      throw RepairError(
          say("No patch was searched for: the program is right on the failing board when it is "
              "built and run in the search's way. Look for undefined behaviour, or for what else "
              "it prints."));
    }
  }

  /// The best candidates of the next batch of `parent`, each of which fails fewer test boards.
  std::vector<Candidate> try_next_batch(Candidate& parent) {
    parent.is_exhausted = !parent.untried && !propose(parent);
    if (parent.is_exhausted) return {};
    const size_t turn = parent.untried->turn();
    const std::shared_ptr<const Screen> batch = parent.untried->pop(budget_);
    parent.is_exhausted = parent.untried->empty();
    // A single edit that needs its own build is tried before a second edit is.
    const bool is_turn_over = parent.is_exhausted || parent.untried->turn() > turn;
    parent.turns += is_turn_over ? 1 : 0;
    if (!root_.screen) test_root(batch->is_built() ? batch : parent.untried->unedited());
    if (!retest(parent)) return {};

    std::vector<Candidate> children;
    const std::vector<size_t> numbers = shortlist(parent, *batch);
    const std::vector<Scorecard> runs = batch->run(numbers, tests_, parent.failures(), budget_);
    for (size_t at = 0; at < numbers.size(); ++at) {
      const size_t failures = tests_.size() - std::ranges::count(runs[at], '+');
      if (runs[at].size() < tests_.size() || failures >= parent.failures()) continue;
      children.push_back(parent.edited(builder_, batch, numbers[at]));
      children.back().scorecard = runs[at];
      children.back().turns += is_turn_over ? 0 : 1;
    }
    // Of equals, deleting code is better than moving it or making it harmless.
    std::ranges::stable_sort(children, {}, [&](const Candidate& child) {
      const Edit& edit = batch->edit_of(child.number);
      const bool deletes = edit.splices.size() == 1 && edit.splices[0].text.empty();
      return std::tuple(child.failures(), edit.is_workaround, !deletes,
                        std::ranges::find(request_.location.ranking, child.place()));
    });
    return children;
  }

  /// Runs a batch on the shortest games that `parent` fails. Gives the candidates that mend them
  /// all, and the best of those that mend some.
  std::vector<size_t> shortlist(const Candidate& parent, const Screen& batch) {
    std::vector<TestBoard> failed;
    for (size_t at = 0; at < tests_.size(); ++at) {
      if (parent.scorecard[at] != '+') failed.push_back(tests_[at]);
    }
    std::ranges::stable_sort(failed, {}, &TestBoard::bites);
    const auto first = std::span(failed).first(std::min(failed.size(), kFirstBoards));
    const std::vector<size_t> numbers = batch.candidates();
    const size_t misses = result_.tried == 0 ? kMissesInFirstBatch : kFirstMisses;
    const std::vector<Scorecard> runs = batch.run(numbers, first, misses, budget_);
    result_.tried += numbers.size() - std::ranges::count(runs, "");
    std::vector<size_t> best;
    for (size_t mended = first.size(); mended > 0; --mended) {
      for (size_t at = 0; at < numbers.size(); ++at) {
        const bool has_room = mended == first.size() || best.size() < kMostCompared;
        if (has_room && std::ranges::count(runs[at], '+') == static_cast<ptrdiff_t>(mended))
          best.push_back(numbers[at]);
      }
    }
    return best;
  }

  /// Makes the first plausible one that is validated the patch. One that removes the fault comes
  /// before those that only make up for it, whose runs still diverge.
  void validate_plausible(std::vector<Candidate>& children) {
    const auto end = std::ranges::find_if(children, &Candidate::failures);
    std::vector<Place> traced;
    for (auto child = children.begin(); child != end && traced.size() < kMostTraced; ++child) {
      const auto is_here = [&](const Candidate& any) { return any.place() == child->place(); };
      if (std::all_of(children.begin(), end, is_here)) break;
      if (std::ranges::count(traced, child->place()) > 0) continue;
      traced.push_back(child->place());
      if (trace(*child, child->parent->traced_board).has_diverged()) continue;
      std::rotate(children.begin(), child, child + 1);
      break;
    }
    for (auto child = children.begin(); child != end && !result_.patch; ++child) {
      if (child != children.begin() && !has_budget()) return;
      if (!retest(*child) || child->failures() > 0) continue;
      if (!validate_fewer_edits(*child)) validate(*child);
    }
  }

  /// Tries the last edit with fewer of those before it, which it may have made needless.
  bool validate_fewer_edits(const Candidate& plausible) {
    const std::vector<Candidate::PlacedEdit>& edits = plausible.edits;
    for (size_t kept = 0; kept + 1 < size_t{1} << (edits.size() - 1); ++kept) {
      std::vector<Candidate::PlacedEdit> some;
      for (size_t at = 0; at < edits.size(); ++at) {
        if (at + 1 == edits.size() || (kept >> at & 1) != 0) some.push_back(edits[at]);
      }
      const Candidate fewer = root_.with(builder_, std::move(some));
      if (is_plausible(fewer) && validate(fewer)) return true;
    }
    return false;
  }

  /// For a candidate that is in no screen.
  bool is_plausible(const Candidate& candidate) try {
    budget_.work_left -= builder_.costs().tool;
    Runner runner(Recipe::for_file(candidate.files[0].path, builder_.options()),
                  {.ignore_debug = true});
    return std::ranges::all_of(tests_, [&](const TestBoard& test) {
      const std::vector<Reply> replies = runner.run({{test.board}}, request_.build.deadline);
      return !replies.empty() && replies[0].answer == test.answer;
    });
  } catch (const BuildError&) {
    return false;
  }

  /// A board that the candidate fails there becomes a test.
  bool validate(const Candidate& candidate) {
    budget_.work_left -= kWorkOfValidation;
    const Validation validation = request_.validate(candidate.files[0].path);
    if (validation.counterexample) tests_.emplace_back(*validation.counterexample);
    if (validation.passed) result_.patch = patch_of(candidate);
    if (validation.passed && result_.patch->bytes.empty()) {
      result_.note =
          say("The lines to change are in an unknown encoding, so no diff for `patch` can be "
              "given. Make the change by hand, or save the file as UTF-8.");
    }
    return validation.passed;
  }

  /// What shows that the last edit of `child` is progress. Empty if it may have helped by chance.
  Message progress_of(Candidate& child, Candidate& parent, bool may_trace) {
    const size_t wrong = parent.failures();
    if (4 * child.failures() <= 3 * wrong) {
      return say("An edit of this line mends {mended} of {wrong} wrong boards.",
                 {{"mended", parent.failures_passed_by(child)}, {"wrong", wrong}});
    }
    if (!may_trace || !parent.location->has_diverged()) return "";
    ++parent.children_traced;
    const int steps = trace(child, parent.traced_board).steps_followed;
    if (steps <= parent.location->steps_followed + kStepsByChance) return "";
    return say("With an edit of this line, the program keeps to the rules for longer.");
  }

  /// Keeps the best edit of each line, if it is progress. Only a parent's best is built upon.
  void keep_progress(Candidate& parent, std::vector<Candidate> children) {
    std::vector<Place> seen;
    for (Candidate& child : children) {
      if (std::ranges::count(seen, child.place()) > 0) continue;
      seen.push_back(child.place());
      if (!retest(parent) || !retest(child)) continue;
      child.progress = progress_of(
          child, parent,
          !result_.patch && seen.size() <= kMostTraced && parent.children_traced < 2 * kMostTraced);
      if (child.progress.empty()) continue;
      const auto is_as_good = [&](const Candidate& other) {
        return other.parent == &parent && other.failures() <= child.failures();
      };
      child.is_exhausted = child.failures() == 0 || child.edits.size() == kMostEdits ||
                           std::ranges::any_of(candidates_, is_as_good);
      candidates_.push_back(std::move(child));
    }
  }

  void list_suspects() {
    std::vector<const Candidate*> ranked;
    for (const Candidate& each : candidates_) {
      if (each.parent == &root_) ranked.push_back(&each);
    }
    std::ranges::stable_sort(ranked, {}, &Candidate::failures);
    for (const Candidate* each : ranked)
      result_.suspects.push_back({each->place().file, each->place().line, each->progress});
  }

  /// The candidate that fails least, of those that spoil no board.
  void offer_partial_patch() {
    result_.note =
        say(is_late() ? marked("No patch was found among {tried} small edits in the time allowed.")
                      : marked("No patch was found among {tried} small edits."),
            {{"tried", with_commas(result_.tried)}});
    const Candidate* best = &root_;
    for (Candidate& each : candidates_) {
      const bool is_partial = retest(root_) && retest(each) && each.failures() > 0 &&
                              each.failures_passed_by(root_) == 0;
      if (is_partial && each.failures() < best->failures()) best = &each;
    }
    if (best == &root_) return;
    result_.partial = patch_of(*best);
    result_.note +=
        " " +
        say("This is a partial patch, with which the program is still wrong. Of {boards} boards, "
            "it fails {before} without it and {after} of those with it, so there may be another "
            "fault.",
            {{"boards", tests_.size()}, {"before", root_.failures()}, {"after", best->failures()}});
  }

  Patch patch_of(const Candidate& candidate) const {
    Patch patch = patch_between(root_.files, candidate.files);
    for (const Candidate::PlacedEdit& each : candidate.edits) patch.changes.push_back(each.change);
    return patch;
  }

  const RepairRequest& request_;
  Builder builder_;
  std::vector<TestBoard> tests_;
  Budget budget_;
  /// The user's program, and each candidate whose every edit was progress.
  std::list<Candidate> candidates_;
  Candidate& root_;
  Repair result_;
};

}  // namespace
}  // namespace repairing

Repair search_for_repair(const RepairRequest& request) {
  repairing::Files files = request.location.other_files;
  files.insert(files.begin(), request.source);
  try {
    return repairing::RepairSearch(request, files).run();
  } catch (const repairing::RepairError& error) {
    return {.note = error.message()};
  } catch (const BuildError& error) {
    return {.note = say("No patch was searched for: {error}", {{"error", in_brief(error)}})};
  }
}

}  // namespace sharkcheck
