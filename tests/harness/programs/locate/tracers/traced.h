#pragma once

#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "harness/programs/building/work_folder.h"
#include "harness/programs/locate/tracers/tracers.h"
#include "support/text.h"
#include "tests/helpers/cache.h"

namespace sharkcheck {

/// A run under a tracer, with its events played back.
class Traced {
 public:
  using Tracer = Traceable (*)(const Source&, const BuildOptions&);

  /// The program's input is "7". A line that ends in "// NAME" can be asked for by that name.
  Traced(Tracer tracer, const std::string& name, const std::string& text, BuildOptions options = {})
      : text_(text) {
    const ScratchFolder scratch;
    options.cache = test_cache();
    const Recipe recipe = tracer({scratch.path() / name, text}, options).recipe;
    const WorkFolder folder(recipe);
    Command command = command_for(recipe, recipe.plain, Limits(recipe, {}), folder);
    command.environment.push_back("SHARKCHECK_TRACE=" + (folder.top() / "trace").string());
    exit = Process(command).run("7\n", {.cpu_seconds = 60}, Deadline());
    std::istringstream trace(read_file(folder.top() / "trace", 256 * kMegabyte));
    for (std::string event; std::getline(trace, event);) {
      if (!event.empty()) events.push_back(event);
    }
  }

  int line(const std::string& mark) const {
    const size_t at = text_.find("// " + mark + "\n");
    EXPECT_NE(at, std::string::npos) << mark;
    return 1 + static_cast<int>(std::count(text_.begin(), text_.begin() + at, '\n'));
  }

  /// A local or global variable when the marked line first starts, as "{key:value ...}".
  std::string value(const std::string& mark, const std::string& name) const {
    const State state = state_at(mark);
    return state.spell(state.variable(name));
  }

  bool are_shared(const std::string& mark, const std::string& one, const std::string& other) const {
    const State state = state_at(mark);
    EXPECT_THAT(state.variable(one), testing::StartsWith("@"));
    return state.variable(one) == state.variable(other);
  }

  /// The functions that are running when the marked line first starts, outermost first.
  std::string calls(const std::string& mark) const { return join(state_at(mark).functions, " "); }

  /// The line to which the first slot that gets `number` is put down.
  int writer_of(int number) const {
    return state_before([&](const std::string& event) {
             return event[0] == 'S' && event.ends_with(" " + std::to_string(number));
           })
        .lines.back();
  }

  int fatal_line() const {
    return state_before([](const std::string& event) { return event[0] == 'X'; }).lines.back();
  }

  Exit exit;
  std::vector<std::string> events;

 private:
  struct State {
    std::map<std::string, std::map<std::string, std::string>> objects = {{"0", {}}};
    std::vector<std::string> frames = {"0"};
    std::vector<std::string> functions;
    std::vector<int> lines = {0};

    void apply(const std::string& event) {
      std::string kind, first, second, third;
      std::istringstream(event) >> kind >> first >> second >> third;
      if (kind == "L") lines.back() = std::stoi(first);
      if (kind == "O" || kind == "C") objects[first] = {};
      if (kind == "C") frames.push_back(first), functions.push_back(second), lines.push_back(0);
      if (kind == "R") frames.pop_back(), functions.pop_back(), lines.pop_back();
      if (kind == "S" && third == "_") objects.at(first).erase(second);
      if (kind == "S" && third != "_") objects.at(first)[second] = third;
    }

    std::string variable(const std::string& name) const {
      for (const std::string& owner : {frames.back(), frames.front()}) {
        if (objects.at(owner).contains(name)) return objects.at(owner).at(name);
      }
      return "_";
    }

    std::string spell(const std::string& value) const {
      if (value[0] != '@') return value;
      std::vector<std::string> slots;
      for (const auto& [key, slot] : objects.at(value.substr(1))) {
        slots.push_back(key + ":" + spell(slot));
      }
      return "{" + join(slots, " ") + "}";
    }
  };

  State state_before(const std::function<bool(const std::string&)>& is_wanted) const {
    State state;
    for (const std::string& event : events) {
      if (is_wanted(event)) return state;
      state.apply(event);
    }
    ADD_FAILURE() << "the trace has no such event. " << exit.err.end;
    return state;
  }

  State state_at(const std::string& mark) const {
    const std::string wanted = "L " + std::to_string(line(mark));
    return state_before([&](const std::string& event) { return event == wanted; });
  }

  std::string text_;
};

}  // namespace sharkcheck
