#pragma once

#include <functional>
#include <optional>

#include "properties/driver/beacon.h"

namespace sharkcheck {

/// A worker's end of the connection to its supervisor.
struct Uplink {
  Beacon* beacon;
  std::function<void(const Message&)> send;

  static Uplink through(Beacon* beacon, int pipe);
  /// The uplink of a program that a Worker started, or nothing if it was run by hand.
  static std::optional<Uplink> inherited();
};

/// Holds "BEACON_FD PIPE_FD" for an executed worker.
inline constexpr const char* kUplinkVariable = "SHARKCHECK_UPLINK";

/// Maps the beacon that `fd` holds.
Beacon* map_beacon(int fd);

}  // namespace sharkcheck
