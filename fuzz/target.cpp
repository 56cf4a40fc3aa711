#include "fuzz/target.h"

#include <fmt/format.h>

#include "game/writer.h"
#include "properties/driver/streams.h"
#include "sharkcheck/solvers/registry.h"
#include "support/coverage_profile.h"
#include "support/files.h"
#include "support/text.h"

extern "C" __attribute__((weak)) int __lsan_do_recoverable_leak_check();

namespace sharkcheck {
namespace {

/// A supervisor that names none wants the reader alone.
std::vector<const SolverInfo*> chosen_solvers(bool supervised) {
  const std::string_view list = environment_variable(kSolversVariable);
  if (supervised && list.empty()) return {};
  const auto names = split(list, supervised || list.find('\n') != std::string::npos ? '\n' : ',');
  return select_solvers({names.begin(), names.end()});
}

void exit_if_leaked() {
  if (__lsan_do_recoverable_leak_check != nullptr && __lsan_do_recoverable_leak_check() != 0)
    _exit(EXIT_FAILURE);
}

}  // namespace

Target& Target::instance() {
  static Target target;
  return target;
}

Target::Target()
    : role_(environment_variable(kWorkerVariable)),
      solvers_(chosen_solvers(!role_.empty())),
      channel_(role_.empty() ? Channel{std::make_shared<WorkerState>()} : Channel::to_supervisor()),
      driver_(solvers_, channel_) {
  if (role_.empty() || role_ == kFuzzing) return;
  serve(driver_, unpack_request(read_file("/dev/stdin", SIZE_MAX)), exit_if_leaked);
  write_coverage_profile();
  _exit(EXIT_SUCCESS);
}

void Target::conclude(std::vector<Lead> leads) {
  if (leads.empty()) return;
  if (role_.empty()) print_and_abort(leads.front());
  driver_.report(std::move(leads));
}

void Target::print_and_abort(const Lead& lead) const {
  const Failure& failure = lead.failure;
  fmt::print(
      stderr, "{}: {} ({}) {}\n", lead.subject >= 0 ? solvers_[lead.subject]->name : "the reader",
      name_of(failure.verdict()), name_of(failure.kind), printable(failure.detail.english()));
  if (failure.start) {
    const GameTree tree(*failure.start);
    fmt::print(stderr, "{}the rules: {}\n", to_text(tree.start()),
               describe({tree.answer(), tree.best_route(), tree.size()}));
    for (const SolverInfo* info : solvers_) {
      const CrossCheck check(*info);
      if (!check.takes(tree.start())) continue;
      fmt::print(stderr, "{}: {}\n", info->name, describe(check.solver().solve(tree.start())));
    }
  }
  std::abort();
}

}  // namespace sharkcheck

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  sharkcheck::Target::solvers_steer =
      std::count(*arguments, *arguments + *count, std::string_view("-use_value_profile=1")) > 0;
  sharkcheck::Target::instance();
  return 0;
}
