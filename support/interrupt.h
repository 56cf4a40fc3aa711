#pragma once

namespace sharkcheck {

/// From now on SIGINT, SIGTERM and SIGHUP only set a flag, so that a run can end in order.
/// Blocking system calls return EINTR.
void catch_interrupts();

bool interrupted();

}  // namespace sharkcheck
