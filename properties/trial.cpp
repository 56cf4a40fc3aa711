// The generators, and the one place that uses RapidCheck's internals to pass it parameters.

#include "properties/trial.h"

#include <rapidcheck/detail/TestListenerAdapter.h>

#include "game/writer.h"
#include "properties/properties.h"
#include "properties/search/edits.h"
#include "properties/search/generator.h"
#include "properties/search/simplicity.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

/// RapidCheck has no limit on shrinking, so further attempts are made to pass.
constexpr int kMostShrinkAttempts = 500;
constexpr uint64_t kFirstRound = 16;
constexpr uint64_t kLongestRound = 256;

/// Takes its randomness whole from RapidCheck, whose ranges would favour small values.
rc::Gen<Case> shrinking(const std::function<Case(Random&)>& make) {
  return [make](const rc::Random& source, int /*size*/) {
    Random random(rc::Random(source).next());
    return rc::shrinkable::shrinkRecur(make(random), [](const Case& start) {
      return rc::seq::fromContainer(plainer_cases(start));
    });
  };
}

Case any_position(std::span<const Board> directed, Random& random) {
  if (random.one_in(2)) return random_position(random, random.below(kFishCount));
  const GameTree tree(directed[random.below(directed.size())]);
  // Most nodes are leaves, so the larger of two subtrees makes the better case.
  const GameTree::Node& first = tree[random.below(tree.size())];
  const GameTree::Node& second = tree[random.below(tree.size())];
  return (first.size > second.size ? first : second).position;
}

void run_round(const Property& property, Driver& driver, std::span<const Board> directed,
               Spread& spread, uint64_t seed) {
  Trial trial(driver, directed, spread);
  int shrink_attempts = 0;
  const auto body = [&] {
    if (trial.failures().empty() || ++shrink_attempts <= kMostShrinkAttempts) property.body(trial);
  };
  // Every parameter is set here, so that RC_PARAMS cannot turn a property into zero cases.
  rc::detail::TestParams parameters;
  parameters.seed = seed;
  parameters.maxSuccess = static_cast<int>(directed.size());
  rc::detail::TestListenerAdapter silence;
  const auto result = rc::detail::checkProperty(rc::detail::toProperty(body), {property.name, ""},
                                                parameters, silence, {});
  if (result.is<rc::detail::SuccessResult>()) return;
  if (trial.failures().empty()) {
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    throw HarnessError("the property '" + property.name + "' could not run: " + message.str());
  }
  driver.report(trial.failures());
  for (const Lead& lead : trial.failures()) {
    if (lead.subject >= 0) driver.retire(lead.subject);
  }
}

}  // namespace

rc::Gen<Case> Trial::positions() const {
  return shrinking([boards = directed_](Random& random) { return any_position(boards, random); });
}

rc::Gen<Case> Trial::cases() const {
  return shrinking([boards = directed_](Random& random) {
    return random.one_in(4) ? any_position(boards, random) : boards[random.below(boards.size())];
  });
}

const Reference& Trial::play(const Case& start) {
  reference_.reset(start);
  if (failures_.empty()) driver_.cover(reference_.tree());
  return reference_;
}

void Trial::require(const Case& start, const Driver::Check& check) {
  const uint64_t cases = driver_.tally().cases;
  conclude(driver_.each_solver(start, check, failures_.empty() ? 1 : 0), cases);
}

void Trial::require_round_trip(const Case& start) {
  const uint64_t cases = driver_.tally().cases;
  conclude(driver_.read_text(to_text(start), start), cases);
}

void Trial::conclude(std::vector<Lead> leads, uint64_t cases_before) {
  if (failures_.empty()) {
    const uint64_t taken = driver_.tally().cases - cases_before;
    ++spread_.offered;
    spread_.cases += taken;
    spread_.by_longest_route[reference_.tree().longest_route()] += taken;
  }
  if (leads.empty()) return;
  failures_ = std::move(leads);
  RC_FAIL(std::string(name_of(failures_.front().failure.kind)));
}

void run_properties(std::span<const Property> properties, Driver& driver, uint64_t seed,
                    uint64_t cases) {
  const auto generator = find_profile("mixed").make(seed);
  Random seeds(seed);
  std::vector<Board> directed;
  for (uint64_t done = 0; done < cases; done += directed.size()) {
    directed.resize(std::min(cases - done, std::clamp(done, kFirstRound, kLongestRound)));
    if (generator->fill(directed, {}) < directed.size()) return;
    for (const Property& property : properties) {
      if (driver.all_retired()) return;
      Spread& spread = driver.tally().by_property.at(&property - properties.data());
      run_round(property, driver, directed, spread, seeds.next());
    }
  }
}

}  // namespace sharkcheck
