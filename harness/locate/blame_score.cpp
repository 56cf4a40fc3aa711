// Every state is right, so the score was summed or recorded wrongly.

#include <algorithm>

#include "harness/locate/choices.h"
#include "harness/locate/handover.h"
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
      suspect_score(*held, right_);
      blame_record(*held);
    } else {
      suspect_score(chain_[0].origin, *in_.answer);
      blame_sum();
    }
    for (const Operand& link : chain_) {
      in_.charge_at(link.origin, link.origin > *in_.progress.start() ? kPossible : kRemote);
    }
  }

 private:
  /// Notes the variable, if any, that gets `score` at `time`.
  void suspect_score(Time time, int64_t score) {
    for (const Trace::Write& write : in_.trace.writes(time)) {
      if (write.value == Value{Value::Kind::kNumber, score} &&
          in_.trace.object(write.object).is_scope)
        in_.suspected_score = &write;
    }
  }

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
        in_.charge_at(link.origin, kCertain + 0.05);
        return;
      }
    }
  }

  /// Whether the frame that comes to the score at `held` has recorded its score before that.
  bool blame_early_record(Time held) {
    const Trace::Frame& frame = in_.trace.frame_at(held);
    const Time after = std::max(frame.start, in_.progress.last_turn_between(-1, held).value_or(0));
    bool any = false;
    for (const Time time : in_.steps_of(in_.trace.step(held).frame, after, held - 1)) {
      if (!adds(held) || !is_record(in_.trace.line(time))) continue;
      in_.charge_at(time, kCertain);
      in_.charge_at(held, kLikely + 0.1);
      any = true;
    }
    return any;
  }

  void blame_record(Time held) {
    bool is_offered = false;
    for (Time time = held; time < printed_; ++time) {
      const int line = in_.trace.line(time);
      const std::vector<Operand> operands = in_.listing.operands(time);
      const bool has_it =
          std::ranges::count(operands, Value{Value::Kind::kNumber, right_}, &Operand::value) > 0;
      const bool drops_it =
          time == held && in_.trace.step(time).returned >= 0 && in_.trace.writes(time).empty();
      if (!(is_record(line) && has_it) && !drops_it) continue;
      in_.charge_at(time, kCertain);
      is_offered = true;
    }
    const Time recorded = chain_[0].origin;
    if (recorded > held && chain_[0].write != nullptr &&
        in_.trace.value(chain_[0].write->object, chain_[0].write->key, held).content == right_) {
      in_.charge_at(recorded, kCertain + kNudge);
      is_offered = true;
    }
    if (!is_offered && !blame_early_record(held)) blame_way_out(held);
    for (int line = 1; line <= in_.listing.last_line(); ++line) {
      if (!is_record(line)) continue;
      in_.charge(line, kLikely + 0.05);
      for (int above = line - 1; above >= line - 2 && !in_.listing.is_test(line); --above) {
        if (in_.listing.is_test(above)) in_.charge(above, kLikely);
      }
    }
  }

  /// The search leaves the best route's last bite without passing a line that records its score.
  void blame_way_out(Time held) {
    const int leaf = in_.tree.best_leaf();
    const bool is_played = in_.progress[leaf].end && !in_.progress[leaf].shown.empty();
    const int frame = is_played ? searcher_of(in_, leaf) : in_.trace.step(held).frame;
    const Time after = is_played ? *in_.progress[leaf].end : held;
    const std::vector<Time> steps = in_.steps_of(frame, after, in_.trace.last());
    double suspiciousness = kCertain;
    for (auto step = steps.rbegin(); step != steps.rend() && suspiciousness > kPossible; ++step) {
      const int line = in_.trace.line(*step);
      if (in_.progress.last_turn_between(after, *step)) continue;
      if (!in_.listing.is_test(line) && !in_.listing.is_loop(line)) {
        const bool leaves = step == steps.rbegin() && in_.listing.has(line, {"return"});
        if (leaves || in_.listing.has(line, {"break"})) in_.charge(line, suspiciousness + kNudge);
        continue;
      }
      in_.charge(line, in_.listing.is_loop(line) ? suspiciousness - 0.17 : suspiciousness);
      if (is_record(line) || is_record(in_.listing.after(line))) {
        in_.charge_origins(*step, after, suspiciousness - 0.1, 1);
      }
      suspiciousness -= 0.25;
    }
  }

  void blame_sum() {
    if (blame_stale_sum()) return;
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
      in_.charge_at(time, sum == chain_.end() ? kCertain + kNudge : kPlausible);
    }
    if (is_off_by_first && seed.origin < first_move &&
        (*in_.answer > right_ ? counts_first && adds_first : !adds_first)) {
      const auto start = std::ranges::find_if(chain_, [&](const Operand& link) {
        return link.origin < first_move && !is_sum(link) &&
               !is_record(in_.trace.line(link.origin)) && !uses_queue(link) &&
               (&link != &chain_[0] || chain_.size() == 1);
      });
      in_.charge_at(start == chain_.end() ? seed.origin : start->origin, kCertain + 0.05);
    }
    if (adds(printed_)) in_.charge_at(printed_, kLikely + 0.1);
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
      in_.charge_at(oldest_wrong->origin, kCertain + kNudge);
    }
    double suspiciousness = kCertain;
    for (auto link = sum != chain_.end() ? sum : handing; link != chain_.end(); ++link) {
      if (sum != chain_.end() && !is_sum(*link)) continue;
      in_.charge_at(link->origin, suspiciousness);
      in_.charge_origins(link->origin, *in_.progress.start(), suspiciousness - 0.3);
      suspiciousness -= 0.1;
    }
    for (int line = 1; line <= in_.listing.last_line(); ++line) {
      if (is_record(line)) {
        in_.charge(line, kLikely - 0.05);
      }
    }
  }

  /// One variable holds the sum for all branches, and a bite is added to what another one left.
  bool blame_stale_sum() {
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
      in_.charge_at(earlier.origin, kCertain);
      blame_unrestored(in_, {fork, earlier.origin, used, earlier.write->object});
      return true;
    }
    return false;
  }
};

}  // namespace

void blame_score(Inquiry& inquiry) {
  inquiry.lapse = Lapse::kScore;
  if (inquiry.progress[0].end || inquiry.tree.size() == 1) WrongScore(inquiry).blame();
}

}  // namespace sharkcheck::follow
