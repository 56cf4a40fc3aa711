#include "harness/locate/score_chain.h"

#include <algorithm>

namespace sharkcheck::follow {
namespace {

/// The name without what leads to it: `sum` for `shark.sum`.
std::string last_name(const Operand& operand) {
  return operand.name.substr(operand.name.rfind('.') + 1);
}

}  // namespace

ScoreChain::ScoreChain(Inquiry& inquiry) : in_(inquiry), right_(inquiry.tree.answer()) {
  trace_back();
}

bool ScoreChain::adds(Time time) const {
  int depth = 0;
  const auto words = in_.listing.tokens(in_.trace.line(time));
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    const bool is_index =
        words[at] == "[" && at > 0 && words[at - 1] != "(" && words[at - 1] != "=";
    depth += is_index ? 1 : words[at] == "]" && depth > 0 ? -1 : 0;
    if (depth == 0 && words[at] == "+" && words[at + 1] != "+" && (at == 0 || words[at - 1] != "+"))
      return true;
  }
  return false;
}

std::vector<Operand> ScoreChain::numbers_read(Time time, int64_t result) const {
  std::vector<Operand> operands = in_.listing.operands(time);
  for (size_t at = 0; at < operands.size() && at < kCells * kCells; ++at) {
    const Operand whole = operands[at];
    const int object = whole.value.object();
    if (object < 0 || std::ranges::count(in_.views.all(), object, &View::object) > 0) continue;
    for (const Trace::Slot& slot : in_.trace.object(object).slots) {
      const Trace::Write* write = in_.trace.last_write(object, slot.key, time - 1);
      if (write == nullptr) continue;
      const bool is_entry = write->value.object() >= 0 && whole.is_outer() &&
                            (in_.trace.last_write(object, slot.key, time) != write ||
                             in_.listing.has(in_.trace.line(time), {"front", "top"}));
      if (is_entry || write->value == Value{Value::Kind::kNumber, result}) {
        operands.push_back({is_index(slot.key) ? whole.name : in_.trace.spelling(slot.key),
                            write->value, in_.listing.author(write->time), write});
      }
    }
  }
  std::erase_if(operands, [&](const Operand& operand) {
    return !operand.value.is_number() || operand.origin >= time || is_of_fish(operand);
  });
  return operands;
}

bool ScoreChain::is_of_fish(const Operand& operand) const {
  if (operand.write == nullptr) return false;
  return std::ranges::any_of(in_.views.all(), [&](const View& view) {
    for (int entry = 0; entry < kCells; ++entry) {
      const auto path = view.layout->path(in_.trace, view.object, entry, operand.write->time);
      if (!path.empty() && path.back() == operand.write) return true;
    }
    return false;
  });
}

bool ScoreChain::is_score(const Operand& operand) const {
  return names_.contains(last_name(operand));
}

std::optional<Operand> ScoreChain::source(Time time, int64_t result) const {
  const std::vector<Operand> operands = numbers_read(time, result);
  const bool is_sum = adds(time);
  const auto rank = [&](const Operand& operand) {
    const bool is_same = operand.value.content == result;
    return std::tuple(is_same && !is_sum, is_score(operand), operand.write == nullptr, is_same,
                      operand.value.content, operand.origin);
  };
  const auto best = std::ranges::max_element(operands, {}, rank);
  if (best == operands.end() || (!is_sum && best->value.content != result)) return std::nullopt;
  return *best;
}

void ScoreChain::extend(std::optional<Operand> next) {
  constexpr size_t kLongestLinks = 100;
  while (next && chain_.size() < kLongestLinks) {
    // Beyond a sum lie the fish that were added, unless the name is one that carries scores.
    const bool is_term = !chain_.empty() && adds(chain_.back().origin) && next->write != nullptr;
    if (is_term && !is_score(*next) && !adds(in_.source_of(*next).origin)) return;
    chain_.push_back(*next);
    names_.insert(last_name(*next));
    next = source(next->origin, next->value.content);
  }
}

void ScoreChain::trace_back() {
  for (Time time = in_.trace.last(); time > *in_.progress.start() && chain_.empty(); --time) {
    if (!in_.listing.has(in_.trace.line(time),
                         {"print", "println", "printf", "cout", "log", "write"}))
      continue;
    printed_ = time;
    extend(source(time, *in_.answer));
    if (chain_.empty()) {
      const std::vector<Operand> operands = numbers_read(time, *in_.answer);
      if (!operands.empty()) extend(operands[0]);
    }
  }
  if (chain_.empty()) return;
  // The best score may never have changed. Then the sums are those that were offered to it.
  const bool is_untouched = chain_.size() == 1;
  std::optional<Operand> offered;
  for (Time time = *in_.progress.start(); time < printed_; ++time) {
    if (!is_record(in_.trace.line(time))) continue;
    for (const Operand& operand : numbers_read(time, right_)) {
      if (!operand.is_outer() || last_name(operand) == last_name(chain_[0]) ||
          in_.listing.has(in_.trace.line(time), {"["})) {
        continue;
      }
      offers_.insert(last_name(operand));
      if (!offered || operand.value.content >= offered->value.content) offered = operand;
    }
  }
  if (is_untouched) extend(offered);
}

bool ScoreChain::is_record(int line) const {
  const auto words = in_.listing.tokens(line);
  const auto calls_max = [](SourceToken word, SourceToken next) {
    return (word == "max" || word == "min") && (next == "(" || next == "<");
  };
  if (std::ranges::adjacent_find(words, calls_max) != words.end()) return !in_.runs_in_turns(line);
  const bool names_best = std::ranges::any_of(chain_, [&](const Operand& link) {
    const bool is_best = &link == &chain_[0] || (&link == &chain_[1] && chain_[0].write == nullptr);
    return is_best && link.write != nullptr && in_.listing.mentions(line, key_of(last_name(link)));
  });
  return names_best && line != in_.trace.line(printed_) &&
         (in_.listing.is_test(line) ||
          in_.listing.has(line, {"append", "push", "add", "push_back"}) ||
          (in_.listing.stores(line) && !in_.listing.has(line, {"0"})));
}

}  // namespace sharkcheck::follow
