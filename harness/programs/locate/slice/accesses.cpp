#include "harness/programs/locate/slice/accesses.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "support/text.h"

namespace sharkcheck::locating {
namespace {

Value number(int64_t content) { return {Value::Kind::kNumber, content}; }

/// What stands between two nodes of one text.
std::string_view sign_between(const syntax::Node& left, const syntax::Node& right) {
  if (left.end > right.begin) return "";
  std::string_view sign(left.text.data() + left.text.size(), right.begin - left.end);
  // Python's tree has no nodes for parentheses.
  sign.remove_prefix(std::min(sign.size(), sign.find_first_not_of(") \t\r\n")));
  return sign.substr(0, sign.find_first_of("( \t\r\n"));
}

Value combined(Value left, std::string_view sign, Value right) {
  constexpr int64_t kLargest = 1 << 30;
  const int64_t one = left.content;
  const int64_t other = right.content;
  if (!left.is_number() || !right.is_number() || one < -kLargest || one > kLargest ||
      other < -kLargest || other > kLargest)
    return {};
  if (sign == "+" || sign == "+=") return number(one + other);
  if (sign == "-" || sign == "-=") return number(one - other);
  if (sign == "*") return number(one * other);
  // The languages round a negative quotient in different ways.
  if (one < 0 || other <= 0) return {};
  if (sign == "/" || sign == "//") return number(one / other);
  return sign == "%" ? number(one % other) : Value{};
}

class Evaluator {
 public:
  Evaluator(const Trace& trace, Time time) : trace_(trace), time_(time) {}

  Value evaluate(const syntax::Node& node) {
    using enum syntax::Kind;
    const auto& parts = node.children;
    if (node.text == "this") return variable("this");
    if (node.kind == kNumber) return literal(node.text);
    if (node.kind == kName && node.role != syntax::Role::kTarget) return variable(node.name);
    if (node.kind == kName || node.kind == kVariable) return assign(&node, parts);
    if (parts.empty() || node.kind == kBlock) return {};
    if (node.kind == kAssign) return assign(parts[0], std::span(parts).subspan(1));
    if (node.kind == kMember) return slot(address(*parts[0]), key_of(node.name));
    if (node.kind == kIndex && parts.size() == 2) return item(address(*parts[0]), *parts[1]);
    if (node.kind == kCall) return call(node);
    if (node.kind == kList || node.kind == kReturn) {
      for (const syntax::Node* part : parts) result(*part);
      return {};
    }
    Value value = evaluate(*parts[0]);
    for (size_t at = 1; at < parts.size(); ++at)
      value = combined(value, sign_between(*parts[at - 1], *parts[at]), evaluate(*parts[at]));
    if (node.kind != kUnary || !value.is_number()) return value;
    return node.text.starts_with('-') ? combined(number(0), "-", value) : value;
  }

  Accesses accesses;

 private:
  static Value literal(std::string_view text) {
    int64_t content = 0;
    const bool is_read = std::from_chars(text.begin(), text.end(), content).ec == std::errc();
    return is_read ? number(content) : Value{};
  }

  Value read(const Trace::Write* write) {
    if (write == nullptr) return {};
    accesses.reads.push_back({write});
    return write->value;
  }

  Value variable(const std::string& name) {
    const Key key = key_of(name);
    const bool is_new = std::ranges::count(assigned_, key) > 0;
    return read(trace_.variable(key, time_, is_new ? time_ : time_ - 1));
  }

  Value slot(Value holder, Key key) {
    return read(trace_.last_write(holder.object(), key, time_ - 1));
  }

  Value address(const syntax::Node& node) {
    const size_t first = accesses.reads.size();
    const Value value = evaluate(node);
    for (size_t at = first; at < accesses.reads.size(); ++at) accesses.reads[at].is_address = true;
    return value;
  }

  Value item(Value holder, const syntax::Node& index) {
    if (index.kind == syntax::Kind::kList && index.children.size() == 2) {
      const Value row = address(*index.children[0]);
      const Value column = address(*index.children[1]);
      return slot(holder, key_of(fmt::format("{},{}", row.content, column.content)));
    }
    const Value key = address(index);
    if (!key.is_number() || holder.object() < 0) return {};
    if (trace_.last_write(holder.object(), key.content, time_) == nullptr)
      accesses.missing.emplace_back(holder.object(), key.content);
    return slot(holder, key.content);
  }

  Value result(const syntax::Node& node) {
    const size_t first = accesses.reads.size();
    const Value value = evaluate(node);
    accesses.results.push_back(
        {value, first, accesses.reads.size(), node.kind == syntax::Kind::kNumber});
    return value;
  }

  /// A method of a container that is given one of its keys is taken to look that up.
  Value call(const syntax::Node& node) {
    const syntax::Node& callee = *node.children[0];
    const bool is_method = callee.kind == syntax::Kind::kMember && !callee.children.empty();
    for (Time at = time_; trace_.step(at).returned >= 0; at = trace_.previous(at)) {
      const Trace::Frame& frame = trace_.frame(trace_.step(at).returned);
      if (callee.name.empty() || !frame.function.ends_with(callee.name) ||
          !frame.result.is_number())
        continue;
      // What the program's own function made of its arguments is in the trace.
      for (const syntax::Node* each : node.children) address(*each);
      accesses.results.push_back({frame.result, 0, 0});
      return frame.result;
    }
    const Value receiver = result(is_method ? *callee.children[0] : callee);
    Value argument;
    for (size_t at = 1; at < node.children.size(); ++at) {
      argument = result(*node.children[at]);
      accesses.results.back().from_last = static_cast<int>(node.children.size() - 1 - at);
    }
    const bool has_key = is_method && node.children.size() == 2 && argument.is_number();
    return has_key ? slot(receiver, argument.content) : Value{};
  }

  Value assign(const syntax::Node* target, std::span<const syntax::Node* const> sources) {
    const size_t first = accesses.reads.size();
    Value value;
    for (const syntax::Node* source : sources) value = result(*source);
    const std::string_view sign = sources.empty() ? "" : sign_between(*target, *sources[0]);
    if (sign.size() > 1 && sign.ends_with('=')) {
      const bool is_plain = target->kind == syntax::Kind::kName;
      value = combined(is_plain ? variable(target->name) : evaluate(*target), sign, value);
      accesses.results.push_back({value, first, accesses.reads.size()});
    }
    note_target(*target);
    return {};
  }

  void note_target(const syntax::Node& target) {
    using enum syntax::Kind;
    if (target.kind == kName || target.kind == kVariable) {
      assigned_.push_back(key_of(target.name));
      return;
    }
    const auto& parts = target.children;
    if (target.kind == kMember && parts.size() == 1) {
      accesses.stores.emplace_back(address(*parts[0]).object(), key_of(target.name));
    } else if (target.kind == kIndex && parts.size() == 2) {
      const int holder = address(*parts[0]).object();
      const Value key = address(*parts[1]);
      if (key.is_number()) accesses.stores.emplace_back(holder, key.content);
    } else {
      for (const syntax::Node* part : parts) note_target(*part);
    }
  }

  const Trace& trace_;
  Time time_;
  /// The variables that the line has set so far.
  std::vector<Key> assigned_;
};

}  // namespace

Accesses accesses_at(Time time, const Trace& trace, const Code& code) {
  // On a heading, the names are not yet those of the arguments.
  if (trace.frame_at(time).start == time) return {};
  Evaluator evaluator(trace, time);
  for (const syntax::Node* part : code[trace.line(time)].parts) evaluator.evaluate(*part);
  return std::move(evaluator.accesses);
}

}  // namespace sharkcheck::locating
