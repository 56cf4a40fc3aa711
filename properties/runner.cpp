// Runs properties on many solvers at once. This is the one place that uses RapidCheck's internals.
//
// RapidCheck draws and shrinks a property's case, which every solver then gets. Whatever else the
// property draws comes from a second seed, so the case and that seed are all that a finding needs.

#include <rapidcheck/detail/TestListenerAdapter.h>

#include <set>

#include "properties/properties.h"
#include "sharkcheck/generators.h"
#include "support/errors.h"
#include "support/random.h"

namespace sharkcheck {
namespace {

using ResultType = rc::detail::CaseResult::Type;

/// Of what a property draws beside its case.
constexpr int kMostShrinksOfTheRest = 100;
constexpr uint64_t kFirstRound = 16;
constexpr uint64_t kLongestRound = 256;

/// What one solver made of one case.
struct PropertyResult {
  std::optional<Failure> failure;
  bool discarded = false;
  std::vector<std::string> labels;
};

/// The bytes of a call of Method::kProperty are the text "SEED NAME".
struct PropertyCall {
  uint64_t seed = 0;
  std::string name;

  Script bytes() const {
    const std::string text = std::to_string(seed) + " " + name;
    return {text.begin(), text.end()};
  }
  static PropertyCall of(const Call& call) {
    const std::string text(call.bytes.begin(), call.bytes.end());
    return {std::strtoull(text.c_str(), nullptr, 10), text.substr(text.find(' ') + 1)};
  }
  const PropertyCheck* property() const {
    for (const PropertyCheck& known : properties()) {
      if (known.kind == Kind::kProperty && known.name == name) return &known;
    }
    return nullptr;
  }
};

std::string describe(const PropertyCheck& property, const rc::detail::CaseDescription& failed) {
  std::string text = "It breaks the property '" + property.name + "': " + property.description +
                     ".\n" + failed.result.description;
  for (const auto& [type, value] : failed.example()) text += "\nIt also drew: " + value;
  return text;
}

/// If a failure `may_be_known`, it is not shrunk, and a broken law is laid to the calls that broke
/// it.
PropertyResult try_property(const PropertyCheck& property, CrossCheck& check, const Case& start,
                            uint64_t seed, bool may_be_known) {
  // RapidCheck would turn an exception into words, and the driver wants its type.
  std::exception_ptr thrown;
  const auto body = [&] {
    if (property.kind == Kind::kProperty) {
      check.announce(Call::Method::kProperty, start, PropertyCall{seed, property.name}.bytes());
    }
    check.take_failure();
    try {
      property.body(check, start);
    } catch (const rc::GenerationFailure&) {
      throw;
    } catch (const std::exception&) {
      thrown = std::current_exception();
    }
  };
  auto drawn = rc::detail::toProperty(body)(rc::Random(seed), seed % (rc::kNominalSize + 1));
  rc::detail::CaseDescription last;
  const auto run_body = [&] { last = drawn.value(); };
  bool broke_by_wrong_call = false;
  if (may_be_known && property.kind != Kind::kScore && property.kind != Kind::kProperty) {
    broke_by_wrong_call = check.judge_solves_of(run_body);
  } else {
    run_body();
  }
  if (thrown) std::rethrow_exception(thrown);
  if (last.result.type != ResultType::Failure) {
    return {std::nullopt, last.result.type == ResultType::Discard, std::move(last.tags)};
  }
  std::optional<Failure> judged = check.take_failure();
  if (broke_by_wrong_call && !judged) return {};
  auto shrinks = drawn.shrinks();
  for (int tries = 0; !may_be_known && tries < kMostShrinksOfTheRest; ++tries) {
    const auto shrink = shrinks.next();
    if (!shrink) break;
    if (auto tried = shrink->value(); tried.result.type == ResultType::Failure) {
      last = std::move(tried);
      judged = check.take_failure();
      shrinks = shrink->shrinks();
    }
  }
  if (judged) return {std::move(judged)};
  Failure failure{property.kind, std::to_string(check.unlogged_solver().solve(start).score),
                  describe(property, last), start};
  if (property.kind == Kind::kProperty) failure.signature = property.name;
  return {std::move(failure)};
}

/// The solvers that have failed one property.
using Failed = std::set<const CrossCheck*>;

/// One property on all solvers, for some cases.
class PropertyRound {
 public:
  PropertyRound(const PropertyCheck& property, Driver& driver, Spread& spread, Failed& failed)
      : property_(property), driver_(driver), spread_(spread), failed_(failed) {}

  /// Gives the leads that it has reported.
  std::vector<Lead> run(uint64_t seed, uint64_t cases) {
    const rc::Gen<Case> starts = !property_.takes_positions ? rc::gen::cast<Case>(gen::board())
                                 : !property_.takes_boards  ? rc::gen::cast<Case>(gen::position())
                                                            : gen::any_case();
    const auto seeds =
        rc::gen::noShrink(rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint64_t>()));
    int shrinks = 0;
    const auto body = [&] {
      if (!leads_.empty() && ++shrinks > property_.most_shrinks) return;
      const Case start = *starts;
      RC_ASSERT(holds(start, *seeds));
    };
    // Every parameter is set here, so that RC_PARAMS cannot turn a property into zero cases.
    rc::detail::TestParams parameters;
    parameters.seed = seed;
    parameters.maxSuccess = static_cast<int>(cases);
    rc::detail::TestListenerAdapter silence;
    const auto result = rc::detail::checkProperty(rc::detail::toProperty(body),
                                                  {property_.name, ""}, parameters, silence, {});
    if (result.is<rc::detail::SuccessResult>()) return {};
    if (leads_.empty()) {
      std::ostringstream message;
      rc::detail::printResultMessage(result, message);
      throw HarnessError("the property '" + property_.name + "' could not run: " + message.str());
    }
    driver_.report(leads_);
    failed_.merge(failing_);
    return leads_;
  }

 private:
  bool holds(const Case& start, uint64_t seed) {
    const bool is_shrink = !leads_.empty();
    bool taken = static_cast<bool>(property_.write);
    std::set<std::string> labels;
    Failed failing;
    const auto on_solver = [&](CrossCheck& check) -> std::optional<Failure> {
      if (failed_.contains(&check)) return std::nullopt;
      failing.insert(&check);  // It stays if the solver throws.
      PropertyResult made =
          try_property(property_, check, start, seed, driver_.reports_every_lead());
      if (!made.failure) failing.erase(&check);
      taken = taken || !made.discarded;
      labels.insert(made.labels.begin(), made.labels.end());
      return made.failure;
    };
    const uint64_t offered = driver_.tally().offered;
    std::vector<Lead> leads = property_.write
                                  ? driver_.read_text(property_.write(start), start)
                                  : driver_.each_solver(start, on_solver, is_shrink ? 0 : 1);
    if (!is_shrink && driver_.tally().offered > offered)
      count(start, taken || !leads.empty(), labels);
    if (driver_.reports_every_lead() && !property_.write) {
      driver_.report(std::move(leads));
      return true;
    }
    const auto is_same_failure = [&](const Lead& lead) {
      return lead.subject == leads_[0].subject && lead.failure.fails_like(leads_[0].failure);
    };
    if (is_shrink ? std::none_of(leads.begin(), leads.end(), is_same_failure) : leads.empty())
      return true;
    leads_ = std::move(leads);
    failing_ = std::move(failing);
    return false;
  }

  void count(const Case& start, bool taken, const std::set<std::string>& labels) {
    ++spread_.offered;
    if (!taken) return;
    const Survey found = survey(start);
    driver_.cover(found);
    ++spread_.cases;
    ++spread_.by_longest_route[found.longest_route];
    for (std::string_view label : labels) {
      // RapidCheck shows a string in quotes.
      if (label.size() > 2 && label.starts_with('"')) label = label.substr(1, label.size() - 2);
      spread_.add_label(label, 1);
    }
  }

  const PropertyCheck& property_;
  Driver& driver_;
  Spread& spread_;
  Failed& failed_;
  /// Those of the last, and so simplest, failing case.
  std::vector<Lead> leads_;
  Failed failing_;
};

}  // namespace

void run_properties(std::span<const PropertyCheck> properties, Driver& driver, uint64_t seed,
                    uint64_t cases, bool keep_going) {
  Random seeds(seed);
  std::vector<Failed> failed(properties.size());
  for (uint64_t done = 0, round = 0; done < cases; done += round) {
    round = std::min(cases - done, std::clamp(done, kFirstRound, kLongestRound));
    for (const PropertyCheck& property : properties) {
      if (driver.all_retired()) return;
      const size_t at = &property - properties.data();
      Spread& spread = driver.tally().by_property.at(at);
      for (const Lead& lead :
           PropertyRound(property, driver, spread, failed[at]).run(seeds.next(), round)) {
        if (lead.subject >= 0 && !keep_going) driver.retire(lead.subject);
      }
    }
  }
}

std::optional<std::string> missing_property(const Experiment& experiment) {
  for (const Call& call : experiment.calls) {
    if (call.method != Call::Method::kProperty) continue;
    if (const auto named = PropertyCall::of(call); named.property() == nullptr) return named.name;
  }
  return std::nullopt;
}

void teach_properties(Driver& driver) {
  driver.run_properties_with([&](CrossCheck& check, const Call& call) -> std::optional<Failure> {
    const PropertyCall named = PropertyCall::of(call);
    const PropertyCheck* property = named.property();
    if (property == nullptr) return check.run(call);
    const Case& start = call.cases[0];
    if (!(is_board(start) ? property->takes_boards : property->takes_positions))
      return std::nullopt;
    return try_property(*property, check, start, named.seed, driver.reports_every_lead()).failure;
  });
}

}  // namespace sharkcheck
