#pragma once

// The limits of a Sandbox, as the kernel is told them: Landlock holds those on files, and a seccomp
// filter the rest.

#include <linux/filter.h>

#include <span>

#include "harness/programs/sandbox/sandbox.h"

namespace sharkcheck {

/// The seccomp program. One that confines lets through only the calls that harm nothing, or that
/// Landlock holds, and hands all others to the supervisor. Empty if the kernel cannot run it.
std::span<const sock_filter> system_call_filter(bool confines, bool logs = false);

// The rest do not allocate, so a keeper can use them. They fail with errno set.

/// The version of Landlock that the kernel has, or 0.
int kernel_landlock_abi();

/// Puts the caller in a new Landlock domain, from which it cannot reach those who are outside.
bool restrict_files(const Sandbox& sandbox);

/// Takes root's privileges from the caller, and gives it `filter`. Returns the descriptor on which
/// the supervisor listens, which is empty on failure.
Descriptor restrict_calls(const Sandbox& sandbox, std::span<const sock_filter> filter);

}  // namespace sharkcheck
