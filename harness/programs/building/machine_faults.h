#pragma once

// A machine fault is a failure that is not of the program's making: a limit of the machine, or
// something that is not installed. None may change a verdict.

#include "harness/core/process/process.h"

namespace sharkcheck {

/// Throws HarnessError if the machine may be why `command` failed, and BuildError if it could not
/// be started, or needs something that is not installed.
void rule_out_machine_faults(const Exit& exit, const Command& command, const Allowance& allowance);

/// Throws the HarnessError for a sanitized program that ended before any of its own code ran.
[[noreturn]] void blame_sanitizers(const Exit& exit);

/// Whether `path`, or the nearest folder above it that exists, is on a noexec mount.
bool forbids_execution(fs::path path);

}  // namespace sharkcheck
