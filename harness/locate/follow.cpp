#include "harness/locate/follow.h"

#include <algorithm>

#include "harness/locate/divergence.h"

namespace sharkcheck::follow {
namespace {

constexpr size_t kMostSuspects = 3;

/// The first bite that the program leaves out on the way to a better score than its answer.
std::optional<int> missed_bite(const Inquiry& in) {
  std::optional<int> missed;
  for (int node = 1; node < in.tree.size(); ++node) {
    const GameTree::Node& bite = in.tree[node];
    if (!in.progress[node].is_reached || in.progress[node].end ||
        bite.score + bite.value <= *in.answer)
      continue;
    if (!missed || bite.score + bite.value > in.tree[*missed].score + in.tree[*missed].value)
      missed = node;
  }
  return missed;
}

void blame_death(Inquiry& in, double suspiciousness) {
  const Time last = in.trace.last();
  if (!in.trace.death().empty()) {
    in.charge_at(last, suspiciousness);
    in.charge_origins(last, -1, suspiciousness - 0.1);
    return;
  }
  constexpr int kLastSteps = 200;
  for (Time time = last; time > std::max(0, last - kLastSteps); --time) {
    const int line = in.trace.line(time);
    in.charge(line, in.listing.is_loop(line) ? suspiciousness : suspiciousness - 0.1);
  }
}

void blame(Inquiry& in) {
  const std::optional<Departure>& departure = in.progress.departure();
  const bool has_died = !in.answer && (!in.trace.death().empty() || in.trace.is_cut_short());
  if (departure) {
    blame_departure(in, *departure);
    if (has_died) blame_death(in, kPlausible);
  } else if (has_died && blame_fatal_state(in)) {
    blame_death(in, kPlausible);
  } else if (has_died) {
    in.lapse = Lapse::kCrash;
    // It may die on the first turn of a swim, or as the shark looks ahead.
    const auto looks = in.probes.between(
        in.progress.last_turn_between(-1, in.trace.last() + 1).value_or(0), in.trace.last());
    if (!looks.empty() && looks.back().point && !is_on_grid(*looks.back().point) &&
        !in.trace.death().empty()) {
      for (const Time test : in.tests_of(looks.back(), in.trace.last())) {
        if (!in.tests_bounds(test)) continue;
        in.charge_test(test, kCertain + 0.1);
      }
    }
    blame_death(in, kCertain);
  } else if (!in.answer) {
    in.lapse = Lapse::kScore;
  } else if (*in.answer != in.tree.answer()) {
    const std::optional<int> missed = missed_bite(in);
    missed ? blame_missed_bite(in, *missed) : blame_score(in);
  }
  if (in.lapse != Lapse::kNone && in.lapse != Lapse::kScore) blame_bite_on_original(in);
}

void add_line(std::vector<int>& lines, int line) {
  if (line > 0 && std::ranges::find(lines, line) == lines.end()) lines.push_back(line);
}

}  // namespace

Location follow(const Source& source, const Recording& calibration, const Recording& run,
                const Board& board) {
  const Trace trace(run.trace + (run.is_endless ? "\nT\n" : ""));
  const GameTree tree(board);
  const Listing listing(source, syntax_of(source.path), trace);
  const Views views(trace, find_layouts(Trace(calibration.trace)), tree);
  const Progress progress(trace, listing, views, tree);
  Location location{.steps = progress.steps()};

  // Fish that never move in any view are the input, kept aside, unless the program stops at once.
  std::optional<Probes> probes;
  if (progress.start()) probes.emplace(trace, listing, views, progress, tree);
  const auto skips_swim = [&] {
    return tree.size() == 1 && probes->any() && probes->between(-1, trace.last()).size() < kSide;
  };
  if (probes &&
      (progress.steps_by(trace.last()) > 0 || !trace.death().empty() || trace.is_cut_short() ||
       progress.first_move(tree[0].position.grid, *progress.start()) || skips_swim())) {
    Inquiry inquiry{trace,
                    listing,
                    tree,
                    views,
                    progress,
                    *probes,
                    trace.is_cut_short() ? std::nullopt : run.answer};
    blame(inquiry);
    std::ranges::stable_sort(inquiry.charges, std::greater(), &Charge::suspiciousness);
    for (const Charge& charge : inquiry.charges) {
      add_line(location.lines, charge.line);
      if (charge.suspiciousness >= kPossible && location.suspects.size() < kMostSuspects) {
        location.suspects.push_back(
            {source.path.string(), charge.line, "This line may be at fault."});
      }
    }
    location.lapse = inquiry.lapse;
    location.steps_followed =
        progress.steps_by(progress.departure() ? progress.departure()->time : trace.last());
    if (inquiry.lapse != Lapse::kNone) describe_divergence(inquiry, location);
  } else {
    location.note = "Its fish were not found in its variables.";
  }
  const Time lapse =
      progress.departure() ? progress.stretch_end(progress.departure()->time) : trace.last();
  for (Time time = lapse; time > 0; --time) add_line(location.lines, trace.line(time));
  return location;
}

}  // namespace sharkcheck::follow
