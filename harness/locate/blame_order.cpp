// Each living fish takes one turn, lowest number first.

#include <algorithm>

#include "harness/locate/tries.h"
#include "oracle/rules.h"

namespace sharkcheck::follow {
namespace {

class WrongOrder : Tries {
 public:
  explicit WrongOrder(const Tries& tries) : Tries(tries) {}

  bool blame() {
    const int other = seen_.empty() ? 0 : fish_starting(*seen_[0]);
    const auto& turns = in_.progress[node_].turns;
    const int previous = index_ > 0 ? turns[index_ - 1].fish : 0;
    const int next = index_ + 1 < std::ssize(turns) ? turns[index_ + 1].fish : 0;
    if (index_ > 0 && !seen_.empty() &&
        (is_still_previous_turn() || (seen_[0]->from && other == previous))) {
      blame_second_move();
      return true;
    }
    if (seen_.empty() && !in_.trace.death().empty() && blame_ghost()) return true;
    if (!seen_.empty() && seen_[0]->from && is_in_swim(*seen_[0])) {
      if (is_own(*seen_[0])) return false;
      if (blame_ghost()) return true;
      if (other == 0 || (other != next && !faces(other, *seen_[0]))) return false;
    }
    if (seen_.empty() || (other != 0 && (other == next || !is_own(*seen_[0]))) ||
        !is_in_swim(*seen_[0])) {
      blame_skip(other);
      return true;
    }
    return blame_ghost();
  }

 private:
  /// The living fish, other than this one, whose turn would start with `probe`.
  int fish_starting(const Probe& probe) const {
    const Grid& grid = turn_.before.grid;
    if (probe.from) {
      return is_on_grid(*probe.from) ? grid[Cell::at(probe.from->first, probe.from->second)].fish
                                     : 0;
    }
    int found = 0;
    const auto distance = [&](int fish) { return std::abs(2 * (fish - turn_.fish) - 1); };
    for (const Cell cell : kAllCells) {
      const int fish = grid[cell].fish;
      if (fish == 0 || cell == cell_ ||
          probe.point != point_ahead(cell, number_of(grid[cell].direction)))
        continue;
      if (found == 0 || distance(fish) < distance(found)) found = fish;
    }
    return found;
  }

  bool faces(int fish, const Probe& probe) const {
    const Cell cell = *rules::find_fish(turn_.before.grid, fish);
    const bool is_mirrored = probe.from == Point{cell_.column(), cell_.row()};
    return !is_mirrored &&
           probe.point == point_ahead(cell, number_of(turn_.before.grid[cell].direction));
  }

  /// Whether the probe is a fish's, and not the shark's after a swim that ended too soon.
  bool is_in_swim(const Probe& probe) const {
    if (index_ == 0) return !probe.is_far;
    const Time shown = in_.progress[node_].shown[index_ - 1];
    const auto earlier =
        in_.probes.between(in_.swim_start(in_.progress[node_].shown[0]) - 1, shown);
    return earlier.empty() || std::any_of(earlier.begin(), earlier.end(),
                                          [&](const Probe& one) { return one.site == probe.site; });
  }

  bool is_still_previous_turn() const {
    const auto earlier = in_.probes.between(-1, span_.from - 1);
    return !earlier.empty() && earlier.back().site == seen_[0]->site &&
           !fish_loops(earlier.back().start).empty() && !starts_turn(*seen_[0], earlier.back());
  }

  void blame_second_move() {
    const Time shown = in_.progress[node_].shown[index_ - 1];
    const int frame = in_.common_frame(shown, seen_[0]->start);
    // The way out is missing after the last line of the move, or leads too short a way.
    Time last = in_.step_in(frame, shown);
    for (const Time time : in_.steps_of(frame, last, span_.from - 1)) {
      if (!in_.views.changes(time - 1, time).empty() || in_.listing.is_jump(in_.trace.line(time)))
        last = time;
    }
    const int line = in_.trace.line(last);
    in_.charge(line, kCertain);
    if (in_.listing.is_jump(in_.listing.after(line)))
      in_.charge(in_.listing.after(line), kCertain + 0.1);
    for (const Time time : in_.steps_of(frame, last, seen_[0]->start))
      in_.charge_at(time, kPlausible);
  }

  /// Whether the probe can be that of a fish that was eaten at `home`.
  bool may_be_from(const Probe& probe, Point home) const {
    if (probe.from) return probe.from == home || fish_starting(probe) <= turn_.fish;
    return !is_own(probe) || (std::abs(probe.point->first - home.first) <= 1 &&
                              std::abs(probe.point->second - home.second) <= 1);
  }

  /// The program has noted that `fish` is eaten, but no test before its turn asks.
  void blame_unasked(int fish, Time look) {
    const std::vector<int> heads = fish_loops(look);
    const auto knows = [&](const View& view) {
      return view.layout->aspect == Aspect::kAlive && view.at(look)[fish - 1] == 0;
    };
    if (heads.empty() || std::ranges::none_of(in_.views.all(), knows)) return;
    for (Time time = look; time > 0 && in_.trace.line(time) != heads[0]; --time) {
      const int line = in_.trace.line(time);
      if (time < look && in_.listing.is_test(line) && !in_.listing.is_loop(line)) return;
    }
    in_.charge(heads[0], kCertain);
    in_.charge(in_.listing.after(heads[0]), kLikely + 0.1);
  }

  /// An eaten fish takes a turn.
  bool blame_ghost() {
    const auto& turns = in_.progress[node_].turns;
    const int previous = index_ > 0 ? turns[index_ - 1].fish : 0;
    for (const int node : explain::path_to(in_.tree, node_)) {
      const GameTree::Node& bite = in_.tree[node];
      if (bite.eaten <= previous || bite.eaten > turn_.fish) continue;
      if (!seen_.empty() && !may_be_from(*seen_[0], point_of(bite.position.shark))) continue;
      const Time look = seen_.empty() ? in_.trace.last() : seen_[0]->start;
      charge_bite(in_, node,
                  node == node_ && index_ == 0 ? span_.from : in_.progress[node].shown[0], kLikely);
      for (Time time = look - 1; time >= span_.from; --time) {
        const int line = in_.trace.line(time);
        if (in_.listing.is_test(line) && !in_.listing.is_loop(line)) {
          in_.charge(line, node == 0 && time >= look - kSide ? kLikely - 0.05 : kPlausible);
        }
      }
      in_.charge_at(look, kPossible);
      blame_unasked(bite.eaten, look);
      return true;
    }
    return false;
  }

  /// Charges the line that last changed a list of the fish's numbers that the loop goes through.
  void charge_list(int head, Time until) {
    Time round = until;
    while (round > 0 && in_.trace.line(round) != head) --round;
    for (const Operand& operand : in_.listing.operands(round)) {
      const int list = operand.value.object();
      if (list < 0 || std::ranges::count(in_.views.all(), list, &View::object) > 0) continue;
      Time changed = operand.origin;
      for (const Trace::Slot& slot : in_.trace.object(list).slots) {
        if (const Trace::Write* write = in_.trace.last_write(list, slot.key, round))
          changed = std::max(changed, write->time);
      }
      if (in_.trace.object(list).slots.size() > kSide && changed >= *in_.progress.start()) {
        in_.charge_at(changed, kCertain + kNudge);
      }
    }
  }

  void blame_skip(int other) {
    const bool goes_on = !seen_.empty() && is_in_swim(*seen_[0]);
    Time until = seen_.empty() ? std::min(span_.move, span_.from + 2000) : seen_[0]->start;
    // If no fish has looked ahead, the swim was over before the shark did.
    const auto looks = in_.probes.between(in_.progress.fork(node_), until);
    if (node_ == 0 && index_ == 0 && !goes_on && !looks.empty()) until = looks[0].start;
    const Time anchor = index_ > 0 ? in_.progress[node_].shown[index_ - 1] : until;
    std::vector<int> heads = fish_loops(anchor);
    for (Time time = until; index_ == 0 && !goes_on && time > in_.progress.fork(node_); --time) {
      const int line = in_.trace.line(time);
      if (!in_.listing.is_loop(line) || !in_.listing.has(line, {"16", "17"})) continue;
      heads = {line};
      break;
    }
    // If the loop came round to this fish, a test turned it away.
    std::optional<Time> reached;
    Time left = until;
    for (Time time = span_.from; time < until && !heads.empty(); ++time) {
      if (in_.trace.line(time) != heads[0]) continue;
      if (reached) {
        left = time;
        break;
      }
      for (const Trace::Write& write : in_.trace.writes(time)) {
        const int first = in_.listing.has(heads[0], {"1"}) ? 0 : 1;
        if (write.value == Value{Value::Kind::kNumber, turn_.fish - first}) reached = time;
      }
    }
    const bool is_edge = (index_ == 0 && turn_.fish == 1) || turn_.fish == kFishCount ||
                         (index_ == 0 && !reached && other != 0) ||
                         (other != 0 && other != turn_.fish + 1 && !reached);
    if (!heads.empty()) in_.charge(heads[0], is_edge ? kCertain : kPlausible);
    if (goes_on && !reached && !heads.empty()) charge_list(heads[0], until);
    Time origin = reached.value_or(span_.from - 1);
    int frame = in_.trace.step(std::min(origin + 1, in_.trace.last())).frame;
    // A loop that ends too soon is left from its last round.
    for (Time time = until;
         !reached && !goes_on && !heads.empty() && time > in_.progress.fork(node_); --time) {
      if (in_.trace.line(time) != heads[0]) continue;
      origin = time;
      frame = in_.trace.step(time).frame;
      const std::vector<Time> round = in_.steps_of(frame, time, until);
      for (size_t at = 0; at < round.size() && at < kSide; ++at) {
        const int line = in_.trace.line(round[at]);
        if (in_.trace.line(round[0]) == in_.listing.after(heads[0]) &&
            in_.listing.has(line, {"break", "return"})) {
          in_.charge(line, kCertain + 0.05);
          break;
        }
      }
      break;
    }
    std::optional<Time> last_test;
    for (const Time time : in_.steps_of(frame, origin, left)) {
      const int line = in_.trace.line(time);
      if (in_.listing.is_test(line) && !in_.listing.is_loop(line)) last_test = time;
      if (in_.listing.has(line, {"break", "return"}) && !goes_on && last_test) break;
    }
    const double suspiciousness = is_edge && !reached ? kPlausible : kLikely + 0.1;
    if (last_test) {
      in_.charge_exit(*last_test, suspiciousness, goes_on ? kPossible : suspiciousness + 0.05);
      in_.charge_origins(*last_test, origin, suspiciousness - 0.2);
    }
    for (Time time = origin + 1; time < left; ++time) {
      const int line = in_.trace.line(time);
      if (in_.listing.is_loop(line) || in_.listing.is_test(line))
        in_.charge(line, reached ? kPlausible + 0.15 : kPossible);
    }
    if (index_ > 0 && !goes_on) {
      const auto steps = in_.steps_of(in_.trace.step(anchor).frame, anchor, span_.from - 1);
      for (const Time time : steps) {
        if (in_.listing.has(in_.trace.line(time), {"return"})) in_.charge_at(time, kLikely);
      }
    }
  }
};

}  // namespace

bool blame_order(const Tries& tries) { return WrongOrder(tries).blame(); }

}  // namespace sharkcheck::follow
