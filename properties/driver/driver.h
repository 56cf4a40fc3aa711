#pragma once

#include <map>

#include "properties/driver/channel.h"
#include "properties/driver/cross_check.h"

namespace sharkcheck {

/// Inside a worker, the one way to call solvers: it logs each call, counts, and reports.
class Driver {
 public:
  using Check = std::function<std::optional<Failure>(CrossCheck&)>;

  Driver(std::vector<const SolverInfo*> solvers, Channel channel);

  /// Runs `check` on each solver that is still in the running and takes `start`. For a solver that
  /// the check does call, it counts as `weight` cases.
  std::vector<Lead> each_solver(const Case& start, const Check& check, uint64_t weight = 1);
  /// Runs check_reader() on `text`.
  std::vector<Lead> read_text(std::string_view text, const std::optional<Case>& expected = {});
  /// Counts the situations of a case, which it returns.
  SituationSet cover(const Survey& found);

  /// Sends the first lead of each subject and kind, and later ones with a smaller tree, each with
  /// the calls that its subject has had.
  void report(std::vector<Lead> leads);

  /// Gives the only solver, or the reader, each call of `trial.experiment`. It reports
  /// the first failure and stops; if `screening`, the first that fails like `trial.failure`.
  /// `after_call` may end the process.
  void run(
      const Lead& trial, bool screening, const std::function<void()>& after_call = [] {});

  using PropertyRunner = std::function<std::optional<Failure>(CrossCheck&, const Call&)>;
  /// What run() gives the calls of Method::kProperty to.
  void run_properties_with(PropertyRunner runner) { property_runner_ = std::move(runner); }

  Tally& tally() const { return channel_.state->tally; }
  void retire(int subject) { channel_.state->retired[subject] = true; }
  bool all_retired() const;

 private:
  template <class Code>
  void guard(int subject, const Code& code, std::vector<Lead>& leads);

  std::vector<const SolverInfo*> infos_;
  std::vector<std::unique_ptr<CrossCheck>> checks_;
  Channel channel_;
  PropertyRunner property_runner_;
  std::map<std::pair<int, Kind>, int> smallest_reported_;
};

/// Reading `text` either gives legal cases that read back the same, or throws an InputError. With
/// `expected`, it gives just that.
std::optional<Failure> check_reader(std::string_view text,
                                    const std::optional<Case>& expected = {});

}  // namespace sharkcheck
