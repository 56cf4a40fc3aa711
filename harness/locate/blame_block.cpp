// Only the edge and the shark block a fish.

#include <algorithm>

#include "harness/locate/tries.h"

namespace sharkcheck::follow {
namespace {

class WrongBlock : Tries {
 public:
  explicit WrongBlock(const Tries& tries) : Tries(tries) {}

  bool blame_refusal(const Probe& probe, Time until) {
    const Cell target = Cell::at(due_.back().first, due_.back().second);
    const bool is_empty = !turn_.before.grid[target].has_fish();
    const std::vector<Time> tests = in_.tests_of(probe, until);
    if (tests.empty()) return false;
    // With the cell accepted, the tests after the deciding one choose how to move.
    in_.charge_test(tests.back(), kCertain - 0.05);
    for (auto test = tests.rbegin(); test != tests.rend(); ++test) {
      in_.charge_test(*test, kPlausible);
    }
    in_.charge_origins(tests.back(), -1, kPossible, 1);
    charge_shark_place(tests.back());
    if (!is_empty) return true;
    const bool is_marked = !compares_with_shark(tests.back()) && looks_like_shark(target, probe);
    const std::vector<int> path = explain::path_to(in_.tree, node_);
    for (size_t at = 1; at < path.size(); ++at) {
      if (in_.tree[path[at - 1]].position.shark != target) continue;
      const Time start =
          path[at] == node_ && index_ == 0 ? span_.from : in_.progress[path[at]].shown[0];
      charge_bite(in_, path[at], start, is_marked ? kCertain + 0.05 : kLikely - 0.1);
    }
    return true;
  }

  void blame_acceptance(const Probe& probe, Time until) {
    const bool is_shark = is_on_grid(*probe.point);
    const std::vector<Time> tests = in_.tests_of(probe, until);
    double suspiciousness = kCertain;
    for (const Time test : tests) {
      std::vector<Time> parts = in_.tests_within(test);
      parts.push_back(test);
      for (const Time part : parts) {
        const int line = in_.trace.line(part);
        const bool reads_grid = !in_.views.in_use(in_.listing, part, part).empty();
        const bool fits = is_shark ? in_.listing.equates(line) || reads_grid
                                   : in_.listing.orders(line) || in_.listing.has(line, {"range"});
        in_.charge(line, fits                ? suspiciousness
                         : tests.size() == 1 ? kLikely + 0.05
                                             : kLikely - 0.1);
        if (fits) suspiciousness -= 0.15;
        if (is_shark && fits) charge_shark_place(part);
      }
    }
    if (is_shark) {
      // Fish that kept clear of the shark after other bites show that the test is sound.
      const bool is_unmarked = node_ > 0 && !std::ranges::any_of(tests, [&](Time test) {
                                 return compares_with_shark(test);
                               });
      charge_bite(in_, node_, index_ == 0 ? span_.from : in_.progress[node_].shown[0],
                  is_unmarked ? kCertain + kNudge : kLikely);
    }
    charge_window(probe.end, until, kPossible);
  }

 private:
  /// Whether the test has two variables that it could compare with the cell ahead.
  bool compares_with_shark(Time test) const {
    std::vector<Time> parts = in_.tests_within(test);
    parts.push_back(test);
    return std::ranges::any_of(parts, [&](Time part) { return !shark_operands(part).empty(); });
  }

  /// What a test reads, other than fish and tables, that was set between this swim and the last.
  std::vector<Operand> shark_operands(Time test) const {
    const Time start = index_ == 0 ? span_.from : in_.swim_start(in_.progress[node_].shown[0]);
    std::vector<Operand> operands;
    for (const Operand& operand : in_.listing.operands(test)) {
      if (!operand.is_outer() || !in_.listing.equates(in_.trace.line(test))) continue;
      const bool is_item = operand.name.find('[') != std::string::npos &&
                           in_.trace.object(operand.write->object).slots.size() >= kSide;
      const bool is_small = operand.value.is_number()
                                ? operand.value.content >= 0 && operand.value.content <= kSide
                                : operand.value.object() >= 0 &&
                                      in_.trace.object(operand.value.object()).slots.size() < kSide;
      if (!is_item && is_small && in_.source_of(operand).origin <= start) {
        operands.push_back(in_.source_of(operand, true));
      }
    }
    return operands;
  }

  /// Charges what gave a test a wrong idea of where the shark is.
  void charge_shark_place(Time test) {
    const std::vector<Operand> operands = shark_operands(test);
    const Point shark = point_of(turn_.before.shark);
    std::vector<int> numbers;
    for (const Operand& operand : operands) add_numbers(in_.trace, operand.value, test, numbers);
    const auto is_at = [&](int pad) {
      const auto has = [&](int number) { return std::ranges::count(numbers, number + pad) > 0; };
      // The two are compared in the order in which the cell was worked out.
      const int first = in_.probes.is_column_first() ? shark.second : shark.first;
      const bool is_crossed = operands.size() == 2 && operands[0].value.content != first + pad &&
                              operands[0].origin == operands[1].origin && node_ > 0;
      return has(shark.first) && has(shark.second) && !is_crossed;
    };
    for (const Operand& operand : operands) {
      const bool is_wrong = (operand.value.is_number() || operands.size() == 1) &&
                            numbers.size() > 1 && !is_at(0) && !is_at(1);
      in_.charge_at(operand.origin, is_wrong ? kCertain + 0.05 : kPossible + 0.1);
      if (is_wrong && operand.origin <= in_.progress.fork(node_) && node_ > 0) {
        charge_bite(in_, node_, index_ == 0 ? span_.from : in_.progress[node_].shown[0],
                    kCertain + 0.1);
      }
    }
  }

  /// Whether the grid holds the same on `cell` as on the shark's.
  bool looks_like_shark(Cell cell, const Probe& probe) const {
    for (const NamedView& named : in_.views.in_use(in_.listing, span_.from, span_.until)) {
      const Layout& layout = *named.view->layout;
      const auto on = [&](Cell one) {
        return layout.value(in_.trace, named.view->object, one.index, probe.end);
      };
      if (layout.aspect == Aspect::kNumber) return on(cell) == on(turn_.before.shark);
    }
    return false;
  }
};

}  // namespace

bool blame_refusal(const Tries& tries, const Probe& probe, Time until) {
  return WrongBlock(tries).blame_refusal(probe, until);
}

void blame_acceptance(const Tries& tries, const Probe& probe, Time until) {
  WrongBlock(tries).blame_acceptance(probe, until);
}

}  // namespace sharkcheck::follow
