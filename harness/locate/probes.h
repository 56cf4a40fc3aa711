#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "harness/locate/progress.h"
#include "harness/locate/tables.h"

namespace sharkcheck::follow {

/// The program works out the cell ahead of a fish or of the shark, from its tables.
struct Probe {
  Time start;
  Time end;
  int frame;
  /// Its first line, and the line that called its function.
  std::pair<int, int> site;
  /// Those that receive the cell.
  std::vector<Key> variables;
  std::optional<Point> point;
  /// The cell that it looks from.
  std::optional<Point> from;
  /// Whether its step is multiplied by a distance.
  bool is_far = false;
  /// Whether it looks for a fish, and not for the shark.
  bool is_fish = false;
};

/// Appends a number, or the two numbers of a pair.
void add_numbers(const Trace& trace, Value value, Time time, std::vector<int>& numbers);

class Probes {
 public:
  Probes(const Trace& trace, const Listing& listing, const Views& views, const Progress& progress,
         const GameTree& tree);

  const std::vector<Table>& tables() const { return tables_; }
  /// Those that start in (`after`, `until`].
  std::span<const Probe> between(Time after, Time until) const;
  bool any() const { return !probes_.empty(); }
  bool is_column_first() const { return column_first_; }
  bool reads_table(int line) const { return lines_.contains(line); }
  /// Whether the line calls a function that stands in for the tables.
  bool calls_for_step(int line) const { return calling_lines_.contains(line); }

 private:
  void add_step_lines();
  void learn_variables(Time time);
  void add_step(Time time, const Views& views);
  bool is_sum(int line) const;
  /// Whether that word of the line is within the brackets after a table's name.
  bool indexes_table(std::span<const SourceToken> line, const SourceToken* word) const;
  void read_point(Probe& probe) const;
  void read_sums(Probe& probe) const;
  void read_arguments(Probe& probe) const;
  void mark_fish(const Progress& progress, const Views& views);
  void fit_axes(const Progress& progress, const GameTree& tree);

  const Trace& trace_;
  const Listing& listing_;
  std::vector<Table> tables_;
  /// The lines that read a table, each with the variables that it was seen to set.
  std::unordered_map<int, std::set<Key>> lines_;
  std::set<int> calling_lines_;
  /// The variables that receive an entry of a table as it is.
  std::set<Key> step_names_;
  std::vector<Probe> probes_;
  /// Of a row, if a cell is one number.
  int width_ = 0;
  bool column_first_ = false;
};

}  // namespace sharkcheck::follow
