#include "properties/driver/beacon.h"

#include <cstring>

#include "support/errors.h"

// Both ends are built from the same source for the same machine, so values travel as their bytes.

namespace sharkcheck {
namespace {

template <class T>
void put(std::string& out, const T& value) {
  static_assert(std::is_trivially_copyable_v<T>);
  out.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Sequence>
void put_all(std::string& out, const Sequence& items) {
  put(out, items.size());
  for (const auto& item : items) put(out, item);
}

template <class T>
T take(std::string_view& in) {
  if (in.size() < sizeof(T)) throw HarnessError("a worker sent a damaged message");
  T value;
  std::memcpy(static_cast<void*>(&value), in.data(), sizeof value);
  in.remove_prefix(sizeof value);
  return value;
}

template <class Sequence>
void take_all(std::string_view& in, Sequence& items) {
  for (auto left = take<size_t>(in); left > 0; --left) {
    items.push_back(take<typename Sequence::value_type>(in));
  }
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  cases += other.cases;
  for (size_t index = 0; index < kMostProperties; ++index) {
    Spread& spread = by_property[index];
    const Spread& added = other.by_property[index];
    spread.cases += added.cases;
    spread.memo_hits += added.memo_hits;
    for (size_t at = 0; at < spread.by_longest_route.size(); ++at) {
      spread.by_longest_route[at] += added.by_longest_route[at];
    }
  }
  for (size_t at = 0; at < by_subject.size(); ++at) by_subject[at] += other.by_subject[at];
  situations |= other.situations;
  return *this;
}

std::string frame(const Message& message) {
  std::string out;
  put(out, message.type);
  put(out, message.payload.size());
  return out + message.payload;
}

std::optional<Message> unframe(std::string& buffer) {
  std::string_view in = buffer;
  if (in.size() < sizeof(Message::Type) + sizeof(size_t)) return std::nullopt;
  const auto type = take<Message::Type>(in);
  const auto size = take<size_t>(in);
  if (in.size() < size) return std::nullopt;
  Message message{type, std::string(in.substr(0, size))};
  buffer.erase(0, buffer.size() - in.size() + size);
  return message;
}

std::string pack(const Sighting& sighting) {
  std::string out;
  put(out, sighting.subject);
  put(out, sighting.after_cases);
  put_all(out, sighting.cases);
  put_all(out, sighting.bytes);
  put(out, sighting.failure.verdict);
  put_all(out, sighting.failure.kind);
  put_all(out, sighting.failure.actual);
  put_all(out, sighting.failure.detail);
  return out;
}

Sighting unpack_sighting(std::string_view payload) {
  Sighting sighting;
  sighting.subject = take<int>(payload);
  sighting.after_cases = take<uint64_t>(payload);
  take_all(payload, sighting.cases);
  take_all(payload, sighting.bytes);
  sighting.failure.verdict = take<Verdict>(payload);
  take_all(payload, sighting.failure.kind);
  take_all(payload, sighting.failure.actual);
  take_all(payload, sighting.failure.detail);
  return sighting;
}

}  // namespace sharkcheck
