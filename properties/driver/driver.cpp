#include "properties/driver/driver.h"

#include <cxxabi.h>

#include <thread>

#include "game/bytes.h"
#include "game/reader.h"
#include "game/writer.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

/// Of the exception that is being handled.
Failure thrown(const std::string& detail) {
  const char* type = abi::__cxa_current_exception_type()->name();
  const std::unique_ptr<char, void (*)(void*)> name(
      abi::__cxa_demangle(type, nullptr, nullptr, nullptr), std::free);
  return {.kind = Kind::kException, .detail = detail, .signature = name ? name.get() : type};
}

}  // namespace

Driver::Driver(std::vector<const SolverInfo*> solvers, Channel channel)
    : infos_(std::move(solvers)), checks_(infos_.size()), channel_(std::move(channel)) {
  if (infos_.size() > kMostSubjects) throw InputError("one run takes at most 256 solvers");
}

SituationSet Driver::cover(const Survey& found) {
  const SituationSet seen = situations_in(found);
  tally().situations |= seen;
  return seen;
}

template <class Code>
void Driver::guard(int subject, const Code& code, std::vector<Lead>& leads) {
  WorkerState& state = *channel_.state;
  state.running.store(subject, std::memory_order_release);
  std::optional<Failure> failure;
  try {
    failure = code();
  } catch (const std::bad_alloc&) {
    failure = {Kind::kMemory, "", "It ran out of memory (std::bad_alloc)."};
  } catch (const std::exception& error) {
    failure = thrown(std::string("It threw: ") + error.what());
  } catch (...) {
    failure = thrown("It threw an unknown exception.");
  }
  state.running.store(kHarness, std::memory_order_release);
  if (!failure) return;
  if (!failure->start) failure->start = state.current;
  leads.push_back({subject, std::move(*failure), {}, tally().cases + 1});
}

CrossCheck& Driver::check_of(int subject) {
  std::unique_ptr<CrossCheck>& check = checks_[subject];
  if (check) return *check;
  check = std::make_unique<CrossCheck>(*infos_[subject], channel_.state.get());
  if (!reports_every_lead()) return *check;
  check->pass_failures_to([this, subject](Failure failure) {
    if (sent_in_turn_ && sent_in_turn_->start == failure.start &&
        sent_in_turn_->kind == failure.kind && sent_in_turn_->actual == failure.actual)
      return;
    sent_in_turn_ = failure;
    send_at_once({subject, std::move(failure), {}, tally().cases + 1});
  });
  return *check;
}

void Driver::send_at_once(Lead lead) {
  WorkerState& state = *channel_.state;
  if (state.briefing.reports == Briefing::Reports::kEvery) {
    lead.after_cases = state.calls_passed + 1;
    return channel_.send({Packet::Type::kLead, pack(lead)});
  }
  // The wait is not the solver's time.
  const int running = state.running.exchange(kHarness);
  uint64_t& mark = sent_up_to_[lead.subject];
  lead.experiment.calls = state.log.calls_of(lead.subject, mark);
  mark = state.log.mark();
  channel_.send({Packet::Type::kLead, pack(lead)});
  uint64_t sent = 1;
  for (const Call& call : lead.experiment.calls) sent += call.cases.size();
  for (state.backlog += sent; state.backlog >= kLongestBacklog;)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  ++state.heartbeat;
  state.running = running;
}

std::vector<Lead> Driver::each_solver(const Case& start, const Check& check, uint64_t weight) {
  WorkerState& state = *channel_.state;
  std::vector<Lead> leads;
  bool any_called = false;
  state.cases_in_turn = weight;
  for (int subject = 0; subject < static_cast<int>(infos_.size()); ++subject) {
    if (++state.turns <= state.briefing.turns_taken || state.briefing.absent[subject] ||
        state.retired[subject].load(std::memory_order_relaxed))
      continue;
    sent_in_turn_.reset();
    const uint64_t heartbeat = state.heartbeat;
    state.current = start;
    const auto code = [&]() -> std::optional<Failure> {
      // Made here, so that a constructor that crashes is the solver's fault too.
      CrossCheck& cross = check_of(subject);
      return cross.takes(start) ? check(cross) : std::nullopt;
    };
    guard(subject, code, leads);
    if (state.heartbeat == heartbeat) continue;
    any_called = true;
    tally().by_subject[subject] += weight;
    tally().positions_by_subject[subject] += is_board(start) ? 0 : weight;
  }
  if (state.turns >= state.briefing.turns_taken) tally().offered += weight;
  tally().cases += any_called ? weight : 0;
  return leads;
}

std::vector<Lead> Driver::read_text(std::string_view text, const std::optional<Case>& expected) {
  std::vector<Lead> leads;
  const auto code = [&] {
    channel_.state->announce(Call::Method::kText, 0,
                             expected ? std::span(&*expected, 1) : std::span<const Case>(),
                             {reinterpret_cast<const uint8_t*>(text.data()), text.size()});
    channel_.state->current.reset();
    return check_reader(text, expected);
  };
  guard(kTextReader, code, leads);
  ++tally().offered;
  ++tally().cases;
  return leads;
}

void Driver::report(std::vector<Lead> leads) {
  for (Lead& lead : leads) {
    if (reports_every_lead() && lead.subject >= 0) {
      send_at_once(std::move(lead));
      continue;
    }
    const int size = lead.failure.start ? GameTree(*lead.failure.start).size() : 0;
    const auto [entry, is_first] =
        smallest_reported_.try_emplace({lead.subject, lead.failure.kind}, size);
    // Each of a user's properties is a way to fail of its own, and is reported only once.
    if (!is_first && size >= entry->second && lead.failure.kind != Kind::kProperty) continue;
    entry->second = size;
    lead.experiment.calls = channel_.state->log.calls_of(lead.subject);
    channel_.send({Packet::Type::kLead, pack(lead)});
  }
}

void Driver::run(const Request& request, const std::function<void()>& look_for_leaks) {
  const bool screening = request.type == Request::Type::kScreen;
  const bool answers_only = screening && request.wanted.kind == Kind::kScore;
  for (const Call& call : request.experiment.calls) {
    std::vector<Lead> leads;
    if (call.method == Call::Method::kText) {
      leads = read_text({reinterpret_cast<const char*>(call.bytes.data()), call.bytes.size()},
                        call.cases.empty() ? std::nullopt : std::optional(call.cases[0]));
    } else {
      const auto board = std::find_if(call.cases.begin(), call.cases.end(), is_board);
      leads =
          each_solver(board != call.cases.end() ? *board : call.cases[0], [&](CrossCheck& check) {
            const bool is_property = call.method == Call::Method::kProperty && property_runner_;
            return is_property ? property_runner_(check, call) : check.run(call, answers_only);
          });
    }
    if (reports_every_lead()) {
      report(std::move(leads));
    } else if (!leads.empty() && (!screening || leads[0].failure.fails_like(request.wanted))) {
      return channel_.send({Packet::Type::kLead, pack(leads[0])});
    }
    // Looking takes milliseconds, so only a search for the call that leaks pays each time.
    if (request.wanted.signature == "leak" || &call == &request.experiment.calls.back())
      look_for_leaks();
    ++channel_.state->calls_passed;
  }
}

bool Driver::all_retired() const {
  const auto& retired = channel_.state->retired;
  return std::all_of(retired.begin(), retired.begin() + infos_.size(),
                     [](const std::atomic<bool>& flag) { return flag.load(); });
}

std::optional<Failure> check_reader(std::string_view text, const std::optional<Case>& expected) {
  const auto fail = [](const char* detail) { return Failure{Kind::kRoundTrip, "", detail}; };
  std::vector<Case> cases;
  try {
    cases = parse_cases(text);
  } catch (const InputError&) {
    if (!expected) return std::nullopt;
  }
  if (expected && cases != std::vector{*expected})
    return fail("This text does not read back as its case.");
  if (cases.empty()) return fail("The reader gave neither a case nor an error.");
  for (const Case& start : cases) {
    if (decode_case(encode_case(start)) != start) return fail("The reader let an illegal case in.");
    if (parse_case(to_text(start)) != start) return fail("A case reads back as another.");
  }
  return std::nullopt;
}

}  // namespace sharkcheck
