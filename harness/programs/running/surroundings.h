#pragma once

// What is around a program and not of its making: the caller's variables, the machine's limits, and
// what is installed. None of it may change a verdict.

#include "harness/core/process/process.h"

namespace sharkcheck {

/// For Command::environment: removes the variables by which a caller changes how runtimes behave.
/// Someone's own command or executable keeps those that say where its modules are.
std::vector<std::string> without_runtime_settings(bool keeps_search_paths = false);

/// Throws HarnessError if the machine may be why `command` failed, and BuildError if it could not
/// be started, or needs something that is not installed.
void rule_out_surroundings(const Exit& exit, const Command& command, const Allowance& allowance);

/// Throws the HarnessError for a sanitized program that ended before any of its own code ran.
[[noreturn]] void blame_sanitizers(const Exit& exit);

/// Whether `path`, or the nearest folder above it that exists, is on a noexec mount.
bool forbids_execution(fs::path path);

}  // namespace sharkcheck
