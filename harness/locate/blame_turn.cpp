// Lays the cells that the program looked at in a turn beside those that the rules look at.

#include <algorithm>

#include "harness/locate/blame_store.h"
#include "harness/locate/tries.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

class WrongTurn : Tries {
 public:
  using Tries::Tries;

  void blame() {
    if (!in_.probes.any()) return blame_outcome();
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
      if ((goes_on || !span_.moves) && blame_refusal(*this, last, next)) return;
      return blame_move(last);
    }
    if (!goes_on && (span_.moves || !in_.trace.death().empty()))
      return blame_acceptance(*this, last, next);
    const int direction = (facing_ + static_cast<int>(agreed) - 2) % kDirections + 1;
    if (goes_on && (seen_[agreed]->end == in_.trace.last() || !seen_[agreed]->point ||
                    (is_own(*seen_[agreed]) && !starts_turn(*seen_[agreed], last)))) {
      return blame_rotation(last, *seen_[agreed], direction);
    }
    blame_surrender(last, next);
  }

 private:
  void blame_first_probe() {
    if (blame_order(*this)) return;
    const Probe& probe = *seen_[0];
    if (is_own(probe)) blame_table_order();
    charge_probe(probe, due_[0], kLikely);
    blame_case(probe, facing_);
    charge_strange_numbers(probe);
    for (Time time = probe.start; time <= probe.end; ++time) {
      in_.charge_origins(time, span_.from - 1, kLikely - 0.05, 3);
    }
    for (const Table& table : in_.probes.tables()) {
      in_.charge(table.line, kPossible);
    }
  }

  /// Charges what gave the probe a number that is neither the fish's own nor a step from it.
  void charge_strange_numbers(const Probe& probe) {
    for (Time time = probe.start; time <= probe.end; ++time) {
      for (const Operand& operand : in_.listing.operands(time)) {
        const bool is_direction = !operand.is_outer();
        if (!operand.value.is_number() || is_direction != is_own(probe)) continue;
        const Operand source = in_.source_of(operand);
        if (source.origin < span_.from || source.origin >= probe.start ||
            in_.listing.is_loop(in_.trace.line(source.origin))) {
          continue;
        }
        in_.charge_at(source.origin, kLikely + 0.05);
      }
    }
  }

  /// Charges the line of a probe whose coordinate is wrong.
  void charge_probe(const Probe& probe, Point due, double suspiciousness) {
    const bool row_is_right = probe.point && probe.point->first == due.first;
    const bool column_is_right = probe.point && probe.point->second == due.second;
    const bool last_leads =
        row_is_right != column_is_right && row_is_right != in_.probes.is_column_first();
    in_.charge_at(last_leads ? probe.end : probe.start, suspiciousness);
    in_.charge_at(last_leads ? probe.start : probe.end, suspiciousness - 0.15);
  }

  const View* directions() const {
    for (const View& view : in_.views.all()) {
      if (view.layout->aspect == Aspect::kDirection) return &view;
    }
    return nullptr;
  }

  /// A function with a case for each direction is handed the right one, and gives a wrong step.
  void blame_case(const Probe& probe, int direction) {
    const View* view = directions();
    if (view == nullptr || !in_.probes.calls_for_step(probe.site.first) || probe.end == probe.start)
      return;
    const auto is_direction = [&](const Trace::Write& argument) {
      return argument.value.is_number() &&
             ((argument.value.content + view->layout->offset + 1 - direction) & 7) == 0;
    };
    if (std::ranges::none_of(in_.trace.writes(probe.start + 1), is_direction)) return;
    for (Time time = probe.end - 1; time > probe.start + 1; --time) {
      if (in_.listing.has(in_.trace.line(time), {"+", "-"})) in_.charge_at(time, kCertain + 0.1);
    }
  }

  /// Each table is right by itself, but not for the way in which directions are numbered.
  void blame_table_order() {
    const View* view = directions();
    if (view == nullptr) return;
    const int offset =
        view->layout->offset + (in_.listing.has(seen_[0]->site.first, {"-"}) ? 1 : 0);
    std::vector<const Table*> odd;
    for (const Table& table : in_.probes.tables()) {
      const int shift = (table.shift - offset) & 7;
      if (shift != 0 && shift != kDirections - 2) odd.push_back(&table);
    }
    if (odd.size() > 1) {
      const Time stored = view->readings[view->readings.size() > 2 ? 2 : 0].time;
      in_.charge_at(stored, kCertain);
      in_.charge_origins(in_.listing.author(stored), -1, kPlausible, 1);
    }
    for (const Table* table : odd) {
      in_.charge(table->line, odd.size() > 1 ? kLikely + 0.05 : kCertain + 0.1);
    }
  }

  void blame_rotation(const Probe& last, const Probe& wrong, int direction) {
    const Point due = point_ahead(cell_, direction + 1);
    for (Time time = wrong.start; time <= wrong.end; ++time) {
      for (const Operand& used : in_.listing.operands(time)) {
        const Operand operand = in_.source_of(used);
        if (operand.origin <= last.end || operand.origin >= wrong.start) continue;
        const int line = in_.trace.line(operand.origin);
        in_.charge(line, in_.listing.is_loop(line) ? kPlausible : kCertain);
        in_.charge_origins(operand.origin, last.end, kLikely - 0.1);
      }
    }
    const std::vector<Time> tests = in_.tests_of(last, wrong.start - 1);
    for (Time time = wrong.start - 1; time > last.end; --time) {
      const int line = in_.trace.line(time);
      const bool wraps = in_.listing.has(line, {"7", "8", "9"}) && !in_.listing.is_loop(line);
      // A plain step of one is right. What follows it, and did or did not wrap round, is not.
      if (wraps)
        in_.charge(line, in_.listing.is_test(line) && direction >= kDirections - 1 &&
                                 !(direction == kDirections &&
                                   in_.trace.line(time + 1) == in_.listing.after(line) &&
                                   time + 1 < wrong.start)
                             ? kCertain + 0.05
                             : kLikely);
      if (std::ranges::find(tests, time) == tests.end()) in_.charge(line, kPossible);
    }
    blame_table_order();
    blame_case(wrong, direction + 1);
    charge_probe(wrong, due,
                 in_.listing.has(wrong.site.first, {"%", "&"}) ? kCertain : kPlausible + 0.05);
  }

  void blame_surrender(const Probe& last, Time until) {
    const std::vector<Time> tests = in_.tests_of(last, until);
    const std::vector<int> heads = fish_loops(last.start);
    for (const Time time : in_.steps_of(in_.looker(last), last.end, until)) {
      const int line = in_.trace.line(time);
      if (!heads.empty() && line == heads[0]) break;
      const bool is_cell_test = std::ranges::find(tests, time) != tests.end();
      if (in_.listing.is_loop(line)) in_.charge(line, kCertain - 0.05);
      if (in_.listing.has(line, {"break", "return"})) in_.charge(line, kCertain);
      in_.charge(line, in_.listing.is_test(line) && !is_cell_test ? kLikely : kPlausible);
    }
    if (!tests.empty())
      in_.charge_exit(tests.back(), kPlausible + 0.1,
                      in_.listing.has(in_.listing.after(in_.trace.line(tests.back())), {"continue"})
                          ? kPossible
                          : kLikely + 0.1);
  }

  void blame_move(const Probe& probe) {
    if (blame_wrong_stores(in_, turn_, probe.end, span_.until)) return;
    charge_window(probe.end, span_.until, kPossible);
  }

  /// With no table of steps, only the tests of the turn and its wrap-around are left to name.
  void blame_outcome() {
    const int frame = in_.trace.step(span_.move).frame;
    const std::vector<Time> steps = in_.steps_of(frame, span_.from - 1, span_.move - 1);
    for (auto step = steps.rbegin(); step != steps.rend(); ++step) {
      const int line = in_.trace.line(*step);
      const bool decides = in_.listing.is_test(line) && !in_.listing.is_loop(line);
      in_.charge(line, decides ? kPossible : kRemote);
    }
  }

  /// Without the cells that it tried, the outcome has to tell.
  void blame_unseen_probes() {
    if (seen_.size() == due_.size())
      blame_wrong_stores(in_, turn_, seen_.back()->start, span_.until);
    const Probe& probe = *seen_[std::min(seen_.size(), due_.size()) - 1];
    in_.charge_at(probe.start, kLikely);
    in_.charge_origins(probe.start, span_.from - 1, kLikely - 0.05);
    for (const Time test : in_.tests_of(probe, span_.move)) in_.charge_test(test, kPlausible);
  }
};

}  // namespace

void blame_turn(Inquiry& inquiry, int node, int turn, const TurnSpan& span) {
  WrongTurn(inquiry, node, turn, span).blame();
}

}  // namespace sharkcheck::follow
