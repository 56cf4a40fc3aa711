// Follows the printed number back through the variables that carried it.

#include <fmt/core.h>

#include <algorithm>

#include "harness/locate/inquiry.h"
#include "harness/locate/pictures.h"

namespace sharkcheck::follow {
namespace {

/// A number, and the step that made it.
struct Link {
  Time time;
  int64_t value;
  std::string name;
};

class WrongScore {
 public:
  explicit WrongScore(Inquiry& inquiry) : in_(inquiry), right_(inquiry.tree.answer()) {
    // A search adds up either what it has eaten so far, or what it can still eat.
    for (const GameTree::Node& node : inquiry.tree.nodes()) {
      sums_.insert({node.score, node.value, node.value + node.eaten});
    }
  }

  void blame() {
    trace_back();
    const std::optional<Link> held = first_holding_right_answer();
    const bool is_a_routes = std::ranges::any_of(
        in_.tree.nodes(), [&](const auto& node) { return node.score == in_.answer; });
    if (held && *in_.answer < right_) blame_record(*held);
    if (!held || !is_a_routes) blame_sum(held ? kPlausible : kCertain);
    if (!held && is_a_routes) blame_last_bite();
    for (const Link& link : chain_) {
      in_.charge_at(
          link.time, kPossible,
          fmt::format("The answer {} comes by way of this line, but the best route eats {}.",
                      *in_.answer, right_));
    }
  }

 private:
  /// From the answer to where the sum began, each time through the largest number that was read.
  void trace_back() {
    constexpr size_t kLongestChain = 200;
    constexpr int kLastSteps = 50;
    std::optional<Operand> next;
    for (Time time = in_.trace.last(); time > std::max(0, in_.trace.last() - kLastSteps) && !next;
         --time) {
      next = largest_operand(time, *in_.answer);
      if (next && next->value.content != *in_.answer &&
          !in_.listing.has(in_.trace.line(time),
                           {"print", "println", "printf", "cout", "log", "write"}))
        next.reset();
      if (next) chain_.push_back({time, *in_.answer, "the answer"});
    }
    while (next && chain_.size() < kLongestChain && next->origin < chain_.back().time &&
           next->origin > *in_.progress.start()) {
      chain_.push_back({next->origin, next->value.content, next->name});
      next = largest_operand(next->origin, next->value.content);
    }
  }

  std::optional<Operand> largest_operand(Time time, int64_t result) const {
    std::vector<Operand> operands = in_.listing.operands(time);
    // A small record, such as an entry of a queue, stands for the numbers in it.
    for (size_t at = 0, count = operands.size(); at < count; ++at) {
      const Operand whole = operands[at];
      if (whole.value.object() < 0) continue;
      for (const Trace::Slot& slot : in_.trace.object(whole.value.object()).slots) {
        const Trace::Write* write = in_.trace.last_write(whole.value.object(), slot.key, time);
        if (write != nullptr && write->value == Value{Value::Kind::kNumber, result}) {
          operands.push_back({whole.name, write->value, in_.listing.author(write->time), write});
        }
      }
    }
    const auto rank = [&](const Operand& operand) {
      const bool is_fish =
          in_.progress.swim_at(operand.origin) >= 0 || operand.origin <= *in_.progress.start();
      return std::tuple(operand.value.is_number(), operand.value.content == result, !is_fish,
                        operand.value.content, operand.origin);
    };
    const auto best = std::ranges::max_element(operands, {}, rank);
    return best == operands.end() || !best->value.is_number() ? std::nullopt : std::optional(*best);
  }

  std::optional<Link> first_holding_right_answer() const {
    const int leaf = in_.tree.best_leaf();
    const Time from =
        right_ > kFishCount + 1 || leaf == 0 ? *in_.progress.start() : in_.progress.fork(leaf);
    for (Time time = from; time <= in_.trace.last(); ++time) {
      for (const Trace::Write& write : in_.trace.writes(time)) {
        if (write.value != Value{Value::Kind::kNumber, right_}) continue;
        const bool is_sum =
            right_ > kFishCount + 1 || std::ranges::any_of(chain_, [&](const Link& link) {
              return link.name == in_.trace.spelling(write.key);
            });
        if (is_sum) return Link{time, right_, in_.trace.spelling(write.key)};
      }
    }
    return std::nullopt;
  }

  /// The lines that keep the best score: those at the start of the chain that add nothing.
  std::vector<int> record_lines() const {
    std::vector<int> lines;
    for (size_t at = 1; at < chain_.size() && at < 2; ++at)
      lines.push_back(in_.trace.line(chain_[at].time));
    for (int line = 1; line <= in_.listing.last_line(); ++line) {
      const bool names_best =
          chain_.size() > 1 && in_.listing.mentions(line, key_of(chain_[1].name));
      if (in_.listing.has(line, {"max", "min"}) ||
          (names_best && (in_.listing.is_test(line) ||
                          (in_.listing.stores(line) && !in_.listing.has(line, {"0"})))))
        lines.push_back(line);
    }
    return lines;
  }

  void blame_record(const Link& held) {
    const std::vector<int> records = record_lines();
    const auto is_record = [&](int line) {
      return std::ranges::find(records, line) != records.end();
    };
    const std::string rule =
        fmt::format("the best route, which eats {}, is not what is printed.", right_);
    const Trace::Frame* frame = &in_.trace.frame_at(held.time);
    bool is_offered = false;
    for (Time time = held.time; time <= in_.trace.last(); ++time) {
      if (!is_record(in_.trace.line(time))) continue;
      const std::vector<Operand> operands = in_.listing.operands(time);
      if (std::ranges::none_of(operands,
                               [&](const Operand& one) { return one.value.content == right_; }))
        continue;
      in_.charge_at(time, kCertain,
                    fmt::format("This has the score {} at hand and loses it, so {}", right_, rule));
      is_offered = true;
    }
    if (!is_offered) {
      const std::vector<Time> steps =
          in_.steps_of(in_.trace.step(held.time).frame, held.time, frame->end);
      double weight = kCertain;
      for (auto step = steps.rbegin(); step != steps.rend() && weight > kPossible; ++step) {
        const int line = in_.trace.line(*step);
        if (!in_.listing.is_test(line) && !in_.listing.is_loop(line)) continue;
        if (in_.progress.swim_at(*step) >= 0) continue;
        in_.charge_exit(*step, weight, kPossible + 0.1,
                        fmt::format("After this the score {} in `{}` is never recorded, so {}",
                                    right_, held.name, rule));
        weight -= 0.25;
      }
    }
    for (const int line : records) {
      const std::string why = fmt::format("This does not record the score {}, so {}", right_, rule);
      in_.charge(line, kLikely + 0.05, why);
      for (int above = line - 1; above >= line - 2 && !is_offered; --above) {
        if (in_.listing.is_test(above)) in_.charge(above, kLikely, why);
      }
    }
  }

  /// The oldest link that is no sum of the game is where the count went wrong.
  void blame_sum(double weight) {
    const auto is_sum = [&](const Link& link) { return sums_.contains(link.value); };
    size_t first_wrong = 0;
    for (size_t at = 0; at < chain_.size(); ++at) {
      if (!is_sum(chain_[at]) && (chain_[at].value > kFishCount || chain_[at].value == *in_.answer))
        first_wrong = at;
    }
    if (chain_.empty()) return;
    const Link& link = chain_[first_wrong];
    const std::string rule = "each fish that the shark eats counts once.";
    // Off by the first fish alone, the sum starts wrongly.
    const int first = in_.tree[0].eaten;
    if (std::abs(*in_.answer - right_) == first) {
      const Time first_move =
          in_.progress[0].shown.empty() ? in_.trace.last() : in_.progress[0].shown[0];
      for (Time time = first_move; in_.trace.frame_at(time).caller > 0;) {
        time = in_.trace.frame_at(time).start - 1;
        if (!in_.trace.is_active(in_.trace.step(time).frame, in_.trace.last() - 3) &&
            in_.trace.frame_at(time).caller > 0)
          continue;
        in_.charge_at(time, weight + 0.05,
                      fmt::format("The sum that starts here is off by the first fish, {}, but {}",
                                  first, rule));
        break;
      }
    }
    in_.charge_at(link.time, weight,
                  fmt::format("This makes `{}` {}, which no route adds up to, but {}", link.name,
                              link.value, rule));
    in_.charge_origins(link.time, *in_.progress.start(), weight - 0.25,
                       "goes into a sum that no route has.");
  }

  /// The sum is a route's, but it stops short of the best.
  void blame_last_bite() {
    const std::string why =
        fmt::format("The sum here never reaches {}, which the best route eats.", right_);
    for (const int line : record_lines()) in_.charge(line, kLikely + 0.05, why);
  }

  Inquiry& in_;
  int right_;
  std::set<int64_t> sums_ = {0};
  /// The answer first.
  std::vector<Link> chain_;
};

}  // namespace

void blame_score(Inquiry& inquiry) {
  inquiry.lapse = Lapse::kScore;
  inquiry.picture = draw_score(inquiry);
  WrongScore(inquiry).blame();
}

}  // namespace sharkcheck::follow
