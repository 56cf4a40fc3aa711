#include "harness/programs/locate/tracers/trace.h"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "support/text.h"

namespace sharkcheck::locating {
namespace {

constexpr Key kFirstName = Key{1} << 62;

std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find(' '));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

}  // namespace

Key key_of(std::string_view spelling) {
  if (const auto index = number_in(spelling)) return *index;
  return kFirstName | static_cast<Key>(std::hash<std::string_view>()(spelling) >> 2);
}

bool is_index(Key key) { return key < kFirstName; }

class Trace::Reader {
 public:
  explicit Reader(Trace& trace) : trace_(trace) {
    trace_.objects_.push_back({.is_scope = true});
    trace_.frames_.push_back({"", kGlobals, -1, 0, std::numeric_limits<Time>::max()});
    start_step(0);
  }

  void read(std::string_view fields) {
    const std::string_view event = take_field(fields);
    if (event == "L") {
      start_line(static_cast<int>(number_in(fields).value_or(0)));
    } else if (event == "S") {
      set(fields);
    } else if (event == "O") {
      create(fields);
    } else if (event == "C") {
      call(fields);
    } else if (event == "R") {
      leave(fields);
    } else if (event == "X") {
      trace_.death_ = printable_line(fields);
    } else if (event == "T") {
      trace_.cut_short_ = true;
    } else if (event == "F") {
      const int offset = number_in<int>(take_field(fields)).value_or(0);
      trace_.modules_.emplace(offset, fields);
    } else if (event == "U") {
      trace_.unread_types_.emplace(fields);
    }
  }

 private:
  void start_step(int line, int returned = -1) {
    trace_.steps_.push_back({line, frame_, static_cast<int>(trace_.writes_.size()), returned});
  }

  void start_line(int line) {
    if (std::exchange(awaits_heading_, false)) {
      trace_.steps_.back().line = line;
    } else {
      start_step(line);
    }
  }

  int create(std::string_view id) {
    trace_.objects_.push_back({.birth = trace_.last()});
    return objects_[number_in(id).value_or(-1)] = static_cast<int>(trace_.objects_.size()) - 1;
  }

  void call(std::string_view fields) {
    const int variables = create(take_field(fields));
    trace_.objects_.back().is_scope = true;
    trace_.frames_.push_back({printable_line(fields), variables, frame_, trace_.last() + 1,
                              std::numeric_limits<Time>::max()});
    frame_ = static_cast<int>(trace_.frames_.size()) - 1;
    start_step(0);
    awaits_heading_ = true;
  }

  void leave(std::string_view result) {
    Frame& frame = trace_.frames_[frame_];
    if (frame.caller < 0) return;
    frame.end = trace_.last();
    frame.result = value_of(result);
    awaits_heading_ = false;
    const int returned = std::exchange(frame_, frame.caller);
    start_step(trace_.line(frame.start - 1), returned);
  }

  Value value_of(std::string_view text) const {
    if (const auto number = number_in(text)) return {Value::Kind::kNumber, *number};
    if (!text.starts_with('@')) return {};
    const auto known = objects_.find(number_in(text.substr(1)).value_or(-1));
    return known == objects_.end() ? Value{} : Value{Value::Kind::kObject, known->second};
  }

  void set(std::string_view fields) {
    const auto known = objects_.find(number_in(take_field(fields)).value_or(-1));
    if (known == objects_.end()) return;
    const std::string_view name = take_field(fields);
    const Write write{trace_.last(), known->second, key_of(name), value_of(fields)};
    if (!is_index(write.key)) trace_.names_.try_emplace(write.key, name);
    std::vector<Slot>& slots = trace_.objects_[write.object].slots;
    auto slot = std::find_if(slots.begin(), slots.end(),
                             [&](const Slot& other) { return other.key == write.key; });
    if (slot == slots.end()) slot = slots.insert(slot, {write.key});
    const int index = static_cast<int>(trace_.writes_.size());
    slot->writes.push_back(index);
    if (write.value.object() >= 0)
      trace_.objects_[write.value.object()].references.push_back(index);
    trace_.writes_.push_back(write);
  }

  Trace& trace_;
  std::unordered_map<int64_t, int> objects_ = {{0, kGlobals}};
  int frame_ = 0;
  bool awaits_heading_ = false;
};

Trace::Trace(std::string_view text) {
  Reader reader(*this);
  for (size_t end = 0; (end = text.find('\n')) != std::string_view::npos;) {
    reader.read(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  for (Frame& frame : frames_) frame.end = std::min(frame.end, last());
}

std::span<const Trace::Write> Trace::writes(Time time) const {
  const size_t end = time == last() ? writes_.size() : steps_[time + 1].first_write;
  return std::span(writes_).first(end).subspan(steps_[time].first_write);
}

const Trace::Write* Trace::last_write(int object, Key key, Time time) const {
  if (object < 0) return nullptr;
  for (const Slot& slot : objects_[object].slots) {
    if (slot.key != key) continue;
    const auto after = std::partition_point(slot.writes.begin(), slot.writes.end(),
                                            [&](int index) { return writes_[index].time <= time; });
    return after == slot.writes.begin() ? nullptr : &writes_[*(after - 1)];
  }
  return nullptr;
}

Value Trace::value(int object, Key key, Time time) const {
  const Write* write = last_write(object, key, time);
  return write == nullptr ? Value{} : write->value;
}

std::vector<const Trace::Write*> Trace::holders(int object, Time time) const {
  std::vector<const Write*> holders;
  for (const int index : objects_[object].references) {
    const Write& write = writes_[index];
    if (write.time > time) break;
    if (last_write(write.object, write.key, time) == &write) holders.push_back(&write);
  }
  return holders;
}

const Trace::Write* Trace::variable(Key name, Time where, Time time) const {
  static const Key this_key = key_of("this");
  const auto in = [&](int scope) {
    const Write* write = last_write(scope, name, time);
    return write != nullptr && write->value != Value{} ? write : nullptr;
  };
  // A lambda that is written on the line that calls it sees the variables of that line.
  for (const Frame* frame = &frame_at(where);; frame = &frames_[frame->caller]) {
    if (const Write* own = in(frame->variables)) return own;
    if (const Write* field = in(value(frame->variables, this_key, where).object())) return field;
    if (frame->caller < 0 || line(frame->start) != line(frame->start - 1)) return in(kGlobals);
  }
}

Time Trace::step_in(int frame, Time time) const {
  while (steps_[time].frame != frame && frame_at(time).start > 0) time = frame_at(time).start - 1;
  return time;
}

std::optional<Time> Trace::next(Time time) const {
  if (time == frame_at(time).end) return std::nullopt;
  const bool calls = steps_[time + 1].frame != steps_[time].frame;
  const Time after = calls ? frame_at(time + 1).end + 1 : time + 1;
  return after <= last() ? std::optional(after) : std::nullopt;
}

Time Trace::previous(Time time) const {
  const int callee = steps_[time].returned;
  return (callee >= 0 ? frames_[callee].start : time) - 1;
}

std::string Trace::spelling(Key key) const {
  const auto name = names_.find(key);
  return name == names_.end() ? std::to_string(key) : printable_line(name->second);
}

}  // namespace sharkcheck::locating
