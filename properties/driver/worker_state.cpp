#include "properties/driver/worker_state.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

namespace sharkcheck {
namespace {

/// In the log, the cases and then the bytes follow it.
struct LoggedCall {
  int16_t subject;
  Call::Method method;
  uint8_t setup;
  uint32_t cases;
  uint32_t bytes;
  uint32_t times = 1;

  size_t size() const { return sizeof(LoggedCall) + cases * sizeof(Case) + bytes; }
};

template <class Counts>
void add_each(Counts& sums, const Counts& added) {
  for (size_t at = 0; at < sums.size(); ++at) sums[at] += added[at];
}

}  // namespace

void Spread::add_label(std::string_view text, uint64_t count) {
  text = text.substr(0, sizeof(Label::text) - 1);
  const auto has_room = [&](const Label& label) {
    return label.cases == 0 || text == label.text.data();
  };
  Label& label = *std::find_if(labels.begin(), labels.end() - 1, has_room);
  if (&label == &labels.back()) text = "other tags";
  text.copy(label.text.data(), text.size());
  label.cases += count;
}

Tally& Tally::operator+=(const Tally& other) {
  offered += other.offered;
  cases += other.cases;
  for (size_t index = 0; index < kMostProperties; ++index) {
    Spread& spread = by_property[index];
    const Spread& added = other.by_property[index];
    spread.offered += added.offered;
    spread.cases += added.cases;
    for (const Spread::Label& label : added.labels) {
      if (label.cases > 0) spread.add_label(label.text.data(), label.cases);
    }
    add_each(spread.by_longest_route, added.by_longest_route);
  }
  add_each(by_subject, other.by_subject);
  add_each(positions_by_subject, other.positions_by_subject);
  situations |= other.situations;
  return *this;
}

void CallLog::add(int subject, Call::Method method, size_t setup, std::span<const Case> cases,
                  std::span<const uint8_t> bytes) {
  const LoggedCall entry{static_cast<int16_t>(subject), method, static_cast<uint8_t>(setup),
                         static_cast<uint32_t>(cases.size()), static_cast<uint32_t>(bytes.size())};
  static_assert(kWholeCalls * (sizeof(LoggedCall) + sizeof(Case)) <= kPageBytes);
  if (entry.size() > kPageBytes) return;
  char* last = pages_[page_].data() + last_;
  if (method == Call::Method::kSolve && used_[page_] > 0 &&
      std::memcmp(last, &entry, offsetof(LoggedCall, times)) == 0) {
    LoggedCall before{};
    Case start;
    std::memcpy(&before, last, sizeof before);
    std::memcpy(static_cast<void*>(&start), last + sizeof before, sizeof start);
    if (start == cases[0] && ++before.times <= Call::kMostTimes) {
      std::memcpy(last, &before, sizeof before);
      return;
    }
  }
  if (used_[page_] + entry.size() > kPageBytes) {
    used_[1 - page_] = 0;
    page_ = 1 - page_;
    ++pages_filled_;
  }
  char* end = std::copy_n(reinterpret_cast<const char*>(&entry), sizeof entry,
                          pages_[page_].data() + used_[page_]);
  end = std::copy_n(reinterpret_cast<const char*>(cases.data()), cases.size_bytes(), end);
  std::copy(bytes.begin(), bytes.end(), end);
  last_ = std::exchange(used_[page_], used_[page_] + entry.size());
}

uint64_t CallLog::mark() {
  add(kHarness, Call::Method::kText, 0, {});  // No later call counts as a repeat of an earlier one.
  return (pages_filled_ + 1) * kPageBytes + used_[page_];
}

std::vector<Call> CallLog::calls_of(int subject, uint64_t since_mark) const {
  std::vector<Call> calls;
  for (const size_t page : {1 - page_ % 2, page_ % 2}) {
    // A solver that writes where it should not may have reached the log.
    std::string_view left(pages_[page].data(), std::min(used_[page], kPageBytes));
    const uint64_t page_mark = (pages_filled_ + (page == page_ ? 1 : 0)) * kPageBytes;
    left.remove_prefix(std::min(left.size(), since_mark - std::min(since_mark, page_mark)));
    for (LoggedCall entry{}; left.size() >= sizeof entry; left.remove_prefix(entry.size())) {
      std::memcpy(&entry, left.data(), sizeof entry);
      if (entry.size() > left.size()) break;
      if (entry.subject != subject) continue;
      const std::string_view bytes = left.substr(entry.size() - entry.bytes, entry.bytes);
      Call call{entry.method,
                std::vector<Case>(entry.cases),
                {bytes.begin(), bytes.end()},
                entry.setup,
                entry.times};
      left.copy(reinterpret_cast<char*>(call.cases.data()), entry.cases * sizeof(Case),
                sizeof entry);
      calls.push_back(std::move(call));
    }
  }
  return calls;
}

void WorkerState::announce(Call::Method method, size_t setup, std::span<const Case> cases,
                           std::span<const uint8_t> bytes) {
  current = cases.empty() ? std::nullopt : std::optional(cases.back());
  log.add(running.load(std::memory_order_relaxed), method, setup, cases, bytes);
  heartbeat.store(heartbeat.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
}

}  // namespace sharkcheck
