#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "properties/driver/cross_check.h"
#include "properties/driver/uplink.h"

namespace sharkcheck {

/// Inside a worker, the one way to call solvers: it keeps the beacon true, counts, and reports.
class Examiner {
 public:
  using Check = std::function<std::optional<Failure>(CrossCheck&)>;

  Examiner(std::vector<const SolverInfo*> solvers, Uplink uplink);

  /// Names the input of the calls to come, so that a crash can be laid at its door.
  void present(std::span<const Case> cases, std::span<const uint8_t> bytes = {});
  void present(const Case& start) { present({&start, 1}); }
  /// A check that has narrowed a failure down to one presented case says so here.
  void blame(size_t index);

  /// Counts a case, or many, towards the check's total.
  void count(uint64_t cases = 1) { tally().cases += cases; }
  /// Counts a case and its situations, which it returns.
  SituationSet count(const GameTree& tree);
  Tally& tally() const { return uplink_.beacon->tally; }

  /// Runs `check` on each solver that is still in the running and takes the first presented case.
  /// `weight` is how many cases that counts as for the solver.
  std::vector<Sighting> each_solver(const Check& check, uint64_t weight = 1);

  /// Runs code that is no solver, under the name `subject`.
  std::optional<Sighting> guard(int subject, const std::function<std::optional<Failure>()>& code);

  /// Sends the first sighting of each subject and kind, and later ones with a smaller tree.
  void report(const std::vector<Sighting>& sightings);

  void retire(int subject) { uplink_.beacon->retired[subject] = true; }
  bool all_retired() const;

 private:
  std::vector<const SolverInfo*> infos_;
  std::vector<std::unique_ptr<CrossCheck>> checks_;
  Uplink uplink_;
  size_t blamed_ = 0;
  std::map<std::pair<int, std::string>, int> smallest_reported_;
};

}  // namespace sharkcheck
