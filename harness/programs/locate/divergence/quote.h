#pragma once

#include "harness/core/explain/scene.h"
#include "harness/programs/locate/align/views.h"
#include "harness/programs/locate/locate.h"

namespace sharkcheck::locating {

/// One variable of the program at one moment, with its values as the trace has them. Nothing in it
/// comes from the rules.
class Quote {
 public:
  /// Nothing if no variable leads to the view at `time`.
  static std::optional<Quote> of(const Trace& trace, const View& view, Time time);

  const Layout& layout() const { return *view_->layout; }
  const std::string& name() const { return name_; }
  int line() const { return trace_->line(time_); }
  Entries entries() const { return view_->at(time_); }

  Observation observe(int entry) const;
  /// Its sixteen entries: on their cells, or in the order of the fish as "FISH:VALUE".
  explain::Scene draw(explain::Marks marks) const;

 private:
  Quote(const Trace& trace, const View& view, std::string name, Time time)
      : trace_(&trace), view_(&view), name_(std::move(name)), time_(time) {}

  const Trace* trace_;
  const View* view_;
  std::string name_;
  Time time_;
};

}  // namespace sharkcheck::locating
