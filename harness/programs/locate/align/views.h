#pragma once

#include <vector>

#include "harness/programs/locate/align/layout.h"
#include "oracle/game_tree.h"

namespace sharkcheck::locating {

/// An object that holds the fish under some layout, and all that it ever said of them.
struct View {
  struct Reading {
    Time time;
    Entries entries;
  };

  const Layout* layout;
  int object;
  std::vector<Reading> readings;

  Entries at(Time time) const;
  bool shows(const Grid& grid, Time time) const { return layout->shows(at(time), grid); }
  /// When the entry took the value that it has at `time`.
  Time last_change(int entry, Time time) const;
  /// Whether the other's entries say the same of the same fish or cells.
  bool is_like(const View& other) const {
    return layout->aspect == other.layout->aspect && layout->by_cell == other.layout->by_cell;
  }
};

/// One entry of a view, as it is once the step `time` is over.
struct Entry {
  const View* view = nullptr;
  int index = 0;
  Time time = 0;

  int value() const { return view->at(time)[index]; }
  /// Whether it misplaces or misdirects a fish that lives in `grid`. Programs mark the empty cells
  /// and the eaten fish in many ways, so those say nothing.
  bool wrongs_a_fish(const Grid& grid) const;
  /// Whether it shows a fish that `grid` no longer has.
  bool is_ghost(const Grid& grid) const;
};

/// All the entries of the views at `time`.
std::vector<Entry> entries_of(const std::vector<const View*>& views, Time time);

/// How many of them wrong a fish or are ghosts.
int misfit(const std::vector<const View*>& views, Time time, const Grid& grid);

/// Whether one of the views has every living fish on its cell, or two have by row and by column.
bool show_places(const std::vector<const View*>& views, const Grid& grid, Time time);

/// All the views of one run: the board as it was read, and every copy of it.
class Views {
 public:
  struct Change {
    Time time;
    const View* view;
    const Entries* entries;

    /// Whether it can be a fish going to another cell, and not one that joins or leaves a list.
    bool is_move() const;
  };

  Views(const Trace& trace, std::vector<Layout> layouts, const GameTree& tree);
  Views(const Views&) = delete;
  Views& operator=(const Views&) = delete;

  const std::vector<View>& all() const { return views_; }
  /// The readings of all views in (`after`, `until`], in order of time.
  std::span<const Change> changes(Time after, Time until) const;

  /// When a view first had the fish of the input on their cells. Nothing if none ever has.
  std::optional<Time> start() const { return start_; }
  /// Whether this change is the one that puts every living fish on its cell in `grid`.
  bool places(const Change& change, const Grid& grid) const;

  std::vector<const View*> of(int object) const;
  /// The views of `object`, and of the objects that it lies in at `time`.
  std::vector<const View*> around(int object, Time time) const;

 private:
  const Trace& trace_;
  std::vector<Layout> layouts_;
  std::vector<View> views_;
  std::vector<Change> changes_;
  std::optional<Time> start_;
  std::unordered_multimap<int, const View*> by_object_;
};

}  // namespace sharkcheck::locating
