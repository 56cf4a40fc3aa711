#include "harness/core/process/process.h"
#include "harness/programs/sandbox/confinement.h"
#include "harness/programs/sandbox/sandbox.h"

namespace sharkcheck {

// A container or a security module may refuse any one step, so all of them are tried.
const Message& why_not_supervised() {
  static const Message reason = []() -> Message {
    const ScratchFolder scratch;
    Command probe{{"/bin/sh", "-c", "read line <missing"}, {}, scratch.path()};
    probe.enforcer = enforcer_for({fs::canonical(scratch.path()), kernel_landlock_abi() > 0, true});
    if (!system_call_filter(true).empty()) {
      Process process(probe);
      // No deadline, which an interrupt would end, may decide this.
      process.start("a line\n");
      while (process.watch({})) Process::wait_for_any({{&process}});
      if (process.exit().succeeded()) return "";
    }
    return say("seccomp cannot supervise a process here");
  }();
  return reason;
}

Message why_not_confined() {
  return kernel_landlock_abi() == 0 ? say("this kernel offers no Landlock") : why_not_supervised();
}

}  // namespace sharkcheck
