// The wrong value came by way of a copy that was made badly, or at the wrong time.

#include <algorithm>

#include "harness/locate/choices.h"
#include "harness/locate/copies.h"
#include "harness/locate/handover.h"

namespace sharkcheck::follow {

/// A backup is put back after a deeper call has saved its own state there.
bool Handover::blame_overwritten(const Cause& cause) {
  for (size_t at = 1; at < cause.copies.size(); ++at) {
    const Copy& saved = cause.copies[at];
    // An outer level has saved there with the same line, and not yet put it back.
    const auto is_outer = [&](const View::Reading& reading) {
      if (reading.time >= saved.time || in_.trace.line(reading.time) != in_.trace.line(saved.time))
        return false;
      const int frame = in_.common_frame(reading.time, saved.time);
      const Time call = in_.step_in(frame, saved.time);
      const Time earlier = in_.step_in(frame, reading.time);
      return call < saved.time && earlier < call &&
             in_.trace.line(earlier) != in_.trace.line(call) &&
             in_.trace.frame_at(call + 1).function == in_.trace.frame(frame).function;
    };
    if (is_swum_in(in_, *saved.into.view, time_) ||
        std::ranges::none_of(saved.into.view->readings, is_outer)) {
      continue;
    }
    const auto& references = in_.trace.object(saved.into.view->object).references;
    if (!references.empty()) {
      in_.charge(in_.listing.declaration(in_.trace.write(references[0]).key), kCertain);
    }
    in_.charge_at(saved.time, kLikely + 0.1);
    charge_copy_call(in_, saved.time, kLikely);
    in_.charge_at(cause.copies[at - 1].time, kLikely - 0.1);
    return true;
  }
  return false;
}

/// The same, where a variable is given the backup itself.
bool Handover::blame_global_backup(const Cause& cause) {
  std::vector<const View*> views = {cause.shown.view};
  for (const Copy& copy : cause.copies) views.push_back(copy.from.view);
  for (const View* view : views) {
    for (const int reference : in_.trace.object(view->object).references) {
      const Time time = in_.trace.write(reference).time;
      if (time <= other_branch_.value_or(time_) || time >= time_) continue;
      for (const Operand& backup : in_.listing.operands(time)) {
        if (backup.value.object() != view->object || backup.write == nullptr ||
            backup.write->object != Trace::kGlobals || is_swum_in(in_, *view, time)) {
          continue;
        }
        const Trace::Frame& saver = in_.trace.frame_at(backup.origin);
        if (saver.end >= time || saver.function != in_.trace.frame_at(time).function) continue;
        int declaration = in_.listing.declaration(backup.write->key);
        for (int line = in_.trace.line(saver.start); line < in_.trace.line(backup.origin); ++line) {
          if (in_.listing.has(line, {"global"})) declaration = line;
        }
        in_.charge(declaration, kCertain);
        in_.charge_at(backup.origin, kLikely + 0.1);
        in_.charge_at(time, kLikely - 0.1);
        return true;
      }
    }
  }
  return false;
}

/// A call changes the state first, and then saves what it will put back.
bool Handover::blame_late_backup(const Cause& cause) {
  if (!other_branch_ || cause.copies.empty() || cause.time <= fork_ ||
      cause.kind == Cause::Kind::kBadCopy)
    return false;
  const Copy& saved = cause.copies.back();
  const int frame = in_.common_frame(saved.time, cause.time);
  const Time step = in_.step_in(frame, saved.time);
  const bool is_deeper =
      step < saved.time && in_.trace.frame_at(step + 1).function == in_.trace.frame(frame).function;
  const bool is_put_back =
      (cause.copies.size() > 1 && cause.copies.end()[-2].into.view == cause.first.view) ||
      in_.trace.frame(frame).end < time_;
  if (is_deeper || !is_put_back || is_swum_in(in_, *saved.into.view, saved.time) ||
      in_.trace.frame(frame).function != in_.trace.frame(searcher_of(in_, parent_)).function ||
      (cause.copies.size() > 1 && in_.step_in(frame, cause.copies.end()[-2].time) < step)) {
    return false;
  }
  const int changer = in_.trace.line(in_.step_in(frame, cause.time));
  in_.charge_at(step, kCertain);
  in_.charge(changer, kLikely + 0.1);
  return true;
}

void Handover::blame_bad_copy(const Cause& cause) {
  const View& view = *cause.first.view;
  const Time used = cause.copies.empty() ? time_ : cause.copies.back().time;
  // An entry that the copy did not touch was left out by its loop.
  const bool is_left_out = copied_views(in_, view, cause.time).empty() || cause.time <= fork_;
  const Time copied =
      is_left_out ? last_copy_into(in_, view, used - 1).value_or(cause.time) : cause.time;
  in_.charge_at(copied, is_left_out ? kLikely : kCertain);
  charge_copy_loops(in_, copied, is_left_out ? kCertain : kPlausible);
  in_.charge_origins(copied, fork_, kPossible, 1);
}

/// The state comes from before the swim: from the wrong variable, or one that was saved too soon.
void Handover::blame_outdated(const Cause& cause) {
  const View& view = *cause.first.view;
  const Time used = cause.copies.empty() ? time_ : cause.copies.back().time;
  std::vector<int> objects = {view.object};
  for (const Trace::Write* holder : in_.trace.holders(view.object, used)) {
    if (!in_.trace.object(holder->object).is_scope) objects.push_back(holder->object);
  }
  std::optional<Time> handed;
  for (const int object : objects) {
    for (const int reference : in_.trace.object(object).references) {
      const Time time = in_.trace.write(reference).time;
      if (time > fork_ && time <= used && time < handed.value_or(time + 1)) handed = time;
    }
  }
  const int searcher = searcher_of(in_, parent_);
  const std::optional<Time> saved = last_copy_into(in_, view, fork_);
  const bool is_backup =
      saved && !is_swum_in(in_, view, fork_) && in_.trace.is_active(searcher, *saved);
  if (is_backup) {
    in_.charge_at(in_.step_in(searcher, *saved), kCertain + kNudge);
    in_.charge_at(*saved, kPlausible);
  }
  if (handed) in_.charge_at(*handed, kCertain);
  in_.charge_at(used, kLikely + 0.1);
  charge_copy_call(in_, used, kLikely);
}

void Handover::blame_write(const Cause& cause) {
  if (!other_branch_) in_.lapse = Lapse::kBite;
  in_.charge_at(cause.time, kCertain);
  charge_copy_call(in_, cause.time, kLikely);
  in_.charge_origins(in_.listing.author(cause.time), -1, kPlausible);
}

}  // namespace sharkcheck::follow
