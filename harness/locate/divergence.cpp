#include "harness/locate/divergence.h"

#include <fmt/format.h>

#include <algorithm>

#include "game/writer.h"
#include "harness/locate/blame_store.h"
#include "harness/locate/choices.h"
#include "harness/locate/quote.h"
#include "harness/locate/witness.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck::follow {
namespace {

using explain::Divergence;

std::string facing_text(Direction direction) {
  return replaced(explain::direction_text(direction), explain::kNoBreakSpace, " ");
}

/// Whether the entry is at odds with `grid`. An empty cell may be marked in any way.
bool is_at_odds(const Layout& layout, const Entries& entries, const Grid& grid, int entry) {
  if (layout.aspect != Aspect::kAlive) return wronged_fish(layout, entries, grid, entry) != 0;
  return entries[entry] == (rules::find_fish(grid, entry + 1) ? 0 : 1);
}

/// Whether the object is known to mean what the layout reads into it. Another table of the same
/// shape may have been taken for a view, by way of a name that they share.
bool is_understood(const Inquiry& in, const View& view) {
  const Layout& layout = *view.layout;
  // Any table that is mostly 0 or 1 reads like flags, so only their name tells.
  if (layout.aspect == Aspect::kAlive) {
    return std::ranges::any_of(names_of(in.trace, view.object),
                               [&](Key name) { return layout.names.contains(name); });
  }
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
std::string rules_text(const Layout& layout, const Position& position, int entry) {
  const std::optional<Cell> cell =
      layout.by_cell ? Cell::of(entry) : rules::find_fish(position.grid, entry + 1);
  if (!cell) return fmt::format("fish {} eaten", entry + 1);
  const Square square = position.grid[*cell];
  if (!square.has_fish()) return *cell == position.shark ? "the shark" : "an empty cell";
  if (layout.aspect == Aspect::kAlive) return fmt::format("fish {} alive", square.fish);
  if (layout.aspect == Aspect::kDirection)
    return fmt::format("fish {} facing {}", square.fish, facing_text(square.direction));
  if (layout.aspect == Aspect::kRow)
    return fmt::format("fish {} in row {}", square.fish, cell->row());
  if (layout.aspect == Aspect::kColumn)
    return fmt::format("fish {} in column {}", square.fish, cell->column());
  return fmt::format("fish {} at {}", square.fish, to_text(*cell));
}

/// "`grid[0][1]` holds 7", and what that means where the program counts in another way.
std::string holding_text(const Quote& quote, int entry, Cell shark) {
  const Observation seen = quote.observe(entry);
  if (!seen.value) return fmt::format("`{}` holds no number", seen.name);
  std::string text = fmt::format("`{}` holds {}", seen.name, *seen.value);
  const Aspect aspect = quote.layout().aspect;
  const int read = quote.entries()[entry];
  if (aspect == Aspect::kNumber && *seen.value != 0 && entry != shark.index &&
      seen.value == quote.observe(shark.index).value) {
    return text + ", as the shark's cell does";
  }
  if (aspect == Aspect::kAlive) return text + (read == 1 ? ", read as alive" : ", read as eaten");
  if (read == kUnknown || read == *seen.value) return text;
  if (aspect == Aspect::kDirection) return text + ", read as " + facing_text(direction_of(read));
  return text + fmt::format(", read as {}", read);
}

class Describer {
 public:
  Describer(const Inquiry& inquiry, Location& location)
      : in_(inquiry), location_(location), picture_(location.picture) {}

  void describe() {
    if (!wrong_start() && !suspected_turn() && !broken_swim() && !stray_move() && !missed_bite())
      outcome();
    add_replay();
  }

 private:
  /// Draws `right` beside the variable, and marks the entries that are at odds with it.
  void draw(const Quote& quote, const Position& right, const std::string& title) {
    const Layout& layout = quote.layout();
    explain::Marks entries;
    explain::Marks cells;
    for (int entry = 0; entry < kCells; ++entry) {
      location_.observations.push_back(quote.observe(entry));
      if (!is_at_odds(layout, quote.entries(), right.grid, entry)) continue;
      entries.set(entry);
      const auto cell = layout.by_cell ? Cell::of(entry) : rules::find_fish(right.grid, entry + 1);
      if (cell) cells.set(cell->index);
    }
    picture_.scenes = {{title, right, cells}, quote.draw(entries)};
  }

  /// Says and draws that the entry is at odds with `right`, if it is. `when` places it in the game.
  bool wrong_entry(int node, const std::string& when, const NamedView& named, int entry, Time time,
                   const Position& right) {
    const std::optional<Quote> quote = Quote::of(in_.trace, named, time);
    if (!quote || !is_at_odds(quote->layout(), quote->entries(), right.grid, entry) ||
        !is_understood(in_, *named.view))
      return false;
    picture_ = {Divergence::Kind::kStep, node};
    picture_.headline =
        fmt::format("It diverges from the rules {}: after line {}, {}, where the rules have {}.",
                    when, quote->line(), holding_text(*quote, entry, right.shark),
                    rules_text(quote->layout(), right, entry));
    draw(*quote, right, "the rules");
    return true;
  }

  /// Whether the frame under which the fish of `node` swam is still the innermost that searches at
  /// `time`. One frame that works through a queue tells nothing.
  bool is_searching(int node, Time time) const {
    const int searcher = searcher_of(in_, node);
    for (int other = 0; other < in_.tree.size(); ++other) {
      const Swim& swim = in_.progress[other];
      if (other == node || swim.shown.empty() || swim.end.value_or(time) >= time) continue;
      const int frame = searcher_of(in_, other);
      if (frame >= searcher && in_.trace.is_active(frame, time)) return false;
    }
    const std::vector<Time>& shown = in_.progress[node].shown;
    return !shown.empty() && in_.trace.is_active(searcher, shown.back()) &&
           in_.trace.is_active(searcher, time);
  }

  /// The bite `node` is made, and no fish has moved since.
  bool wrong_bite(int node, const NamedView& named, int entry, Time time) {
    const GameTree::Node& bite = in_.tree[node];
    if (!wrong_entry(node, "before the swim " + explain::place_text(bite), named, entry, time,
                     bite.position))
      return false;
    explain::show_bite(picture_, in_.tree, node);
    return true;
  }

  /// The first swim, or one of the shark's choices, starts from a wrong value.
  bool wrong_start() {
    if (!in_.suspected_start) return false;
    const auto& [node, named, entry, from, time, until] = *in_.suspected_start;
    if (node < 0)
      return !in_.progress.last_turn_between(-1, time) && wrong_bite(0, named, entry, time - 1);
    const auto held = Witness(in_, from, until).last_match(time - 1);
    if (held && in_.tree[held->node].parent == node &&
        in_.progress[held->node].end.value_or(time) >= time) {
      // The objects show a new bite. Only the direction of its prey still counts.
      const bool is_preys =
          named.view->layout->aspect == Aspect::kDirection &&
          !is_at_odds(*named.view->layout, named.view->at(time - 1), held->position->grid, entry);
      if (!is_preys) return wrong_bite(held->node, named, entry, time - 1);
    }
    return ((held && held->node == node) || is_searching(node, time)) &&
           wrong_entry(node, "at the shark's choice " + explain::place_text(in_.tree[node]), named,
                       entry, time - 1, in_.tree[node].swum);
  }

  /// The turn `index` of `node` is due at `from`, when the witness is right. It is over at `until`.
  bool wrong_turn(const Witness& witness, int node, int index, Time from, Time until) {
    const std::vector<explain::FishTurn>& turns = in_.progress[node].turns;
    const explain::FishTurn& turn = turns[index];
    const std::string when =
        fmt::format("at the turn of fish {} {}", turn.fish, explain::place_text(in_.tree[node]));
    const auto says = [&](const NamedView& named, int entry, Time time, const Position& right) {
      if (!wrong_entry(node, when, named, entry, time, right)) return false;
      explain::show_turn(picture_, turn);
      turns_played_ = index;
      return true;
    };
    // A wrong flag comes first, as it decides whose turn it is.
    for (int fish = index > 0 ? turns[index - 1].fish + 1 : 1; fish <= turn.fish; ++fish) {
      const std::optional<NamedView>& flags = witness.flags();
      if (flags && flags->view->at(from)[fish - 1] == flags->view->at(until)[fish - 1] &&
          says(*flags, fish - 1, until, turn.before))
        return true;
    }
    std::vector<NamedView> views = witness.places();
    if (in_.suspected_store) views.push_back(*in_.suspected_store);
    for (const NamedView& named : in_.views.in_use(in_.listing, from, until)) {
      if (named.view->layout->aspect == Aspect::kDirection &&
          named.view->shows(turn.before.grid, from - 1))
        views.push_back(named);
    }
    const Cell target = *rules::find_fish(turn.after.grid, turn.fish);
    const auto changes = in_.views.changes(from - 1, until);
    const Time time = changes.empty() ? until : changes.back().time;
    for (const NamedView& named : views) {
      if (says(named, named.view->layout->entry_of(turn.after.grid, target), time, turn.after))
        return true;
      for (int entry = 0; entry < kCells; ++entry) {
        if (says(named, entry, time, turn.after)) return true;
      }
    }
    return false;
  }

  /// When the turn that is due at `from` is over: a fish has moved, or the shark looks ahead.
  std::optional<Time> end_of_turn(const Witness& witness, const Grid& before, Time from) const {
    const std::vector<Time> changes = witness.changes(from - 1, in_.trace.last());
    const auto move =
        std::ranges::find_if(changes, [&](Time time) { return !witness.shows(before, time); });
    for (const Probe& look :
         in_.probes.between(from, move == changes.end() ? in_.trace.last() : *move)) {
      if (!look.is_fish && (move == changes.end() || !in_.progress.is_mover(in_.trace.line(*move))))
        return look.start;
    }
    return move == changes.end() ? std::nullopt : std::optional(in_.progress.stretch_end(*move));
  }

  /// The turn that the inquiry suspects, if the objects in use were at that point of that branch.
  bool suspected_turn() {
    if (!in_.suspected_turn) return false;
    const auto [node, index, from, until] = *in_.suspected_turn;
    const explain::FishTurn& turn = in_.progress[node].turns[index];
    const Witness witness(in_, from, until);
    const auto held = witness.last_match(from - 1);
    if (!held || held->node != node || !witness.shows(turn.before.grid, from - 1)) return false;
    if (witness.shows(turn.after.grid, until)) return wrong_turn(witness, node, index, from, until);
    const std::optional<Time> end = end_of_turn(witness, turn.before.grid, from);
    // A program that dies within the turn has not played it wrongly.
    return (end || in_.answer) && wrong_turn(witness, node, index, from, end.value_or(until));
  }

  /// The step after the last move of any fish before `time`.
  Time after_last_move(Time time) const {
    const auto changes = in_.views.changes(-1, time - 1);
    const auto move = std::find_if(changes.rbegin(), changes.rend(),
                                   [](const Views::Change& change) { return change.is_move(); });
    return move == changes.rend() ? time : move->time + 1;
  }

  Witness witness_of_move(Time time) const {
    return {in_, after_last_move(time), in_.progress.stretch_end(time)};
  }

  /// Follows the objects in which the fish first go astray from their last bite, turn by turn.
  bool broken_swim() {
    if (!in_.progress.departure()) return false;
    const Time time = in_.progress.departure()->time;
    const Witness witness = witness_of_move(time);
    const auto held = witness.last_match(time);
    if (!held || in_.progress[held->node].end) return false;
    const std::vector<explain::FishTurn>& turns = in_.progress[held->node].turns;
    Time from = held->time + 1;
    const std::vector<Time> changes = witness.changes(-1, held->time);
    for (auto at = changes.rbegin(); at != changes.rend(); ++at) {
      const std::vector<Witness::Match> found = witness.matches(*at);
      if (!found.empty() && std::ranges::count(found, held->node, &Witness::Match::node) == 0)
        break;
      if (witness.shows(turns[0].before.grid, *at)) from = *at + 1;
    }
    for (int index = 0; index < std::ssize(turns); ++index) {
      const Grid& before = turns[index].before.grid;
      if (!witness.shows(before, from - 1)) return false;
      const std::vector<Time> later = witness.changes(from - 1, in_.trace.last());
      const auto move =
          std::ranges::find_if(later, [&](Time at) { return !witness.shows(before, at); });
      if (move == later.end()) return false;
      const Time end = in_.progress.stretch_end(*move);
      if (!witness.shows(turns[index].after.grid, end)) {
        // The flags are those that the lines of this very turn use.
        const Time start = std::max(from, after_last_move(*move) - kCells);
        const Witness own(in_, start, end);
        return own.shows(before, start - 1) && wrong_turn(own, held->node, index, start, end);
      }
      from = end + 1;
    }
    return false;
  }

  /// The fish come to stand as no bite or turn leaves them, in a swim that cannot be told.
  bool stray_move() {
    if (!in_.progress.departure()) return false;
    const Time first = in_.progress.departure()->time;
    const Witness witness = witness_of_move(first);
    for (const Time move : witness.changes(first - 1, in_.trace.last())) {
      const Time end = in_.progress.stretch_end(move);
      if (!in_.progress.is_mover(in_.trace.line(move)) || !witness.matches(end).empty()) continue;
      const auto held = witness.last_match(end);
      if (!held || held->position->grid.fish_count() <= kTellingFish) return false;
      const auto wrong = std::ranges::find_if(witness.places(), [&](const NamedView& named) {
        return !named.view->shows(held->position->grid, end);
      });
      const auto quote = Quote::of(in_.trace, *wrong, witness.changes(move - 1, end).back());
      if (!quote) return false;
      picture_ = {Divergence::Kind::kStep, held->node};
      picture_.headline = fmt::format(
          "It diverges from the rules after line {}: `{}` last agreed with them {}, and no bite or "
          "turn leads from there to what it now holds.",
          quote->line(), quote->name(), explain::place_text(in_.tree[held->node]));
      draw(*quote, *held->position, "the rules, as last agreed");
      return true;
    }
    return false;
  }

  bool missed_bite() {
    if (!in_.missed_bite || !in_.progress[*in_.missed_bite].shown.empty()) return false;
    const GameTree::Node& bite = in_.tree[*in_.missed_bite];
    const GameTree::Node& parent = in_.tree[bite.parent];
    picture_ = {Divergence::Kind::kMissed, bite.parent};
    picture_.untried = in_.missed_bite;
    picture_.headline = fmt::format(
        "The rules let the shark bite fish {} at {} {}, and the swim after that bite is never seen "
        "in the program's variables.",
        bite.eaten, to_text(bite.position.shark), explain::place_text(parent));
    picture_.scenes = {{"the rules", parent.swum, explain::marks_of({bite.position.shark})}};
    picture_.notes = {
        "The best route through that bite is " +
        explain::route_text(in_.tree, explain::best_leaf_below(in_.tree, *in_.missed_bite)) + "."};
    return true;
  }

  /// How the run ends, where no state can be held against the rules.
  void outcome() {
    const int line = in_.trace.line(in_.trace.last());
    picture_ = {Divergence::Kind::kStep};
    if (in_.answer) {
      picture_ = {Divergence::Kind::kMiscounted, in_.tree.best_leaf()};
      picture_.notes = {"The best route is " + explain::route_text(in_.tree, picture_.node) + "."};
      picture_.headline = fmt::format("Under the tracer it prints {}, and the rules give {}.",
                                      *in_.answer, in_.tree.answer());
    } else if (!in_.trace.death().empty()) {
      picture_.headline =
          fmt::format("It dies after reaching line {}: {}.", line, tail(in_.trace.death(), 200));
    } else if (in_.trace.is_cut_short()) {
      picture_.headline = fmt::format("It is still running, on line {}, when tracing stops.", line);
    } else if (in_.lapse == Lapse::kScore) {
      picture_.headline = "Under the tracer it does not print one number.";
    } else {
      picture_.headline = "Its variables could not be matched with the rules to the end.";
    }
    if (const Trace::Write* score = in_.suspected_score) {
      const Observation seen{in_.trace.line(score->time), in_.trace.spelling(score->key),
                             score->value.content};
      picture_.headline +=
          fmt::format(" After line {}, `{}` holds {}.", seen.line, seen.name, *seen.value);
      location_.observations = {seen};
    }
  }

  /// The turns on the way to the divergence after which its fish stood where the rules have them.
  void add_replay() {
    const std::optional<Departure>& departure = in_.progress.departure();
    for (const int node : explain::path_to(in_.tree, picture_.node)) {
      const Swim& swim = in_.progress[node];
      for (int turn = 0; turn < std::ssize(swim.shown); ++turn) {
        const bool is_past =
            node == picture_.node && (turn == turns_played_ || picture_.moment == Moment::kBitten);
        if (is_past || (departure && swim.shown[turn] > departure->time)) break;
        const explain::FishTurn& right = swim.turns[turn];
        location_.replay.push_back(
            {in_.trace.line(swim.shown[turn]),
             {fmt::format("the rules: bite {}, fish {}", in_.tree[node].route.size(), right.fish),
              right.after, right.cells},
             right.text});
      }
    }
    if (picture_.scenes.size() > 1) {
      location_.replay.push_back(
          {location_.observations[0].line, picture_.scenes[1], picture_.headline});
    }
  }

  const Inquiry& in_;
  Location& location_;
  Divergence& picture_;
  /// Of the swim in which it diverges, if it does so in a turn.
  std::optional<int> turns_played_;
};

}  // namespace

void describe_divergence(const Inquiry& inquiry, Location& location) {
  Describer(inquiry, location).describe();
}

}  // namespace sharkcheck::follow
