#pragma once

#include <set>

#include "harness/core/store/corpus.h"

// Which files of a corpus folder belong to a case, and which of them may go.

namespace sharkcheck {

std::set<std::string> files_of_findings(const Corpus& corpus);

/// Whether it is a sample or one of `findings`, at or below `root`, or lies in any folder of
/// regressions.
bool is_protected(const StoredCase& stored, const fs::path& root,
                  const std::set<std::string>& findings);

/// The real paths of the cases that `folder` holds through a link. Others may rely on those.
std::set<fs::path> linked_cases(const Corpus& corpus, const fs::path& folder);

/// A case's own file, and the answers that were read with it. One that disagrees was not.
std::vector<fs::path> files_of_case(const StoredCase& stored);

/// Whether its files are just those that save_case() makes under its content's name.
bool is_as_saved(const StoredCase& stored);

void delete_case(const StoredCase& stored);

using FileContents = std::vector<std::pair<fs::path, std::string>>;

/// Writes none of them if another file is in the way of one.
void write_all_or_none(const FileContents& files);

}  // namespace sharkcheck
