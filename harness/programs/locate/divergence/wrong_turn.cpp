// Judges the first wrong turn: whether it starts from a wrong value, sends the fish to a wrong
// cell, or stores the right move wrongly.

#include <algorithm>
#include <tuple>

#include "harness/programs/locate/divergence/criteria.h"
#include "oracle/rules.h"

namespace sharkcheck::locating {
namespace {

class WrongTurn {
 public:
  WrongTurn(const Timeline& run, const PlayedTurn& turn)
      : run_(run),
        turn_(turn),
        rules_(run.rules_of(turn)),
        start_(turn.span.from - 1),
        used_(run.views_used(turn.span)) {
    if (turn.index > 0) {
      for (const View* view : run.views_used(run.turn_at(start_)->span)) {
        if (std::ranges::count(used_, view) == 0) used_.push_back(view);
      }
    }
    for (const Views::Change& change : run.views.changes(start_, turn.span.until)) {
      if (!change.is_move() || std::ranges::count(used_, change.view) == 0) continue;
      if (!move_) move_ = change.time;
      for (int index = 0; index < kCells; ++index) {
        const int was = change.view->at(start_)[index];
        if (was != change.view->at(turn.span.until)[index])
          moved_.insert(change.view->layout->by_cell ? was : index + 1);
      }
    }
  }

  Divergence judge() const {
    Divergence found{Divergence::Kind::kBeforeTurn, turn_.node, turn_.index};
    if (const std::vector<Entry> wrong = wrong_inputs(); !wrong.empty())
      return traced_to_origin(run_, found, wrong);
    // A program that dies within the turn has not played it wrongly.
    if (turn_.span.until < run_.trace.last()) found.wrong = wrong_output();
    found.kind = found.wrong ? Divergence::Kind::kTurn : Divergence::Kind::kOutcome;
    if (const std::optional<Time> done = time_right()) {
      // The turn is played, and the fish is then moved again.
      Time head = *done;
      while (head < turn_.span.until && !run_.code[run_.trace.line(head)].is_loop) ++head;
      found.criterion = {{run_.trace.previous(head)}, {*done}};
    } else if (found.wrong &&
               (is_on_target() || !stray_copy(run_, turn_.span, *found.wrong).empty())) {
      found.criterion = stores_in(run_, turn_.span, *found.wrong);
    } else {
      found.criterion = decisions();
      found.wrong_turn = turn_.span;
    }
    return found;
  }

 private:
  Cell home() const { return *rules::find_fish(rules_.before.grid, rules_.fish); }
  Cell target() const { return *rules::find_fish(rules_.after.grid, rules_.fish); }
  Entry own_entry(const View& view) const {
    return {&view, view.layout->entry_of(rules_.after.grid, target()), turn_.span.until};
  }

  /// The last store of the right move, if the turn makes that and goes on to another.
  std::optional<Time> time_right() const {
    const Grid& grid = rules_.after.grid;
    std::optional<Time> right;
    for (const Views::Change& change : run_.views.changes(start_, turn_.span.until)) {
      const bool is_shown = show_places(used_, grid, change.time);
      if (right && !is_shown) return right;
      if (is_shown && change.is_move()) right = change.time;
    }
    return std::nullopt;
  }

  /// Whether some view has the fish on the right cell, with no third fish moved.
  bool is_on_target() const {
    const auto is_right = [&](Aspect aspect) {
      return std::ranges::any_of(used_, [&](const View* view) {
        return view->layout->aspect == aspect && !own_entry(*view).wrongs_a_fish(rules_.after.grid);
      });
    };
    return moved_.size() <= 2 && (is_right(Aspect::kNumber) || is_right(Aspect::kCell) ||
                                  (is_right(Aspect::kRow) && is_right(Aspect::kColumn)));
  }

  /// An eaten fish may keep its entries, and an empty cell any mark, unless the turn acts on them.
  bool is_wrong_input(const Entry& entry) const {
    const Layout& layout = *entry.view->layout;
    const Grid& grid = rules_.before.grid;
    if (entry.wrongs_a_fish(grid)) return true;
    const int fish = layout.by_cell ? entry.value() : entry.index + 1;
    if (entry.is_ghost(grid))
      return moved_.contains(fish) && fish < rules_.fish && !is_marked(fish);
    const auto raw = [&](int index) {
      return layout.value(run_.trace, entry.view->object, index, entry.time);
    };
    if (layout.aspect != Aspect::kNumber) return false;
    // The fish enters the shark's cell for its mark, or keeps out of an empty one that has it.
    if (entry.index == rules_.before.shark.index)
      return Entry{entry.view, entry.index, turn_.span.until}.value() == rules_.fish &&
             is_tested(entry);
    return entry.index == target().index && !grid[target()].has_fish() &&
           raw(entry.index).content != 0 && raw(entry.index) == raw(rules_.before.shark.index);
  }

  bool is_tested(const Entry& entry) const {
    for (Time time = start_ + 1; time < move_; ++time) {
      if (run_.is_test(time) && run_.reads(time, *entry.view, entry.index)) return true;
    }
    return false;
  }

  /// Whether the program's table of fish has this one as eaten.
  bool is_marked(int fish) const {
    const auto has_it_eaten = [&](const View* view) {
      return !view->layout->by_cell && !Entry{view, fish - 1, start_}.is_ghost(rules_.before.grid);
    };
    return std::ranges::any_of(used_, has_it_eaten) ||
           std::ranges::any_of(run_.views.all(), [&](const View& view) {
             const bool is_unread =
                 view.layout->aspect == Aspect::kAlive &&
                 std::ranges::none_of(used_, [&](auto any) { return any->is_like(view); });
             return is_unread && view.shows(rules_.before.grid, start_) && has_it_eaten(&view);
           });
  }

  /// The wrong entries that the turn reads. In a swim's first turn, also any that no view has
  /// right.
  std::vector<Entry> wrong_inputs() const {
    std::vector<Entry> wrong = entries_of(used_, start_);
    std::erase_if(wrong, [&](const Entry& entry) { return !is_wrong_input(entry); });
    std::vector<Entry> read;
    std::ranges::copy_if(wrong, std::back_inserter(read), [&](const Entry& entry) {
      for (Time time = start_ + 1; time <= turn_.span.until; ++time) {
        if (run_.reads(time, *entry.view, entry.index)) return true;
      }
      return false;
    });
    std::ranges::copy_if(wrong, std::back_inserter(read), [&](const Entry& entry) {
      return turn_.index == 0 && std::ranges::none_of(used_, [&](const View* other) {
               return other->is_like(*entry.view) && other->shows(rules_.before.grid, start_);
             });
    });
    return read;
  }

  /// An entry that was right before the turn and is wrong after it. The mover's own comes first.
  std::optional<Entry> wrong_output() const {
    const auto changes = run_.views.changes(start_, turn_.span.until);
    const Time end = changes.empty() ? turn_.span.until : changes.back().time;
    std::vector<Entry> wrong = entries_of(used_, end);
    std::erase_if(wrong, [&](const Entry& entry) {
      return !entry.view->shows(rules_.before.grid, start_) ||
             !entry.wrongs_a_fish(rules_.after.grid);
    });
    if (wrong.empty()) return std::nullopt;
    return std::ranges::min(wrong, {}, [&](const Entry& entry) {
      return std::tuple(entry.index != own_entry(*entry.view).index, entry.view->layout->aspect);
    });
  }

  /// The first step that reads the direction of the fish whose turn it is.
  std::optional<Time> found_at() const {
    for (Time time = start_ + 1; time <= move_.value_or(turn_.span.until); ++time) {
      for (const View* view : used_) {
        if (view->layout->aspect == Aspect::kDirection &&
            run_.reads(time, *view, view->layout->entry_of(rules_.before.grid, home())))
          return time;
      }
    }
    return std::nullopt;
  }

  /// The steps that decide where the fish goes, or that it stays.
  Steps decisions() const {
    const std::optional<Time> found = found_at();
    const Span round = *std::ranges::lower_bound(run_.last_swim(), found.value_or(turn_.span.until),
                                                 {}, &Span::until);
    if (found) {
      return wrong_cell(run_, rules_,
                        {*found, move_ && round.has(*move_) ? *move_ - 1 : round.until});
    }
    // The loop gives the turn to an eaten fish or to a later one, and passes none over.
    const auto is_eaten = [&](int fish) {
      return fish > 0 && !rules::find_fish(rules_.before.grid, fish);
    };
    if (!move_ || (std::ranges::none_of(moved_, is_eaten) && round.from > start_ + 2)) return {};
    Steps steps = run_.slicer.dependences({round.from}, Slicer::Reach::kValues);
    // A list that the loop goes through may be what is in the wrong order.
    std::erase_if(steps, [&](const Slicer::Step& step) {
      return step.value.object() < 0 || !run_.views.of(step.value.object()).empty();
    });
    steps.push_back({round.from});
    return steps;
  }

  const Timeline& run_;
  PlayedTurn turn_;
  const explain::FishTurn& rules_;
  /// The step before the turn.
  Time start_;
  std::vector<const View*> used_;
  /// When a fish is first taken from its cell, and which fish are.
  std::optional<Time> move_;
  std::set<int> moved_;
};

}  // namespace

Divergence wrong_turn(const Timeline& run, const PlayedTurn& turn) {
  return WrongTurn(run, turn).judge();
}

}  // namespace sharkcheck::locating
