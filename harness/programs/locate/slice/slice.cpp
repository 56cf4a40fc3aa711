#include "harness/programs/locate/slice/slice.h"

#include <algorithm>
#include <map>
#include <set>

namespace sharkcheck::locating {
namespace {

/// By then a slice has every line that it will ever have.
constexpr int kLargestSlice = 3000;
/// How far back a step is looked for within a frame.
constexpr int kLongestLookBack = 200;

/// For a parameter, how many follow it.
std::optional<int> place_of_parameter(const Trace& trace, const Trace::Write* write) {
  if (write == nullptr || trace.frame_at(write->time).start != write->time) return std::nullopt;
  const auto later =
      trace.writes(write->time).subspan(write - trace.writes(write->time).data() + 1);
  return std::ranges::count(later, write->object, &Trace::Write::object);
}

/// The reads behind `value`: those of the results that have it, or else all. Of several arguments
/// with that value, it is the one at `place`.
std::vector<Accesses::Read> reads_behind(Value value, std::optional<int> place,
                                         const Accesses& accesses) {
  std::vector<Accesses::Result> results;
  std::ranges::copy_if(accesses.results, std::back_inserter(results),
                       [&](const Accesses::Result& result) { return result.value == value; });
  if (value == Value{} || results.empty()) return accesses.reads;
  const auto is_elsewhere = [&](const Accesses::Result& result) {
    return result.from_last != place;
  };
  if (!std::ranges::all_of(results, is_elsewhere)) std::erase_if(results, is_elsewhere);
  std::vector<Accesses::Read> reads;
  for (const Accesses::Result& result : results) {
    const auto own = std::span(accesses.reads).first(result.end_read).subspan(result.first_read);
    reads.insert(reads.end(), own.begin(), own.end());
  }
  return reads;
}

/// The last write of `value` that lies within `object` at `time`, preferably under `key`.
const Trace::Write* write_within(const Trace& trace, int object, const Trace::Write& like,
                                 Time time, int depth) {
  const auto likeness = [&](const Trace::Write* write) {
    return write == nullptr ? std::pair(-1, 0)
                            : std::pair(write->key == like.key ? 1 : 0, write->time);
  };
  const Trace::Write* best = nullptr;
  for (const Trace::Slot& slot : trace.object(object).slots) {
    const Trace::Write* write = trace.last_write(object, slot.key, time);
    if (write != nullptr && write->value != like.value) {
      write = depth > 0 && write->value.object() >= 0
                  ? write_within(trace, write->value.object(), like, time, depth - 1)
                  : nullptr;
    }
    if (likeness(write) > likeness(best)) best = write;
  }
  return best;
}

}  // namespace

const Accesses& Slicer::accesses(Time time) const {
  const auto [known, is_new] = accesses_.try_emplace(time);
  if (is_new) known->second = accesses_at(time, trace_, code_);
  return known->second;
}

std::optional<Time> Slicer::controller(Time time) const {
  const Time start = trace_.frame_at(time).start;
  const int line = trace_.line(time);
  Time at = time;
  for (int steps = 0; at > start && steps < kLongestLookBack; ++steps) {
    at = trace_.previous(at);
    const Code::Line& test = code_[trace_.line(at)];
    const bool encloses = trace_.line(at) < line && line <= test.governs_until;
    if (test.is_test() && (encloses || test.is_loop || test.guards_jump)) return at;
  }
  return start > 0 ? std::optional(start - 1) : std::nullopt;
}

/// A trace leaves out an assignment that changes nothing, and cannot show one that a test of the
/// variable itself skipped.
void Slicer::add_writers(const Trace::Write& write, Time reader, std::vector<Step>& steps) const {
  const bool is_global = write.object == Trace::kGlobals;
  if (is_global || write.object == trace_.frame_at(reader).variables) {
    const std::string name = trace_.spelling(write.key);
    Time at = reader;
    for (int count = 0; count < (is_global ? kLargestSlice : kLongestLookBack); ++count) {
      at = is_global ? at - 1 : trace_.previous(at);
      if (at <= write.time) break;
      const Code::Line& line = code_[trace_.line(at)];
      const bool is_own = trace_.variable(write.key, at, at) == &write;
      const bool only_calls = trace_.frame_at(at + 1).start == at + 1;
      if (!line.assigned.contains(name) || !is_own || only_calls) continue;
      if (line.is_test() &&
          std::ranges::count(accesses(at).reads, &write, &Accesses::Read::write) == 0)
        continue;
      steps.push_back({at, line.is_test() ? Value{} : write.value, 0, &write});
      if (!line.is_test()) return;
      break;
    }
  }
  steps.push_back({write.time, write.value, 0, &write});
}

std::vector<Slicer::Step> Slicer::dependences(const Step& step, Reach reach) const {
  if (step.time <= 0) return {};
  if (trace_.frame_at(step.time).start == step.time)
    return {{step.time - 1, step.value, 0, step.write}};
  std::vector<Step> found;
  for (Time at = step.time; trace_.step(at).returned >= 0; at = trace_.previous(at)) {
    const Trace::Frame& callee = trace_.frame(trace_.step(at).returned);
    Time last = callee.end;
    while (last > callee.start && code_[trace_.line(last)].parts.empty())
      last = trace_.previous(last);
    if (callee.result != Value{}) found.push_back({last, callee.result});
  }
  const Accesses& own = accesses(step.time);
  std::vector<Accesses::Read> reads =
      reads_behind(step.value, place_of_parameter(trace_, step.write), own);
  if (reach == Reach::kAll) {
    std::ranges::copy_if(own.reads, std::back_inserter(reads), &Accesses::Read::is_address);
  }
  for (const auto& [write, is_address] : reads) {
    // A number may come out of an object that is copied or unpacked as a whole.
    const bool is_whole = !is_address && write->value.object() >= 0 && step.write != nullptr &&
                          step.value.is_number();
    const Trace::Write* inner =
        is_whole ? write_within(trace_, write->value.object(), *step.write, step.time - 1, 1)
                 : nullptr;
    if (inner != nullptr) found.push_back({inner->time, inner->value, 0, inner});
    if (reach == Reach::kAll || !is_address) add_writers(*write, step.time, found);
  }
  if (const auto test = reach == Reach::kAll ? controller(step.time) : std::nullopt)
    found.push_back({*test});
  return found;
}

std::vector<Slicer::Step> Slicer::slice(const std::vector<Step>& criterion, Reach reach,
                                        const std::function<bool(const Step&)>& is_last) const {
  std::multimap<int, Step> waiting;
  for (const Step& step : criterion) waiting.emplace(step.distance, step);
  std::set<std::pair<Time, int64_t>> seen;
  std::vector<Step> steps;
  while (!waiting.empty() && std::ssize(steps) < kLargestSlice) {
    const Step step = waiting.extract(waiting.begin()).mapped();
    if (!seen.insert({step.time, step.value.content}).second) continue;
    steps.push_back(step);
    if (is_last(step)) continue;
    for (Step each : dependences(step, reach)) {
      // A heading only hands on what the call gives it.
      if (each.time > 0 && trace_.frame_at(each.time).start == each.time) --each.time;
      each.distance = step.distance + 1;
      waiting.emplace(each.distance, each);
    }
  }
  return steps;
}

Steps Slicer::slice_within(const Steps& criterion, Reach reach,
                           const std::function<bool(const Step&)>& is_within) const {
  Steps steps = slice(criterion, reach, std::not_fn(is_within));
  std::erase_if(steps, std::not_fn(is_within));
  return steps;
}

}  // namespace sharkcheck::locating
