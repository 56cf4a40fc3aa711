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
};

class Probes {
 public:
  Probes(const Trace& trace, const Listing& listing, const Progress& progress,
         const GameTree& tree);

  const std::vector<Table>& tables() const { return tables_; }
  /// Those that start in (`after`, `until`].
  std::span<const Probe> between(Time after, Time until) const;
  bool is_column_first() const { return column_first_; }
  bool reads_table(int line) const { return lines_.contains(line); }

 private:
  void read_point(Probe& probe) const;
  void fit_axes(const Progress& progress, const GameTree& tree);

  const Trace& trace_;
  const Listing& listing_;
  std::vector<Table> tables_;
  /// The lines that read a table, each with the variables that it was seen to set.
  std::unordered_map<int, std::set<Key>> lines_;
  std::vector<Probe> probes_;
  bool column_first_ = false;
};

}  // namespace sharkcheck::follow
