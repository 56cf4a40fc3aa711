// Both ends are built from the same source for the same machine, so values travel as their bytes.

#include "properties/driver/channel.h"

#include <cstring>

#include "support/descriptor.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

struct Writer {
  template <class T>
  void value(const T& item) {
    out.append(reinterpret_cast<const char*>(&item), sizeof item);
  }
  template <class Sequence>
  void length(const Sequence& items) {
    value(items.size());
  }

  std::string out;
};

struct Reader {
  template <class T>
  void value(T& item) {
    if (in.size() < sizeof item) throw HarnessError("a worker sent a damaged packet");
    std::memcpy(static_cast<void*>(&item), in.data(), sizeof item);
    in.remove_prefix(sizeof item);
  }
  template <class Sequence>
  void length(Sequence& items) {
    size_t size = 0;
    value(size);
    items.resize(std::min(size, in.size()));
  }

  std::string_view in;
};

/// Writes or reads every field of these two.
template <class Archive>
void transfer(Archive& archive, Failure& failure, Experiment& experiment) {
  const auto values = [&](auto&... items) { (archive.value(items), ...); };
  const auto sequence = [&](auto& items) {
    archive.length(items);
    for (auto& item : items) archive.value(item);
  };
  values(failure.kind, failure.start, experiment.sanitized);
  std::string detail = failure.detail.english();
  for (auto* text : {&failure.actual, &detail, &failure.signature}) sequence(*text);
  failure.detail = detail;
  archive.length(experiment.calls);
  for (auto& call : experiment.calls) {
    values(call.method, call.setup, call.times);
    sequence(call.cases);
    sequence(call.bytes);
  }
}

template <class Archive>
Archive transfer(Archive archive, Lead& lead) {
  archive.value(lead.subject);
  archive.value(lead.after_cases);
  transfer(archive, lead.failure, lead.experiment);
  return archive;
}

template <class Archive>
Archive transfer(Archive archive, Request& request) {
  archive.value(request.type);
  archive.value(request.volume);
  transfer(archive, request.wanted, request.experiment);
  return archive;
}

}  // namespace

Channel Channel::to_supervisor() {
  return {std::static_pointer_cast<WorkerState>(map_shared(kStateFile, sizeof(WorkerState))),
          [](const Packet& packet) {
            Writer writer;
            writer.value(packet.type);
            writer.length(packet.payload);
            if (!write_all(kMessageFile, writer.out + packet.payload)) _exit(EXIT_FAILURE);
          }};
}

std::optional<Packet> unframe(std::string& buffer) {
  Reader reader{buffer};
  Packet packet{};
  size_t size = 0;
  if (buffer.size() < sizeof packet.type + sizeof size) return std::nullopt;
  reader.value(packet.type);
  reader.value(size);
  if (reader.in.size() < size) return std::nullopt;
  packet.payload = reader.in.substr(0, size);
  buffer.erase(0, buffer.size() - reader.in.size() + size);
  return packet;
}

std::string pack(Lead lead) { return transfer(Writer{}, lead).out; }
std::string pack(Request request) { return transfer(Writer{}, request).out; }

Lead unpack_lead(std::string_view payload) {
  Lead lead;
  transfer(Reader{payload}, lead);
  return lead;
}

Request unpack_request(std::string_view payload) {
  Request request;
  transfer(Reader{payload}, request);
  return request;
}

}  // namespace sharkcheck
