#pragma once

#include <vector>

#include "harness/core/store/corpus.h"
#include "support/message.h"

// Keeping corpus folders. Each operation reads and checks all of its input before it writes, and
// throws InputError for a damaged case or a stored answer that is not the oracle's. None
// deletes or replaces a file that we did not write.

namespace sharkcheck {

struct Changes {
  size_t added = 0;
  size_t present = 0;  ///< Cases that the folder had already, or that it keeps.
  size_t removed = 0;
  size_t findings = 0;
  Messages left_out;
};

/// Findings, each with its record, and everything if `as_regressions`, go to the subfolder
/// `regressions`.
Changes add_to_corpus(const fs::path& folder, const std::vector<fs::path>& sources,
                      bool as_regressions);

/// Joins campaign folders or plain corpora into `folder`.
Changes merge_corpora(const fs::path& folder, const std::vector<fs::path>& roots);

/// Removes the cases that are not needed to have each situation, and catch each mutant, three
/// times. Samples, regressions and findings stay, and so does a file of several cases or one
/// that is linked to. Those that we did not write are moved to the subfolder `.removed`.
Changes minimize_corpus(const fs::path& folder, int jobs);

enum class ExportLayout { kKattis, kOnlineJudgeTools };

Changes export_corpus(const fs::path& folder, const Corpus& corpus, ExportLayout layout);

/// load_corpus(), with the stored answers checked.
Corpus load_checked(const std::vector<fs::path>& paths);

}  // namespace sharkcheck
