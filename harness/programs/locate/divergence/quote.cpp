#include "harness/programs/locate/divergence/quote.h"

#include <fmt/format.h>

#include <algorithm>

namespace sharkcheck::locating {
namespace {

/// "[3]" or ".dir". A key such as "0,1" is a pair of indices.
std::string selector(const Trace& trace, Key key) {
  const std::string spelling = trace.spelling(key);
  const bool is_item = is_index(key) || spelling.find(',') != std::string::npos;
  return is_item ? "[" + spelling + "]" : "." + spelling;
}

/// The expressions that lead to `object` from the variables in `scope` at `time`.
std::vector<std::string> expressions_for(const Trace& trace, int object, int scope, Time time,
                                         int depth) {
  std::vector<std::string> found;
  for (const Trace::Write* holder : trace.holders(object, time)) {
    if (holder->object == scope) found.insert(found.begin(), trace.spelling(holder->key));
    if (depth == 0 || trace.object(holder->object).is_scope) continue;
    for (const std::string& outer : expressions_for(trace, holder->object, scope, time, depth - 1))
      found.push_back(outer + selector(trace, holder->key));
  }
  return found;
}

}  // namespace

std::optional<Quote> Quote::of(const Trace& trace, const View& view, Time time) {
  constexpr int kDeepestHolder = 3;
  std::vector<std::string> names;
  // The outermost frame holds the globals.
  for (int frame = trace.step(time).frame; frame >= 0; frame = trace.frame(frame).caller) {
    const std::vector<std::string> own =
        expressions_for(trace, view.object, trace.frame(frame).variables, time, kDeepestHolder);
    names.insert(names.end(), own.begin(), own.end());
  }
  if (names.empty()) return std::nullopt;
  const auto own = std::ranges::find(names, trace.spelling(name_of(trace, view.object)));
  return Quote(trace, view, own != names.end() ? *own : names[0], time);
}

Observation Quote::observe(int entry) const {
  std::vector<Key> keys = layout().items[entry];
  if (layout().number_field) {
    const auto path = layout().path(*trace_, view_->object, entry, time_);
    if (path.empty()) return {line(), name_, std::nullopt};
    keys = {path[0]->key};
  }
  keys.insert(keys.end(), layout().field.begin(), layout().field.end());
  Observation observation{line(), name_, std::nullopt};
  for (const Key key : keys) observation.name += selector(*trace_, key);
  const Value value = layout().value(*trace_, view_->object, entry, time_);
  if (value.is_number()) observation.value = value.content;
  return observation;
}

explain::Scene Quote::draw(explain::Marks marks) const {
  std::string title = name_ + (layout().field.empty() ? "" : "[]");
  for (const Key key : layout().field) title += selector(*trace_, key);
  explain::Scene scene{
      say(layout().by_cell ? marked("its {variable}") : marked("its {variable}, by fish"),
          {{"variable", title}}),
      {{}, kNowhere},
      marks};
  for (int entry = 0; entry < kCells; ++entry) {
    const std::optional<int64_t> value = observe(entry).value;
    const std::string text = value ? std::to_string(*value) : "-";
    scene.labels.push_back(layout().by_cell ? text : fmt::format("{}:{}", entry + 1, text));
  }
  return scene;
}

}  // namespace sharkcheck::locating
