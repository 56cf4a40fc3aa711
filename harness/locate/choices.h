#pragma once

#include "harness/locate/inquiry.h"

// Where in the run the shark's choices after each swim are made.

namespace sharkcheck::follow {

/// How far along the shark's line `point` is, if it is on it.
std::optional<int> distance_to(const Position& swum, std::optional<Point> point);

/// The frame that tries the bites after the swim of `node`, which was played to its end.
int searcher_of(const Inquiry& inquiry, int node);

/// The probes for those bites, up to `until`.
std::vector<const Probe*> aims_after(const Inquiry& inquiry, int node, Time until);

/// The swim from which a bite was made just before `time`. `used` are the views then in use.
int forking_node(const Inquiry& inquiry, Time time, const std::vector<NamedView>& used);

}  // namespace sharkcheck::follow
