#pragma once

#include <string>
#include <string_view>

#include "harness/core/session/session.h"

// Results go to stdout and everything else to stderr, unbuffered.

namespace sharkcheck {

/// The harness's own data, such as answers and JSON. Throws HarnessError if it cannot be written;
/// ends the process quietly if the reader of a pipe has gone.
void print_data(std::string_view text);

/// A report, in which no line may pass for a command to a CI runner.
void print_report(std::string_view text);

/// The start of a report whose files are still to be written. If this cannot be printed, the
/// report's end will say so.
void print_early(std::string_view text);

/// "sharkcheck: MESSAGE" on stderr.
void print_message(const Message& message);

void show_progress(const Progress& progress);
void show_activity(const Message& activity);

bool under_github_actions();

/// How the user started this program, as a shell command.
const std::string& invocation();
void set_invocation(const char* program);

}  // namespace sharkcheck
