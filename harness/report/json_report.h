#pragma once

#include <string>

#include "harness/core/session/report.h"
#include "harness/solvers/mutation/mutation_score.h"
#include "harness/solvers/upkeep/cover.h"

// Everything that --json prints: one object each, as docs/reference.md describes.

namespace sharkcheck {

std::string json_report(const Report& report);

/// A finding's `diagnosis` that holds only the look inside a program, which may be null.
std::string json_diagnosis(const Inspection* inspection);

std::string json_mutants(const std::vector<MutantScore>& scores, uint64_t seed, double seconds);

std::string json_solvers();

std::string json_corpus_stats(const CorpusStats& stats);

/// For a run that ended before it had a report.
std::string json_error(std::string_view message);

}  // namespace sharkcheck
