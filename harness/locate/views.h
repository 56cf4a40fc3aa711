#pragma once

#include <string>
#include <vector>

#include "harness/locate/layout.h"
#include "harness/locate/listing.h"
#include "oracle/game_tree.h"

namespace sharkcheck::follow {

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
};

/// A view, and how the program spells it at some moment.
struct NamedView {
  const View* view;
  std::string name;
};

/// All the views of one run: the board as it was read, and every copy of it.
class Views {
 public:
  struct Change {
    Time time;
    const View* view;
    const Entries* entries;

    /// Whether it can be a fish going to another cell, and not one that joins or leaves a list.
    bool is_move() const;
    bool is_birth() const { return time == view->readings[0].time; }
  };

  Views(const Trace& trace, std::vector<Layout> layouts, const GameTree& tree);
  Views(const Views&) = delete;
  Views& operator=(const Views&) = delete;

  const std::vector<View>& all() const { return views_; }
  /// The readings of all views in (`after`, `until`], in order of time.
  std::span<const Change> changes(Time after, Time until) const;

  /// Whether this change is the one that puts every living fish on its cell in `grid`.
  bool places(const Change& change, const Grid& grid) const;
  /// Whether any view of `aspect` shows `grid` at `time`.
  bool any_shows(Aspect aspect, const Grid& grid, Time time) const;

  /// The views that the lines in [`from`, `until`] name, those named last first.
  std::vector<NamedView> in_use(const Listing& listing, Time from, Time until) const;

 private:
  void add_reachable(int object, const std::string& name, Time time, int depth,
                     std::vector<NamedView>& found) const;

  const Trace& trace_;
  std::vector<Layout> layouts_;
  std::vector<View> views_;
  std::vector<Change> changes_;
  std::unordered_multimap<int, const View*> by_object_;
};

}  // namespace sharkcheck::follow
