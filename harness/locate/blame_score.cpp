// Every state is right, so the score was summed or recorded wrongly.

#include <fmt/format.h>

#include <algorithm>

#include "harness/locate/choices.h"
#include "harness/locate/handover.h"
#include "harness/locate/pictures.h"
#include "harness/locate/score_chain.h"

namespace sharkcheck::follow {
namespace {

class WrongScore : ScoreChain {
 public:
  using ScoreChain::ScoreChain;

  void blame() {
    if (chain_.empty()) return;
    const std::optional<Time> held = last_holding_right_answer();
    if (*in_.answer < right_) blame_overwriting();
    if (held && *in_.answer < right_) {
      blame_record(*held);
    } else {
      blame_sum();
    }
    for (const Operand& link : chain_) {
      in_.charge_at(
          link.origin, link.origin > *in_.progress.start() ? kPossible : kRemote,
          fmt::format("The answer {} comes by way of this line, but the best route eats {}.",
                      *in_.answer, right_));
    }
  }

 private:
  /// Whether the line only hands the number on, through a queue or a stack.
  bool uses_queue(const Operand& link) const {
    const int line = in_.trace.line(link.origin);
    return in_.listing.has(line, {"pop", "popleft", "poll", "shift", "front", "top"}) ||
           (in_.listing.has(line, {"push"}) && !in_.listing.has(line, {","}));
  }

  std::optional<Time> last_holding_right_answer() const {
    std::optional<Time> held;
    const Value right{Value::Kind::kNumber, right_};
    // If no score was ever offered, the variable that has it is known only by its sum.
    const bool is_unoffered = chain_.size() == 1 && offers_.empty();
    for (Time time = *in_.progress.start(); time <= printed_; ++time) {
      for (const Trace::Write& write : in_.trace.writes(time)) {
        const std::string name = in_.trace.spelling(write.key);
        if (write.value == right &&
            (right_ > kFishCount + 1 || names_.contains(name) || offers_.contains(name) ||
             (is_unoffered && adds(time) && !in_.is_turn(time))))
          held = time;
      }
      const int returned = in_.trace.step(time).returned;
      if (returned >= 0 && in_.trace.frame(returned).result == right &&
          names_.contains(in_.trace.frame(returned).function + "()")) {
        held = time;
      }
    }
    return held;
  }

  /// One line stores the result of each choice in turn, and keeps the last.
  void blame_overwriting() {
    for (const Operand& link : chain_) {
      if (link.write == nullptr || adds(link.origin) || uses_queue(link)) continue;
      for (const Trace::Write* earlier = link.write; earlier != nullptr;
           earlier = in_.trace.last_write(earlier->object, earlier->key, earlier->time - 1)) {
        if (in_.trace.line(earlier->time) != in_.trace.line(link.write->time)) break;
        if (earlier->value.content <= link.value.content) continue;
        in_.charge_at(
            link.origin, kCertain + 0.05,
            fmt::format(
                "This overwrites the score {} with {}, but the best of the shark's choices counts.",
                earlier->value.content, link.value.content));
        return;
      }
    }
  }

  /// Whether the frame that comes to the score at `held` has recorded its score before that.
  bool blame_early_record(Time held, const std::string& rule) {
    const Trace::Frame& frame = in_.trace.frame_at(held);
    const Time after = std::max(frame.start, in_.progress.last_turn_between(-1, held).value_or(0));
    bool any = false;
    for (const Time time : in_.steps_of(in_.trace.step(held).frame, after, held - 1)) {
      if (!adds(held) || !is_record(in_.trace.line(time))) continue;
      const std::string why =
          fmt::format("The score is recorded on line {}, before line {} adds the bite, so {}",
                      in_.trace.line(time), in_.trace.line(held), rule);
      in_.charge_at(time, kCertain, why);
      in_.charge_at(held, kLikely + 0.1, why);
      any = true;
    }
    return any;
  }

  void blame_record(Time held) {
    const std::string rule =
        fmt::format("the best route, which eats {}, is not what is printed.", right_);
    bool is_offered = false;
    for (Time time = held; time < printed_; ++time) {
      const int line = in_.trace.line(time);
      const std::vector<Operand> operands = in_.listing.operands(time);
      const bool has_it =
          std::ranges::count(operands, Value{Value::Kind::kNumber, right_}, &Operand::value) > 0;
      const bool drops_it =
          time == held && in_.trace.step(time).returned >= 0 && in_.trace.writes(time).empty();
      if (!(is_record(line) && has_it) && !drops_it) continue;
      in_.charge_at(time, kCertain,
                    fmt::format("This has the score {} at hand and loses it, so {}", right_, rule));
      is_offered = true;
    }
    const Time recorded = chain_[0].origin;
    if (recorded > held && chain_[0].write != nullptr &&
        in_.trace.value(chain_[0].write->object, chain_[0].write->key, held).content == right_) {
      in_.charge_at(recorded, kCertain + kNudge,
                    fmt::format("This overwrites the score {}, so {}", right_, rule));
      is_offered = true;
    }
    if (!is_offered && !blame_early_record(held, rule)) blame_way_out(held, rule);
    for (int line = 1; line <= in_.listing.last_line(); ++line) {
      if (!is_record(line)) continue;
      const std::string why = fmt::format("This does not record the score {}, so {}", right_, rule);
      in_.charge(line, kLikely + 0.05, why);
      for (int above = line - 1; above >= line - 2 && !in_.listing.is_test(line); --above) {
        if (in_.listing.is_test(above)) in_.charge(above, kLikely, why);
      }
    }
  }

  /// The search leaves the best route's last bite without passing a line that records its score.
  void blame_way_out(Time held, const std::string& rule) {
    const auto writes = in_.trace.writes(held);
    const auto holder =
        std::ranges::find(writes, Value{Value::Kind::kNumber, right_}, &Trace::Write::value);
    const bool is_named = holder != writes.end() && !is_index(holder->key);
    const std::string why =
        fmt::format("After this the score {}{} is never recorded, so {}", right_,
                    is_named ? " in `" + in_.trace.spelling(holder->key) + "`" : "", rule);
    const int leaf = in_.tree.best_leaf();
    const bool is_played = in_.progress[leaf].end && !in_.progress[leaf].shown.empty();
    const int frame = is_played ? searcher_of(in_, leaf) : in_.trace.step(held).frame;
    const Time after = is_played ? *in_.progress[leaf].end : held;
    const std::vector<Time> steps = in_.steps_of(frame, after, in_.trace.last());
    double weight = kCertain;
    for (auto step = steps.rbegin(); step != steps.rend() && weight > kPossible; ++step) {
      const int line = in_.trace.line(*step);
      if (in_.progress.last_turn_between(after, *step)) continue;
      if (!in_.listing.is_test(line) && !in_.listing.is_loop(line)) {
        const bool leaves = step == steps.rbegin() && in_.listing.has(line, {"return"});
        if (leaves || in_.listing.has(line, {"break"})) in_.charge(line, weight + kNudge, why);
        continue;
      }
      in_.charge(line, in_.listing.is_loop(line) ? weight - 0.17 : weight, why);
      if (is_record(line) || is_record(in_.listing.after(line))) {
        in_.charge_origins(*step, after, weight - 0.1, "then the score is not recorded.", 1);
      }
      weight -= 0.25;
    }
  }

  void blame_sum() {
    const std::string rule = "each fish that the shark eats counts once.";
    if (blame_stale_sum(rule)) return;
    const auto is_sum = [&](const Operand& link) { return adds(link.origin); };
    const auto sum = std::ranges::find_if(chain_, is_sum);
    const Operand& seed = chain_.back();
    const int first = in_.tree[0].eaten;
    const bool is_off_by_first = std::abs(*in_.answer - right_) == first;
    const Time first_move =
        in_.progress[0].shown.empty() ? in_.trace.last() : in_.progress[0].shown[0];
    // A sum that starts at 0 and is not added to before the first swim leaves out the first fish.
    const bool counts_first = std::ranges::any_of(chain_, [&](const Operand& link) {
      return link.origin < first_move && link.value.content == first;
    });
    bool adds_first = false;
    for (Time time = *in_.progress.start(); time < printed_; ++time) {
      const auto is_named = [&](const std::string& name) {
        return in_.listing.mentions(in_.trace.line(time), key_of(name));
      };
      if (!adds(time) || std::ranges::none_of(names_, is_named)) continue;
      adds_first |= time < first_move;
      // A sum that adds nothing leaves no trace in the chain.
      in_.charge_at(time, sum == chain_.end() ? kCertain + kNudge : kPlausible,
                    fmt::format("The sum here never comes to {}, but {}", right_, rule));
    }
    if (is_off_by_first && seed.origin < first_move &&
        (*in_.answer > right_ ? counts_first && adds_first : !adds_first)) {
      const auto start = std::ranges::find_if(chain_, [&](const Operand& link) {
        return link.origin < first_move && !is_sum(link) &&
               !is_record(in_.trace.line(link.origin)) && !uses_queue(link) &&
               (&link != &chain_[0] || chain_.size() == 1);
      });
      in_.charge_at(start == chain_.end() ? seed.origin : start->origin, kCertain + 0.05,
                    fmt::format("The sum that starts here is off by the first fish, {}, but {}",
                                first, rule));
    }
    if (adds(printed_))
      in_.charge_at(printed_, kLikely + 0.1, "This adds to the answer, but " + rule);
    // Without a sum on the way, the line that hands on a single fish should have made one.
    const auto handing = std::ranges::find_if(chain_, [&](const Operand& link) {
      const int line = in_.trace.line(link.origin);
      if (link.write == nullptr && (in_.listing.has(line, {"max"}) || &link == &chain_[0]))
        return true;
      return &link != &chain_[0] && link.origin > *in_.progress.start() && !is_record(line) &&
             !uses_queue(link);
    });
    // A search adds up either what it has eaten so far, or what it can still eat.
    const auto oldest_wrong =
        std::find_if(chain_.rbegin(), chain_.rend(), [&](const Operand& link) {
          const int64_t value = link.value.content;
          return is_sum(link) &&
                 std::ranges::none_of(in_.tree.nodes(), [&](const GameTree::Node& node) {
                   return value == node.score || value == node.value ||
                          value == node.value + node.eaten;
                 });
        });
    if (oldest_wrong != chain_.rend()) {
      in_.charge_at(oldest_wrong->origin, kCertain + kNudge,
                    fmt::format("This makes `{}` {}, which no route adds up to, but {}",
                                oldest_wrong->name, oldest_wrong->value.content, rule));
    }
    double weight = kCertain;
    for (auto link = sum != chain_.end() ? sum : handing; link != chain_.end(); ++link) {
      if (sum != chain_.end() && !is_sum(*link)) continue;
      in_.charge_at(link->origin, weight,
                    fmt::format("This makes `{}` {}, on the way to {} instead of {}, but {}",
                                link->name, link->value.content, *in_.answer, right_, rule));
      in_.charge_origins(link->origin, *in_.progress.start(), weight - 0.3,
                         "goes into the wrong sum.");
      weight -= 0.1;
    }
    for (int line = 1; line <= in_.listing.last_line(); ++line) {
      if (is_record(line)) {
        in_.charge(line, kLikely - 0.05,
                   fmt::format("The score here is not {}, which the best route eats.", right_));
      }
    }
  }

  /// One variable holds the sum for all branches, and a bite is added to what another one left.
  bool blame_stale_sum(const std::string& rule) {
    for (size_t at = 1; at < chain_.size(); ++at) {
      const Operand& earlier = chain_[at];
      const Time used = chain_[at - 1].origin;
      if (!adds(used) || !adds(earlier.origin) || earlier.write == nullptr) continue;
      if (!in_.progress[0].end) break;
      const int parent = forking_node(in_, used, {});
      const Time fork = *in_.progress[parent].end;
      if (earlier.origin <= fork || !in_.progress.last_turn_between(earlier.origin, used) ||
          earlier.value.content == in_.tree[parent].score) {
        continue;
      }
      const std::string stale = fmt::format("line {} added another branch's fish to `{}`, but {}",
                                            in_.trace.line(earlier.origin), earlier.name, rule);
      in_.charge_at(earlier.origin, kCertain, "This is never taken back: " + stale);
      blame_unrestored(in_, {fork, earlier.origin, used, earlier.name, earlier.write->object},
                       stale);
      return true;
    }
    return false;
  }
};

}  // namespace

void blame_score(Inquiry& inquiry) {
  inquiry.lapse = Lapse::kScore;
  inquiry.picture = draw_score(inquiry);
  if (inquiry.progress[0].end || inquiry.tree.size() == 1) WrongScore(inquiry).blame();
}

}  // namespace sharkcheck::follow
