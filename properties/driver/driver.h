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
  /// the calls that its subject has had. If reports_every_lead(), it sends them all.
  void report(std::vector<Lead> leads);
  /// Some failures may be known ones, so none may end or narrow the work.
  bool reports_every_lead() const {
    return channel_.state->briefing.reports != Briefing::Reports::kFirst;
  }

  /// For a request to run or to screen: gives the only solver, or the reader, each of its calls.
  /// `look_for_leaks` may end the process.
  void run(
      const Request& request, const std::function<void()>& look_for_leaks = [] {});

  using PropertyRunner = std::function<std::optional<Failure>(CrossCheck&, const Call&)>;
  /// What run() gives the calls of Method::kProperty to.
  void run_properties_with(PropertyRunner runner) { property_runner_ = std::move(runner); }

  Tally& tally() const { return channel_.state->tally; }
  void retire(int subject) { channel_.state->retired[subject] = true; }
  void retire_all_but(int kept) {
    for (int subject = 0; subject < std::ssize(infos_); ++subject) {
      if (subject != kept) retire(subject);
    }
  }
  bool all_retired() const;

 private:
  template <class Code>
  void guard(int subject, const Code& code, std::vector<Lead>& leads);

  CrossCheck& check_of(int subject);
  void send_at_once(Lead lead);

  std::vector<const SolverInfo*> infos_;
  std::vector<std::unique_ptr<CrossCheck>> checks_;
  Channel channel_;
  PropertyRunner property_runner_;
  std::map<std::pair<int, Kind>, int> smallest_reported_;
  /// For each subject, the place in the log up to which its calls have been sent.
  std::map<int, uint64_t> sent_up_to_;
  /// The latest of this turn, so that a call that is repeated is sent only once.
  std::optional<Failure> sent_in_turn_;
};

/// Reading `text` either gives legal cases that read back the same, or throws an InputError. With
/// `expected`, it gives just that.
std::optional<Failure> check_reader(std::string_view text,
                                    const std::optional<Case>& expected = {});

}  // namespace sharkcheck
