#include "support/interrupt.h"

#include <atomic>
#include <csignal>

namespace sharkcheck {
namespace {

std::atomic<bool> signal_seen{false};

void note_signal(int /*signal*/) { signal_seen = true; }

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = note_signal;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction hangup {};
  sigaction(SIGHUP, nullptr, &hangup);
  const bool under_nohup = hangup.sa_handler == SIG_IGN;
  if (!under_nohup) sigaction(SIGHUP, &action, nullptr);
}

bool interrupted() { return signal_seen.load(std::memory_order_relaxed); }

}  // namespace sharkcheck
