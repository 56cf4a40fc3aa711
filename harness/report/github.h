#pragma once

#include <string>

#include "harness/core/session/report.h"

namespace sharkcheck {

/// Workflow commands for the first failures, as many as GitHub shows.
std::string github_annotations(const Report& report);

/// Markdown for the job summary, well within GitHub's limit.
std::string github_summary(const Report& report);

/// `text` with nothing left in it that the runner would take for a command.
std::string defuse_commands(std::string_view text);

}  // namespace sharkcheck
