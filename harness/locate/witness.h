#pragma once

#include "harness/locate/inquiry.h"

namespace sharkcheck::follow {

/// The objects in which some stretch of the run keeps the places of the fish. What these very
/// objects have held tells which branch of the game that stretch is in.
class Witness {
 public:
  /// A position of the rules, and when the objects took it on.
  struct Match {
    int node;
    const Position* position;
    Time time;
  };

  /// Of the views that the lines in [`from`, `until`] use. A grid that they change is preferred.
  Witness(const Inquiry& inquiry, Time from, Time until);

  /// One view, or the rows and the columns. None if those lines use no places.
  const std::vector<NamedView>& places() const { return places_; }
  /// The flags that say which fish are alive, if those lines use any.
  const std::optional<NamedView>& flags() const { return flags_; }

  bool shows(const Grid& grid, Time time) const;
  /// When the places change in (`after`, `until`].
  std::vector<Time> changes(Time after, Time until) const;
  /// The positions with the most fish among those that it shows at `time`.
  std::vector<Match> matches(Time time) const;
  /// The last position of the rules that it held by `time`. Nothing if that fits two branches.
  std::optional<Match> last_match(Time time) const;

 private:
  const Inquiry& in_;
  std::vector<NamedView> places_;
  std::optional<NamedView> flags_;
};

}  // namespace sharkcheck::follow
