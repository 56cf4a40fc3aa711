#include "harness/solvers/testing/last_words.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <link.h>

#include <atomic>
#include <csignal>

#include "harness/core/process/process.h"
#include "support/coverage_profile.h"
#include "support/text.h"

namespace sharkcheck::detail {

struct LastWords::Record {
  std::array<char, size_t{64} << 10> assertion{};
  std::array<void*, 32> frames{};
  int depth = 0;
};

namespace {

constexpr int kStatusOfAssertion = 86;
/// The signal handler, and the code that it returns to.
constexpr int kFramesOfHandler = 2;
constexpr size_t kShownFrames = 8;
constexpr double kSecondsToSymbolize = 30;

/// Set only in a copy.
LastWords::Record* record_of_copy = nullptr;

void die_of_assertion(const std::string& message) {
  static std::atomic_flag dying;
  while (dying.test_and_set()) pause();  // Another thread has the word.
  auto& text = record_of_copy->assertion;
  text[message.copy(text.data(), text.size() - 1)] = '\0';
  write_coverage_profile();
  _exit(kStatusOfAssertion);
}

void die_of_signal(int number) {
  auto& frames = record_of_copy->frames;
  record_of_copy->depth = backtrace(frames.data(), static_cast<int>(frames.size()));
  raise(number);
}

/// "FUNCTION at FILE:LINE" for the address, and for each call that is inlined there. A copy has the
/// test's own addresses. Empty for the runtimes.
std::vector<std::string> places_at(const char* address) {
  Dl_info symbol;
  link_map* module = nullptr;
  if (dladdr1(address, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0) return {};
  std::string file = module->l_name;
  if (contains(file, "/libc.so") || contains(file, "/libstdc++.so")) return {};
  std::error_code unknown;
  if (file.empty()) file = fs::read_symlink("/proc/self/exe", unknown);
  const std::string offset =
      fmt::format("{:#x}", reinterpret_cast<uintptr_t>(address) - module->l_addr);
  for (const char* tool : {"llvm-addr2line", "addr2line"}) {
    const Exit exit = Process({{"/usr/bin/env", tool, "-Cfip", "-e", file, offset}})
                          .run("", {}, Deadline::in(kSecondsToSymbolize));
    if (!exit.succeeded()) continue;
    std::vector<std::string> places;
    for (const std::string_view line : split(exit.out.end, '\n'))
      places.push_back(replaced(line.substr(0, line.find(" at ??:")), " (inlined by) ", ""));
    return places;
  }
  return {file + "+" + offset};
}

/// Whether the place is in the code that calls a solver.
bool is_harness(std::string_view place) {
  return place.starts_with("sharkcheck::detail::") || place.starts_with("sharkcheck::CrossCheck::");
}

/// Without debug information, the standard library's code is known only by its names.
bool is_library(std::string_view place) {
  return place.starts_with("std::") || contains(place, " std::__invoke") ||
         contains(place, "/include/c++/");
}

}  // namespace

LastWords::LastWords() {
  const std::shared_ptr<void> memory = map_shared(memory_file().get(), sizeof(Record));
  record_ = {memory, new (memory.get()) Record};
  // The first call loads the unwinder, which a signal handler must not do.
  backtrace(record_->frames.data(), 1);
}

void LastWords::listen(void (*divert_failures)(OnFailure)) const {
  if (std::exchange(record_of_copy, record_.get()) != nullptr) return;
  divert_failures(die_of_assertion);
  // An endless recursion leaves no room on the usual stack.
  static std::array<char, size_t{128} << 10> room;
  const stack_t spare{.ss_sp = room.data(), .ss_size = room.size()};
  sigaltstack(&spare, nullptr);
  struct sigaction action = {};
  action.sa_handler = die_of_signal;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND;
  for (const int number : {SIGABRT, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP})
    sigaction(number, &action, nullptr);
}

std::optional<std::string> LastWords::assertion(const Failure& failure) const {
  const std::string_view text = trim(record_->assertion.data());
  if (text.empty() ||
      !failure.signature.starts_with(fmt::format("exit status {}", kStatusOfAssertion)))
    return std::nullopt;
  return std::string(text);
}

std::string LastWords::stack(const Failure& failure) const {
  if (failure.kind != Kind::kCrash || !failure.signature.starts_with("SIG")) return "";
  std::vector<std::string> shown;
  bool in_solver = true;
  for (int at = kFramesOfHandler; at < record_->depth && in_solver; ++at) {
    // All but the first are return addresses, which lie just past their calls.
    const char* address = static_cast<char*>(record_->frames[at]) - (at > kFramesOfHandler ? 1 : 0);
    for (const std::string& place : places_at(address)) {
      in_solver = in_solver && !is_harness(place) && shown.size() < kShownFrames;
      if (in_solver && !is_library(place)) shown.push_back(place);
    }
  }
  return shown.empty() ? "" : "\nIt was in:\n    " + join(shown, "\n    ");
}

}  // namespace sharkcheck::detail
