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

/// A stretch of generated boards for one solver, on which only what solve() gives is checked.
struct Volume {
  int subject = 0;
  uint64_t seed = 0;
  uint64_t boards = 0;
};

/// Work for a worker, as data, so that the sanitized build can be given it too.
struct Request {
  enum class Type : uint8_t {
    kRun,     ///< The experiment's calls, up to the first failure.
    kScreen,  ///< Likewise, up to the first failure like `wanted`.
    kStored,  ///< Every check on each case of the experiment's one call, for every solver.
    kVolume,
  };

  Type type = Type::kRun;
  /// With any type, it says which build is meant.
  Experiment experiment;
  /// If it is a leak, one is looked for after each call, and not only at the end.
  Failure wanted;
  Volume volume;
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
std::string pack(Request request);
Request unpack_request(std::string_view payload);

}  // namespace sharkcheck
