#include "properties/driver/examiner.h"

#include <algorithm>

#include "support/errors.h"

namespace sharkcheck {

Examiner::Examiner(std::vector<const SolverInfo*> solvers, Uplink uplink)
    : infos_(std::move(solvers)), checks_(infos_.size()), uplink_(std::move(uplink)) {
  if (infos_.size() > kMostSubjects) throw InputError("one run takes at most 256 solvers");
}

void Examiner::present(std::span<const Case> cases, std::span<const uint8_t> bytes) {
  Beacon& beacon = *uplink_.beacon;
  beacon.case_count = std::min(cases.size(), Beacon::kMostCases);
  beacon.byte_count = std::min(bytes.size(), Beacon::kMostBytes);
  std::copy_n(cases.begin(), beacon.case_count, beacon.cases.begin());
  std::copy_n(bytes.begin(), beacon.byte_count, beacon.bytes.begin());
}

void Examiner::blame(size_t index) { blamed_ = index; }

SituationSet Examiner::count(const GameTree& tree) {
  const SituationSet seen = situations_in(tree);
  count();
  tally().situations |= seen;
  return seen;
}

std::optional<Sighting> Examiner::guard(int subject,
                                        const std::function<std::optional<Failure>()>& code) {
  Beacon& beacon = *uplink_.beacon;
  blamed_ = 0;
  beacon.pulse.store(beacon.pulse + 1, std::memory_order_relaxed);
  beacon.running.store(subject, std::memory_order_release);
  std::optional<Failure> failure;
  try {
    failure = code();
  } catch (const std::bad_alloc&) {
    failure = {Verdict::kMemory, "memory", "", "It ran out of memory (std::bad_alloc)."};
  } catch (const std::exception& error) {
    failure = {Verdict::kCrash, "exception", "", std::string("It threw: ") + error.what()};
  } catch (...) {
    failure = {Verdict::kCrash, "exception", "", "It threw an unknown exception."};
  }
  beacon.running.store(kHarness, std::memory_order_release);
  if (!failure) return std::nullopt;

  Sighting sighting{subject,
                    {beacon.cases.begin(), beacon.cases.begin() + beacon.case_count},
                    {beacon.bytes.begin(), beacon.bytes.begin() + beacon.byte_count},
                    std::move(*failure),
                    tally().cases};
  if (blamed_ < sighting.cases.size()) std::swap(sighting.cases[0], sighting.cases[blamed_]);
  return sighting;
}

std::vector<Sighting> Examiner::each_solver(const Check& check, uint64_t weight) {
  std::vector<Sighting> sightings;
  for (int subject = 0; subject < static_cast<int>(infos_.size()); ++subject) {
    if (uplink_.beacon->retired[subject].load(std::memory_order_relaxed)) continue;
    auto sighting = guard(subject, [&]() -> std::optional<Failure> {
      // Made here, so that a constructor that crashes is the solver's fault too.
      if (!checks_[subject]) checks_[subject] = std::make_unique<CrossCheck>(*infos_[subject]);
      if (!checks_[subject]->takes(uplink_.beacon->cases[0])) return std::nullopt;
      tally().by_subject[subject] += weight;
      return check(*checks_[subject]);
    });
    if (sighting) sightings.push_back(std::move(*sighting));
  }
  return sightings;
}

void Examiner::report(const std::vector<Sighting>& sightings) {
  for (const Sighting& sighting : sightings) {
    const int size = sighting.cases.empty() ? 0 : GameTree(sighting.cases[0]).size();
    const auto [entry, is_first] =
        smallest_reported_.try_emplace({sighting.subject, sighting.failure.kind}, size);
    if (!is_first && size >= entry->second) continue;
    entry->second = size;
    uplink_.send({Message::Type::kSighting, pack(sighting)});
  }
}

bool Examiner::all_retired() const {
  const auto& retired = uplink_.beacon->retired;
  return std::all_of(retired.begin(), retired.begin() + infos_.size(),
                     [](const std::atomic<bool>& flag) { return flag.load(); });
}

}  // namespace sharkcheck
