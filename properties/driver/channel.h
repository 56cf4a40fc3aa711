#pragma once

#include <functional>
#include <memory>

#include "oracle/outcome.h"
#include "properties/driver/worker_state.h"

namespace sharkcheck {

/// A failure as it was first seen, before it is confirmed and shrunk.
struct Lead {
  int subject = kHarness;
  Failure failure;
  /// The latest calls that the subject had, up to the failure.
  Experiment experiment;
  uint64_t after_cases = 0;  ///< How many had been run by then.
};

struct Packet {
  enum class Type : uint8_t { kLead, kResult, kError };

  Type type;
  std::string payload;
};

/// A worker's end of the connection to its supervisor.
struct Channel {
  /// The descriptors of a worker: its WorkerState, and a file of packets.
  static constexpr int kStateFile = 3;
  static constexpr int kMessageFile = 4;

  /// In a process that a Worker started.
  static Channel to_supervisor();

  std::shared_ptr<WorkerState> state;
  std::function<void(const Packet&)> send;
};

/// Takes the first whole packet off the front of `buffer`.
std::optional<Packet> unframe(std::string& buffer);

std::string pack(Lead lead);
Lead unpack_lead(std::string_view payload);

}  // namespace sharkcheck
