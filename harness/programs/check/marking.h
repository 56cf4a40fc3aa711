#pragma once

#include "harness/programs/check/program_search.h"

// To mark a program is to score it on a list of boards that every program of the run gets. Nothing
// that decides a mark is timed.

namespace sharkcheck {

inline constexpr size_t kGeneratedForMarks = 400;

/// Adds the profile's boards to the stored ones, and makes those the whole plan. After the samples
/// come the smallest games, so that a program which is stopped early has had those it can do.
void fix_list(SearchPlan& plan, uint64_t seed);

/// Runs the list in a part of a session. Sets the score, unless the time runs out.
void mark(Session& part, Result& result, ProgramSubject& subject, SearchPlan plan);

/// About how much of the work on the list is in its first `boards`, from above 0 to 1.
double share_of_work(const SearchPlan& plan, size_t boards);

}  // namespace sharkcheck
