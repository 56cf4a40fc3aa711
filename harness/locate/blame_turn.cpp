// Lays the cells that the program looked at in a turn beside those that the rules look at.

#include <fmt/core.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/blame_store.h"
#include "harness/locate/pictures.h"
#include "harness/locate/tries.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

using explain::direction_text;

class WrongTurn : Tries {
 public:
  using Tries::Tries;

  void blame() {
    size_t agreed = 0;
    while (agreed < std::min(seen_.size(), due_.size()) && seen_[agreed]->point == due_[agreed]) {
      ++agreed;
    }
    if (!seen_.empty() && !seen_[0]->point) return blame_unseen_probes();
    if (agreed == 0) return blame_first_probe();
    const bool goes_on = agreed < seen_.size();
    const Probe& last = *seen_[agreed - 1];
    const Time next = goes_on ? seen_[agreed]->start - 1 : span_.move;
    if (agreed == due_.size()) {
      if (goes_on || !span_.moves) return blame_refusal(last, next);
      return blame_move(last);
    }
    if (!goes_on && (span_.moves || !in_.trace.death().empty()))
      return blame_acceptance(last, next);
    const int direction = (facing_ + static_cast<int>(agreed) - 2) % kDirections + 1;
    if (goes_on && is_own(*seen_[agreed]) && !starts_turn(*seen_[agreed], last)) {
      return blame_rotation(last, *seen_[agreed], direction);
    }
    blame_surrender(last, next, agreed);
  }

 private:
  void blame_first_probe() {
    if (blame_order(*this)) return;
    const Probe& probe = *seen_[0];
    const std::string use =
        fmt::format("fish {} at {}, which faces {}, first tries {} instead of {}.", turn_.fish,
                    sharkcheck::to_text(cell_), direction_text(direction_of(facing_)),
                    to_text(*probe.point), to_text(due_[0]));
    if (is_own(probe)) blame_table_order(use);
    charge_probe(probe, due_[0], kLikely, "Here " + use);
    for (Time time = probe.start; time <= probe.end; ++time) {
      in_.charge_origins(time, span_.from - 1, kLikely - 0.05, use, 3);
    }
  }

  /// Charges the line of a probe whose coordinate is wrong.
  void charge_probe(const Probe& probe, Point due, double weight, const std::string& why) {
    const bool row_is_right = probe.point && probe.point->first == due.first;
    const bool column_is_right = probe.point && probe.point->second == due.second;
    const bool last_leads =
        row_is_right != column_is_right && row_is_right != in_.probes.is_column_first();
    in_.charge_at(last_leads ? probe.end : probe.start, weight, why);
    in_.charge_at(last_leads ? probe.start : probe.end, weight - 0.15, why);
  }

  /// Each table is right by itself, but not for the way in which directions are numbered.
  void blame_table_order(const std::string& use) {
    const auto view = std::ranges::find_if(
        in_.views.all(), [](const View& one) { return one.layout->aspect == Aspect::kDirection; });
    if (view == in_.views.all().end()) return;
    const int offset =
        view->layout->offset + (in_.listing.has(seen_[0]->site.first, {"-"}) ? 1 : 0);
    std::vector<const Table*> odd;
    for (const Table& table : in_.probes.tables()) {
      const int shift = (table.shift - offset) & 7;
      if (shift != 0 && shift != kDirections - 2) odd.push_back(&table);
    }
    if (odd.size() > 1) {
      const std::string why =
          "The directions are stored here under other numbers than the tables use, so " + use;
      const Time stored = view->readings[view->readings.size() > 2 ? 2 : 0].time;
      in_.charge_at(stored, kCertain, why);
      in_.charge_origins(in_.listing.author(stored), -1, kPlausible, "so " + use, 1);
    }
    for (const Table* table : odd) {
      in_.charge(
          table->line, odd.size() > 1 ? kLikely + 0.05 : kCertain,
          fmt::format("`{}` does not run counter-clockwise from up as the directions do, so {}",
                      in_.trace.spelling(table->name), use));
    }
  }

  void blame_refusal(const Probe& probe, Time until) {
    const Cell target = Cell::at(due_.back().first, due_.back().second);
    const bool is_empty = !turn_.before.grid[target].has_fish();
    const std::string use =
        fmt::format("keeps fish {} out of {}, but only the edge and the shark block a fish.",
                    turn_.fish, to_text(due_.back()));
    const std::vector<Time> tests = in_.tests_of(probe, until);
    if (tests.empty()) return blame_move(probe);
    // With the cell accepted, the tests after the deciding one choose how to move.
    in_.charge_test(tests.back(), kCertain - 0.05, "This test " + use);
    for (auto test = tests.rbegin(); test != tests.rend(); ++test) {
      in_.charge_test(*test, kPlausible, "This test " + use);
    }
    in_.charge_origins(tests.back(), -1, kPossible, "then a test " + use, 1);
    if (!is_empty) return;
    const std::vector<int> path = explain::path_to(in_.tree, node_);
    for (size_t at = 1; at < path.size(); ++at) {
      if (in_.tree[path[at - 1]].position.shark != target) continue;
      const Time start =
          path[at] == node_ && index_ == 0 ? span_.from : in_.progress[path[at]].shown[0];
      charge_bite(in_, path[at], start,
                  in_.tests_bounds(tests.back()) && tests.size() > 1 ? kLikely : kCertain,
                  fmt::format("The shark leaves {} here, but its mark stays and later {}",
                              to_text(due_.back()), use));
    }
  }

  void blame_acceptance(const Probe& probe, Time until) {
    const bool is_shark = is_on_grid(*probe.point);
    const std::string use =
        fmt::format("lets fish {} into {}, {}, where it must turn instead.", turn_.fish,
                    to_text(*probe.point), is_shark ? "the shark's cell" : "off the grid");
    const std::vector<Time> tests = in_.tests_of(probe, until);
    double weight = kCertain;
    for (const Time test : tests) {
      const bool fits = in_.tests_bounds(test) != is_shark || tests.size() == 1;
      in_.charge_test(test, fits ? weight : kLikely - 0.1, "This test " + use);
      if (fits) weight -= 0.15;
      if (is_shark) in_.charge_origins(test, -1, kPossible + 0.1, "then a test " + use, 1);
    }
    if (is_shark) {
      charge_bite(in_, node_, index_ == 0 ? span_.from : in_.progress[node_].shown[0], kLikely,
                  "The shark's new cell is not marked here as the fish expect, which " + use);
    }
    charge_window(probe.end, until, kPossible, "This " + use);
  }

  void blame_rotation(const Probe& last, const Probe& wrong, int direction) {
    const Point due = point_ahead(cell_, direction + 1);
    const std::string use = fmt::format(
        "fish {}, blocked when facing {}, next tries {} instead of turning to {} and trying {}.",
        turn_.fish, direction_text(direction_of(direction)), to_text(*wrong.point),
        direction_text(rules::turned(direction_of(direction))), to_text(due));
    for (Time time = wrong.start; time <= wrong.end; ++time) {
      for (const Operand& operand : in_.listing.operands(time)) {
        if (operand.origin <= last.end || operand.origin >= wrong.start) continue;
        const int line = in_.trace.line(operand.origin);
        in_.charge(
            line, in_.listing.is_loop(line) ? kPlausible : kCertain,
            fmt::format("`{}` becomes {} here, so {}", operand.name, operand.value.content, use));
        in_.charge_origins(operand.origin, last.end, kLikely - 0.1, "so " + use);
      }
    }
    const std::vector<Time> tests = in_.tests_of(last, wrong.start - 1);
    for (Time time = wrong.start - 1; time > last.end; --time) {
      const int line = in_.trace.line(time);
      const bool wraps = in_.listing.has(line, {"7", "8", "9"}) && !in_.listing.is_loop(line);
      // A plain step of one is right. What follows it, and did or did not wrap round, is not.
      if (wraps)
        in_.charge(
            line,
            in_.listing.is_test(line) && direction >= kDirections - 1 ? kCertain + 0.05 : kLikely,
            "Here " + use);
      if (std::ranges::find(tests, time) == tests.end()) in_.charge(line, kPossible, "Here " + use);
    }
    blame_table_order(use);
    charge_probe(wrong, due,
                 in_.listing.has(wrong.site.first, {"%", "&"}) ? kCertain : kPlausible + 0.05,
                 "Here " + use);
  }

  void blame_surrender(const Probe& last, Time until, size_t tries) {
    const std::string why = fmt::format(
        "Fish {} gives up after {} of the {} directions that it must try to find an open cell.",
        turn_.fish, tries, due_.size());
    const std::vector<Time> tests = in_.tests_of(last, until);
    const std::vector<int> heads = fish_loops(last.start);
    for (const Time time : in_.steps_of(last.frame, last.end, until)) {
      const int line = in_.trace.line(time);
      if (!heads.empty() && line == heads[0]) break;
      const bool is_cell_test = std::ranges::find(tests, time) != tests.end();
      if (in_.listing.is_loop(line)) in_.charge(line, kCertain - 0.05, why);
      if (in_.listing.has(line, {"break", "return"})) in_.charge(line, kCertain, why);
      in_.charge(line, in_.listing.is_test(line) && !is_cell_test ? kLikely : kPlausible, why);
    }
    if (!tests.empty())
      in_.charge_exit(tests.back(), kPlausible + 0.1,
                      in_.listing.has(in_.listing.after(in_.trace.line(tests.back())), {"continue"})
                          ? kPossible
                          : kLikely + 0.1,
                      why);
  }

  void blame_move(const Probe& probe) {
    if (blame_wrong_stores(in_, turn_, probe.end, span_.until)) return;
    charge_window(probe.end, span_.until, kPossible,
                  fmt::format("Here fish {} should move to {}.", turn_.fish, to_text(due_.back())));
  }

  /// Without the cells that it tried, the outcome has to tell.
  void blame_unseen_probes() {
    const std::string use = fmt::format(
        "fish {} does not move to {}, the first open cell as it turns counter-clockwise.",
        turn_.fish, to_text(due_.back()));
    if (seen_.size() == due_.size())
      blame_wrong_stores(in_, turn_, seen_.back()->start, span_.until);
    const Probe& probe = *seen_[std::min(seen_.size(), due_.size()) - 1];
    in_.charge_at(probe.start, kLikely, "Here " + use);
    in_.charge_origins(probe.start, span_.from - 1, kLikely - 0.05, use);
    for (const Time test : in_.tests_of(probe, span_.move))
      in_.charge_test(test, kPlausible, "After this test, " + use);
  }

  void charge_window(Time after, Time until, double weight, const std::string& why) {
    for (Time time = after + 1; time <= until; ++time) in_.charge_at(time, weight, why);
  }
};

}  // namespace

void blame_turn(Inquiry& inquiry, int node, int turn, const TurnSpan& span) {
  WrongTurn(inquiry, node, turn, span).blame();
}

}  // namespace sharkcheck::follow
