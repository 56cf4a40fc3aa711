#include <fmt/format.h>

#include <map>

#include "harness/explain/divergence.h"
#include "harness/explain/narration.h"
#include "harness/explain/trace.h"
#include "oracle/rules.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using namespace explain;
using Step = TraceLine::Step;

/// Whether the game is over whatever the fish do, so that a right program need not move them.
bool swim_cannot_matter(const GameTree::Node& node) {
  const Position& position = node.position;
  return position.grid.fish_count() == 0 || !rules::ahead(position.shark, position.shark_direction);
}

std::string key_of(TraceLine line) {
  line.score.reset();
  return to_text(line);
}

TraceLine with_directions_from_1(TraceLine line) {
  const auto raise = [](Direction& direction) {
    direction = direction_of(number_of(direction) + 1);
  };
  raise(line.position.shark_direction);
  for (Square& square : line.position.grid.squares) {
    if (square.has_fish()) raise(square.direction);
  }
  return line;
}

/// If `wrong` has several sharks, the one on the right cell becomes the first.
Position aligned(Position wrong, const Position& right) {
  const Square square = wrong.grid[right.shark];
  if (square.fish != kExtraShark) return wrong;
  wrong.grid[wrong.shark] = {kExtraShark, wrong.shark_direction};
  wrong.grid[right.shark] = {};
  return {wrong.grid, right.shark, square.direction};
}

/// Whether a trace's first line is nearer the truth with each direction raised by one.
bool counts_from_0(const GameTree::Node& root, const TraceLine& first) {
  const Position& truth = first.step == Step::kSwim ? root.swum : root.position;
  return differing_cells(truth, with_directions_from_1(first).position).count() <
         differing_cells(truth, first.position).count();
}

/// Matches lines by the state that they show, so that a program may search in any order, and may
/// search a position that two routes share once or twice.
class TraceMatcher {
 public:
  explicit TraceMatcher(const GameTree& tree) : tree_(tree), last_seen_(tree.size()) {
    for (int node = 0; node < tree.size(); ++node) {
      for (const TraceLine& line : lines_of(tree[node], true)) nodes_[key_of(line)].push_back(node);
      if (swim_cannot_matter(tree[node])) {
        nodes_[key_of({Step::kSwim, tree[node].position})].push_back(node);
      }
    }
  }

  /// Whether the rules can produce the line. If so, its positions count as visited.
  bool accept(const TraceLine& line) {
    const auto found = nodes_.find(key_of(line));
    if (found == nodes_.end()) return false;
    if (line.score && line.score != tree_[found->second[0]].score) return false;
    for (const int node : found->second) last_seen_[node] = line.number;
    shows_bites_ = shows_bites_ || line.step == Step::kBite;
    return true;
  }

  /// A loop over all sixteen numbers may print a turn for a fish that has been eaten.
  static bool is_idle(const TraceLine& line) {
    return line.step == Step::kTurn && !rules::find_fish(line.position.grid, line.fish);
  }

  struct Guess {
    int node;
    TraceLine line;
  };

  /// The line that a wrong one was most likely meant to be: the nearest in content among those
  /// that could come next, and of equals the one that follows the latest line.
  Guess intended(const TraceLine& wrong) const {
    Guess best{0, lines_of(tree_[0], false)[wrong.step == Step::kBite ? 0 : 1]};
    std::pair<int, size_t> best_rank{INT32_MIN, 0};
    for (int node = 0; node < tree_.size(); ++node) {
      const size_t parent_seen = node == 0 ? 0 : last_seen_[tree_[node].parent];
      if (node != 0 && parent_seen == 0) continue;
      for (const TraceLine& line : lines_of(tree_[node], wrong.step == Step::kTurn)) {
        if (line.step != wrong.step || line.fish != wrong.fish) continue;
        const std::pair rank{-distance(line, wrong), std::max(last_seen_[node], parent_seen)};
        if (rank <= best_rank) continue;
        best_rank = rank;
        best = {node, line};
      }
    }
    return best;
  }

  /// A bite that the trace leaves out: on the best route if there is one there.
  std::optional<int> first_missed() const {
    const auto is_missed = [&](int node) {
      return last_seen_[node] == 0 && (shows_bites_ || !swim_cannot_matter(tree_[node]));
    };
    for (const int node : path_to(tree_, tree_.best_leaf())) {
      if (is_missed(node) && !reaches(tree_.answer())) return node;
    }
    // Nothing can beat eating every fish, so a right program may stop once it has.
    if (reaches(grid_of(tree_.start()).fish_total())) return std::nullopt;
    for (int node = 0; node < tree_.size(); ++node) {
      if (is_missed(node)) return node;
    }
    return std::nullopt;
  }

  /// By node, whether the trace shows the bite.
  std::vector<bool> made() const {
    std::vector<bool> made(tree_.size());
    for (int node = 0; node < tree_.size(); ++node) made[node] = last_seen_[node] != 0;
    return made;
  }

  bool has_tried_a_bite_from(int parent) const {
    const auto children = tree_[parent].children();
    return std::any_of(children.begin(), children.end(),
                       [&](int child) { return last_seen_[child] != 0; });
  }

  bool reaches(int score) const {
    for (int node = 0; node < tree_.size(); ++node) {
      const int parent = tree_[node].parent;
      const bool implied = !shows_bites_ && parent >= 0 && last_seen_[parent] != 0 &&
                           swim_cannot_matter(tree_[node]);
      if (tree_[node].score == score && (last_seen_[node] != 0 || implied)) return true;
    }
    return false;
  }

  size_t last_seen(int node) const { return last_seen_[node]; }

 private:
  /// A wrong swim moves many fish, but seldom the shark or the score, so those weigh more.
  static int distance(const TraceLine& right, TraceLine wrong) {
    wrong.position = aligned(wrong.position, right.position);
    for (Square& square : wrong.position.grid.squares) {
      if (square.fish == kExtraShark) square = {};
    }
    return static_cast<int>(differing_cells(right.position, wrong.position).count()) +
           (right.position.shark != wrong.position.shark ? 2 * kCells : 0) +
           (right.position.grid.fish_total() != wrong.position.grid.fish_total() ? kCells / 2 : 0) +
           (wrong.score && right.score != wrong.score ? kCells / 2 : 0);
  }

  const GameTree& tree_;
  std::map<std::string, std::vector<int>> nodes_;
  std::vector<size_t> last_seen_;  ///< By node, the number of a line; 0 for none.
  bool shows_bites_ = false;
};

Divergence wrong_line(const GameTree& tree, const TraceMatcher& matcher, const TraceLine& line,
                      const std::string& name) {
  const TraceMatcher::Guess guess = matcher.intended(line);
  const GameTree::Node& node = tree[guess.node];
  Divergence divergence{Divergence::Kind::kStep, guess.node};
  std::string step = "the bite";
  if (guess.line.step == Step::kBite) {
    show_bite(divergence, tree, guess.node);
  } else {
    step = "the swim";
    show_swim(divergence, tree, guess.node);
  }
  for (const FishTurn& turn : turns_of(node)) {
    if (turn.fish != guess.line.fish) continue;
    step = fmt::format("the turn of fish {}", turn.fish);
    show_turn(divergence, turn);
  }
  divergence.headline = fmt::format(
      "{}, line {}:\nThis is the first line that the rules cannot produce. The nearest that they "
      "can is {} {}.",
      name, line.number, step, place_text(node));
  show_states(divergence, guess.line.position, aligned(line.position, guess.line.position),
              fmt::format("line {}", line.number), line.fish);
  if (line.score && line.score != node.score) {
    divergence.notes.push_back(
        fmt::format("The score is {} and should be {}.", *line.score, node.score));
  }
  if (!matcher.first_missed()) {
    divergence.notes.emplace_back("The lines before it already cover the whole search.");
  } else if (line.step == Step::kSwim) {
    divergence.notes.emplace_back(
        "A 'turn' line after each fish's move would show which is first.");
  } else if (node.parent >= 0 && matcher.has_tried_a_bite_from(node.parent) &&
             line.step == Step::kBite) {
    divergence.notes.emplace_back("This bite comes after backtracking: is everything restored?");
  }
  return divergence;
}

Divergence compare(const GameTree& tree, std::vector<TraceLine> lines, const std::string& name) {
  TraceMatcher matcher(tree);
  const bool from_0 = counts_from_0(tree[0], lines[0]);
  for (TraceLine& line : lines) {
    if (from_0) line = with_directions_from_1(line);
    if (TraceMatcher::is_idle(line) || matcher.accept(line)) continue;
    Divergence divergence = wrong_line(tree, matcher, line, name);
    if (from_0) divergence.notes.emplace_back("Its directions, 0 to 7, are shown here as 1 to 8.");
    return divergence;
  }

  const std::string agreed =
      fmt::format("{}:\nThe rules agree with its {}", name, counted(lines.size(), "trace line"));
  const std::optional<int> missed = matcher.first_missed();
  if (!missed) {
    return {.headline = agreed + ", and it leaves out no bite that it needs.",
            .notes = {fmt::format("If the program does not print {}, look at how it records its "
                                  "best score.",
                                  tree.answer())}};
  }
  if (*missed == 0) return {Divergence::Kind::kMissed, 0, agreed + ", but it lacks the start."};
  const int parent = tree[*missed].parent;
  Divergence divergence = missed_bite(tree, *missed, matcher.made(), "the trace");
  divergence.headline = agreed + ", but it is not complete.\n" + divergence.headline;
  if (matcher.reaches(tree.answer())) {
    divergence.notes.emplace_back("That does not change the answer to this case.");
  }
  if (matcher.last_seen(parent) == lines.back().number) {
    divergence.notes.emplace_back("The trace ends just here, so it may have been cut short.");
  }
  return divergence;
}

}  // namespace

Divergence explain::follow_trace(const GameTree& tree, std::string_view bytes,
                                 const std::string& name) {
  const std::string shown = printable_line(name);
  return compare(tree, parse_trace(bytes, shown), tail(shown, 60));
}

Explanation explain_against(const Case& start, std::string_view trace_bytes,
                            const std::string& trace_name, Style style) {
  return draw(follow_trace(GameTree(start), trace_bytes, trace_name), style);
}

}  // namespace sharkcheck
