#include "harness/programs/locate/describe.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::locating {
namespace {

using Picture = explain::DivergencePicture;

Message facing_text(Direction direction) {
  return explain::direction_text(direction).changed(
      [](std::string_view text) { return replaced(text, explain::kNoBreakSpace, " "); });
}

/// "[3]" or ".dir". A key such as "0,1" is a pair of indices.
std::string selector(const Trace& trace, Key key) {
  const std::string spelling = trace.spelling(key);
  const bool is_item = is_index(key) || contains(spelling, ',');
  return is_item ? "[" + spelling + "]" : "." + spelling;
}

/// The expressions that lead to `object` from the variables in `scope` at `time`.
std::vector<std::string> expressions_for(const Trace& trace, int object, int scope, Time time,
                                         int depth) {
  std::vector<std::string> found;
  for (const Trace::Write* holder : trace.holders(object, time)) {
    if (holder->object == scope) found.insert(found.begin(), trace.spelling(holder->key));
    if (depth == 0 || trace.object(holder->object).is_scope) continue;
    for (const std::string& outer : expressions_for(trace, holder->object, scope, time, depth - 1))
      found.push_back(outer + selector(trace, holder->key));
  }
  return found;
}

/// The expression by which the program reaches `object` at `time`. Empty if there is none.
std::string expression_for(const Trace& trace, int object, Time time) {
  constexpr int kDeepestHolder = 3;
  std::vector<std::string> names;
  // The outermost frame holds the globals.
  for (int frame = trace.step(time).frame; frame >= 0; frame = trace.frame(frame).caller) {
    const std::vector<std::string> own =
        expressions_for(trace, object, trace.frame(frame).variables, time, kDeepestHolder);
    names.insert(names.end(), own.begin(), own.end());
  }
  const std::string first_name = trace.spelling(name_of(trace, object));
  return names.empty() ? "" : std::ranges::count(names, first_name) > 0 ? first_name : names[0];
}

/// An entry of the variable `name`, as the trace has it. Nothing in it comes from the rules.
ObservedValue observe(const Trace& trace, const std::string& name, const Entry& entry) {
  const Layout& layout = *entry.view->layout;
  ObservedValue seen{trace.line(entry.time), name, std::nullopt};
  if (layout.number_field) {
    const auto path = layout.path(trace, entry.view->object, entry.index, entry.time);
    if (path.empty()) return seen;
    seen.name += selector(trace, path[0]->key);
  }
  for (const Key key : layout.items[entry.index]) seen.name += selector(trace, key);
  for (const Key key : layout.field) seen.name += selector(trace, key);
  const Value value = layout.value(trace, entry.view->object, entry.index, entry.time);
  if (value.is_number()) seen.value = value.content;
  return seen;
}

/// Whether the object is known to mean what the layout reads into it. Another table of the same
/// shape may have been taken for a view, by way of a name that they share.
bool is_understood(const Timeline& in, const View& view) {
  const Layout& layout = *view.layout;
  // Any table that is mostly 0 or 1 reads like flags, so only their name tells.
  if (layout.aspect == Aspect::kAlive) return layout.names.contains(name_of(in.trace, view.object));
  return std::ranges::any_of(in.tree.nodes(), [&](const GameTree::Node& node) {
    const int living = node.position.grid.fish_count();
    return living >= kTellingFish && std::ranges::any_of(view.readings, [&](const auto& reading) {
             const int shown = std::max(layout.fish_shown(reading.entries, node.position.grid),
                                        layout.fish_shown(reading.entries, node.swum.grid));
             return shown >= kTellingFish && 2 * shown >= living;
           });
  });
}

/// What `position` has for the entry.
Message rules_text(const Layout& layout, const Position& position, int entry) {
  const std::optional<Cell> cell =
      layout.by_cell ? Cell::of(entry) : rules::find_fish(position.grid, entry + 1);
  if (!cell) return say("fish {fish} eaten", {{"fish", entry + 1}});
  const Square square = position.grid[*cell];
  if (!square.has_fish()) return *cell == position.shark ? say("the shark") : say("an empty cell");
  if (layout.aspect == Aspect::kAlive) return say("fish {fish} alive", {{"fish", square.fish}});
  if (layout.aspect == Aspect::kDirection)
    return say("fish {fish} facing {direction}",
               {{"fish", square.fish}, {"direction", facing_text(square.direction)}});
  if (layout.aspect == Aspect::kRow)
    return say("fish {fish} in row {row}", {{"fish", square.fish}, {"row", cell->row()}});
  if (layout.aspect == Aspect::kColumn)
    return say("fish {fish} in column {column}",
               {{"fish", square.fish}, {"column", cell->column()}});
  return say("fish {fish} at {cell}", {{"fish", square.fish}, {"cell", to_text(*cell)}});
}

/// The value of an entry, and what that means where the program counts in another way.
Message value_text(const Entry& entry, const std::vector<ObservedValue>& seen, Cell shark) {
  const std::optional<int64_t> value = seen[entry.index].value;
  if (!value) return say("no number");
  const auto read_as = [&](const Message& meaning) {
    return say("{value}, read as {meaning}", {{"value", *value}, {"meaning", meaning}});
  };
  const Aspect aspect = entry.view->layout->aspect;
  const int read = entry.value();
  if (aspect == Aspect::kNumber && *value != 0 && entry.index != shark.index &&
      value == seen[shark.index].value)
    return say("{value}, as the shark's cell does", {{"value", *value}});
  if (aspect == Aspect::kAlive) return read_as(read == 1 ? say("alive") : say("eaten"));
  if (read == kUnknown || read == *value) return std::to_string(*value);
  return read_as(aspect == Aspect::kDirection ? facing_text(direction_of(read))
                                              : std::to_string(read));
}

class Describer {
 public:
  Describer(const Timeline& run, const Divergence& divergence, const ProgramText& text,
            Location& location)
      : run_(run), divergence_(divergence), text_(text), location_(location) {}

  void describe(std::optional<int64_t> answer) {
    if (divergence_.kind == Divergence::Kind::kMissedBite) {
      missed_bite();
    } else if (!divergence_.wrong || !wrong_entry(*divergence_.wrong)) {
      outcome(answer);
    }
    add_replay();
  }

 private:
  bool wrong_entry(const Entry& wrong) {
    const std::string name = expression_for(run_.trace, wrong.view->object, wrong.time);
    if (name.empty() || !is_understood(run_, *wrong.view)) return false;
    std::vector<ObservedValue>& seen = location_.observations;
    for (const Entry& entry : entries_of({wrong.view}, wrong.time))
      seen.push_back(observe(run_.trace, name, entry));
    const GameTree::Node& node = run_.tree[divergence_.node];
    const Position* right = &node.swum;
    Message moment = say("at the shark's choice");
    picture_ = {Picture::Kind::kStep, divergence_.node};
    if (divergence_.kind != Divergence::Kind::kChoice) {
      const explain::FishTurn& turn = run_.rules_of(divergence_.node, divergence_.turn);
      const bool is_played = divergence_.kind == Divergence::Kind::kTurn;
      right = is_played ? &turn.after : &turn.before;
      moment = say(is_played ? marked("at the turn of fish {fish}")
                             : marked("before the turn of fish {fish}"),
                   {{"fish", turn.fish}});
      if (is_played || divergence_.turn > 0) {
        explain::show_turn(picture_, turn);
      } else {
        moment = say("before the fish swim");
        explain::show_bite(picture_, run_.tree, divergence_.node);
      }
    }
    const bool is_certain = divergence_.is_route_shown && wrong.wrongs_a_fish(right->grid);
    const NamedValues values = {{"moment", moment},
                                {"place", explain::place_text(node)},
                                {"line", line_text(seen[0].line, text_)},
                                {"variable", seen[wrong.index].name},
                                {"value", value_text(wrong, seen, right->shark)},
                                {"right", rules_text(*wrong.view->layout, *right, wrong.index)}};
    const Message where =
        say(is_certain ? marked("It diverges from the rules {moment} {place}.")
                       : marked("It seems to diverge from the rules {moment} {place}."),
            values);
    picture_.headline = joined(
        {where,
         say("After {line}, `{variable}` holds {value}, where the rules have {right}.", values)});
    location_.symptom =
        joined({where, say("`{variable}` holds {value}, where the rules have {right}.", values)});
    draw(name, wrong, *right);
    return true;
  }

  /// Draws `right` beside the variable's entries: on their cells, or in the order of the fish as
  /// "FISH:VALUE". Those that are at odds with it are marked.
  void draw(std::string name, const Entry& wrong, const Position& right) {
    const Layout& layout = *wrong.view->layout;
    if (!layout.field.empty()) name += "[]";
    for (const Key key : layout.field) name += selector(run_.trace, key);
    const char* title =
        layout.by_cell ? marked("its {variable}") : marked("its {variable}, by fish");
    explain::Scene due{say("the rules"), right};
    explain::Scene own{say(title, {{"variable", name}}), {{}, kNowhere}};
    for (int index = 0; index < kCells; ++index) {
      const std::optional<int64_t> value = location_.observations[index].value;
      const std::string text = value ? std::to_string(*value) : "-";
      own.labels.push_back(layout.by_cell ? text : fmt::format("{}:{}", index + 1, text));
      if (index != wrong.index && !Entry{wrong.view, index, wrong.time}.wrongs_a_fish(right.grid))
        continue;
      own.marks.set(index);
      const auto cell = layout.by_cell ? Cell::of(index) : rules::find_fish(right.grid, index + 1);
      if (cell) due.marks.set(cell->index);
    }
    picture_.scenes = {due, own};
  }

  void missed_bite() {
    const GameTree::Node& bite = run_.tree[divergence_.node];
    const GameTree::Node& parent = run_.tree[bite.parent];
    picture_ = {Picture::Kind::kMissed, bite.parent};
    picture_.untried = divergence_.node;
    picture_.headline =
        say("The rules let the shark bite fish {fish} at {cell} {place}, and the swim after that "
            "bite is never seen in the program's variables.",
            {{"fish", bite.eaten},
             {"cell", to_text(bite.position.shark)},
             {"place", explain::place_text(parent)}});
    location_.symptom = picture_.headline;
    picture_.scenes = {{say("the rules"), parent.swum, explain::marks_of({bite.position.shark})}};
    picture_.notes = {say(
        "The best route through that bite is {route}.",
        {{"route",
          explain::route_text(run_.tree, explain::best_leaf_below(run_.tree, divergence_.node))}})};
  }

  /// How the run ends, where no state can be held against the rules.
  void outcome(std::optional<int64_t> answer) {
    const Message line = line_text(run_.trace.line(run_.trace.last()), text_);
    picture_ = {Picture::Kind::kStep};
    if (answer) {
      picture_ = {Picture::Kind::kMiscounted, run_.tree.best_leaf()};
      picture_.notes = {say("The best route is {route}.",
                            {{"route", explain::route_text(run_.tree, picture_.node)}})};
      picture_.headline = say("Under the tracer it prints {answer}, and the rules give {right}.",
                              {{"answer", *answer}, {"right", run_.tree.answer()}});
    } else if (!run_.trace.death().empty()) {
      picture_.headline = say("It dies after reaching {line}: {death}.",
                              {{"line", line}, {"death", tail(run_.trace.death(), 200)}});
    } else if (run_.trace.is_cut_short()) {
      picture_.headline =
          say("It is still running, on {line}, when tracing stops.", {{"line", line}});
    } else {
      picture_.headline = say("Under the tracer it does not print one number.");
    }
    location_.symptom = answer ? picture_.headline : say("Under the tracer it gives no answer.");
    const Trace::Write* score = divergence_.score;
    if (score == nullptr || !run_.trace.object(score->object).is_scope) return;
    const ObservedValue seen{run_.trace.line(score->time), run_.trace.spelling(score->key),
                             score->value.content};
    picture_.headline += " " + say("After {line}, `{variable}` holds {value}.",
                                   {{"line", line_text(seen.line, text_)},
                                    {"variable", seen.name},
                                    {"value", *seen.value}});
    location_.observations = {seen};
  }

  void add_step(int line, explain::Scene scene, const Message& sentence) {
    const ProgramText::File& file = text_.file_at(line);
    location_.replay.push_back({line - file.offset, std::move(scene), sentence, file.source.path});
  }

  /// The turns on the way to the divergence after which its fish stood where the rules have them.
  void add_replay() {
    const bool is_in_swim = picture_.moment != Moment::kSwum;
    for (const PlayedTurn& turn : run_.turns()) {
      if (!run_.leads_to(turn.node, picture_.node)) continue;
      if (is_in_swim && turn.node == picture_.node && turn.index >= divergence_.turn) break;
      const explain::FishTurn& right = run_.rules_of(turn);
      const Message title =
          say("the rules: bite {bite}, fish {fish}",
              {{"bite", run_.tree[turn.node].route.size()}, {"fish", right.fish}});
      add_step(run_.trace.line(run_.views.changes(-1, turn.span.until).back().time),
               {title, right.after, right.cells}, right.text);
    }
    if (picture_.scenes.size() > 1)
      add_step(location_.observations[0].line, picture_.scenes[1], picture_.headline);
  }

  const Timeline& run_;
  const Divergence& divergence_;
  const ProgramText& text_;
  Location& location_;
  Picture& picture_ = location_.picture;
};

}  // namespace

Message line_text(int line, const ProgramText& text) {
  const ProgramText::File& file = text.file_at(line);
  return text.files().size() == 1 ? say("line {line}", {{"line", line}})
                                  : say("line {line} of {file}", {{"line", line - file.offset},
                                                                  {"file", file.source.name()}});
}

void describe(const Timeline& run, const Divergence& divergence, std::optional<int64_t> answer,
              const ProgramText& text, Location& location) {
  Describer(run, divergence, text, location).describe(answer);
}

}  // namespace sharkcheck::locating
