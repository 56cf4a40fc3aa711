#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sharkcheck::locating {

/// A step is one run of one line, and a time is its index. "At" a time means once that step is
/// over.
using Time = int;

/// A key names a slot of an object. An index stands for itself, and a name for its hash.
using Key = int64_t;
Key key_of(std::string_view spelling);
bool is_index(Key key);

struct Value {
  enum class Kind : uint8_t { kNothing, kNumber, kObject };

  Kind kind = Kind::kNothing;
  int64_t content = 0;

  bool is_number() const { return kind == Kind::kNumber; }
  /// -1 if it is none.
  int object() const { return kind == Kind::kObject ? static_cast<int>(content) : -1; }
  bool operator==(const Value&) const = default;
};

/// One run of a program, as tracers.h describes it, with every value that it ever held.
class Trace {
 public:
  static constexpr int kGlobals = 0;

  struct Write {
    Time time;
    int object;
    Key key;
    Value value;
  };
  struct Step {
    int line;
    int frame;
    int first_write;
    int returned = -1;  ///< The frame that has just returned to this line, if any.
  };
  struct Frame {
    std::string function;
    int variables;
    int caller;  ///< -1 for the outermost.
    Time start;  ///< Its heading. The call is the step before.
    Time end;    ///< Its last step.
    Value result;
  };
  struct Slot {
    Key key;
    std::vector<int> writes;
  };
  struct Object {
    std::vector<Slot> slots;
    std::vector<int> references;  ///< The writes that stored it somewhere.
    Time birth = 0;
    bool is_scope = false;  ///< It holds a frame's variables, or the globals.
  };

  /// Takes what is well formed, as a killed tracer leaves half a line.
  explicit Trace(std::string_view text);

  Time last() const { return static_cast<Time>(steps_.size()) - 1; }
  const Step& step(Time time) const { return steps_[time]; }
  int line(Time time) const { return steps_[time].line; }
  const Frame& frame(int index) const { return frames_[index]; }
  const Frame& frame_at(Time time) const { return frames_[steps_[time].frame]; }
  const Object& object(int index) const { return objects_[index]; }
  const Write& write(int index) const { return writes_[index]; }
  std::span<const Write> writes(Time time) const;

  /// The write that a slot holds at `time`, if any.
  const Write* last_write(int object, Key key, Time time) const;
  Value value(int object, Key key, Time time) const;
  /// The writes by which something holds `object` at `time`, oldest first.
  std::vector<const Write*> holders(int object, Time time) const;
  /// The variable that `name` means on the line that runs at `where`, as it is at `time`.
  const Write* variable(Key name, Time where, Time time) const;
  /// Whether `frame` is running at `time`, or waiting for a call.
  bool is_active(int frame, Time time) const {
    return frames_[frame].start <= time && time <= frames_[frame].end;
  }

  /// The step of `frame` that is running, or waiting for a call, at `time`.
  Time step_in(int frame, Time time) const;
  /// The next step of the same frame, if there is one.
  std::optional<Time> next(Time time) const;
  /// The step of the same frame before this one, or else the call.
  Time previous(Time time) const;

  std::string spelling(Key key) const;
  /// The exception or signal that ended the program.
  const std::string& death() const { return death_; }
  /// Whether the tracer stopped a program that ran too long.
  bool is_cut_short() const { return cut_short_; }
  /// The local modules that ran, by the offsets that it claims for them.
  const std::map<int, std::string>& modules() const { return modules_; }
  /// The types of the values that the tracer could not read.
  const std::set<std::string>& unread_types() const { return unread_types_; }

  /// For an end that the tracer could not report, or that is not to be believed.
  void set_ending(std::string death, bool is_cut_short) {
    death_ = std::move(death);
    cut_short_ = is_cut_short;
  }

 private:
  class Reader;

  std::vector<Step> steps_;
  std::vector<Frame> frames_;
  std::vector<Object> objects_;
  std::vector<Write> writes_;
  std::unordered_map<Key, std::string> names_;
  std::string death_;
  bool cut_short_ = false;
  std::map<int, std::string> modules_;
  std::set<std::string> unread_types_;
};

}  // namespace sharkcheck::locating
