#include "harness/subjects/child.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kShownLog = 1200;
constexpr size_t kShownReportLines = 12;
constexpr size_t kLongestReportLine = 300;

[[noreturn]] void execute(const WorkerCommand& command, const ChildSetup& setup) {
  for (const int fd : {setup.beacon_fd, setup.message_fd}) fcntl(fd, F_SETFD, 0);
  setenv(kUplinkVariable, fmt::format("{} {}", setup.beacon_fd, setup.message_fd).c_str(), 1);
  for (const std::string& setting : command.environment) putenv(const_cast<char*>(setting.c_str()));
  std::vector<char*> arguments;
  arguments.reserve(command.arguments.size() + 1);
  for (const std::string& argument : command.arguments) {
    arguments.push_back(const_cast<char*>(argument.c_str()));
  }
  arguments.push_back(nullptr);
  execv(arguments[0], arguments.data());
  throw_errno("cannot run " + command.arguments[0]);
}

size_t find_report(const std::string& log) {
  return std::min({log.find("ERROR: AddressSanitizer"), log.find("ERROR: LeakSanitizer"),
                   log.find("runtime error:")});
}

std::string report_in(const std::string& log) {
  const size_t line_start = log.rfind('\n', find_report(log)) + 1;
  std::string report;
  size_t shown = 0;
  for (const std::string_view line : split(std::string_view(log).substr(line_start), '\n')) {
    if (line.find("fuzzer::") != std::string_view::npos || shown == kShownReportLines) break;
    if (line.find("/include/c++/") != std::string_view::npos) continue;
    report.append(line.substr(0, std::min(line.find(" (BuildId"), kLongestReportLine)))
        .append("\n");
    ++shown;
  }
  return std::string(trim(report));
}

}  // namespace

void become_worker(const Work& work, const ChildSetup& setup) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != setup.parent) _exit(EXIT_FAILURE);
  // In a group of its own, Ctrl-C reaches only the supervisor, which then ends the run in order.
  setpgid(0, 0);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(setup.log_fd, STDOUT_FILENO);
  dup2(setup.log_fd, STDERR_FILENO);

  const Uplink uplink = Uplink::through(setup.beacon, setup.message_fd);
  try {
    if (const auto* command = std::get_if<WorkerCommand>(&work)) execute(*command, setup);
    std::get<0>(work)(uplink);
    setup.beacon->finished = true;
  } catch (const std::exception& error) {
    uplink.send({Message::Type::kError, error.what()});
  } catch (...) {
    uplink.send({Message::Type::kError, "a worker threw an unknown exception"});
  }
  _exit(EXIT_SUCCESS);
}

bool has_sanitizer_report(const std::string& log) { return find_report(log) != std::string::npos; }

Failure explain_death(int wait_status, const std::string& log) {
  // The sanitizers catch these signals too, but there is nothing to add to a plain crash.
  const bool signalled = log.find("AddressSanitizer:DEADLYSIGNAL") != std::string::npos;
  if (has_sanitizer_report(log)) {
    return {Verdict::kCrash, signalled ? "crash" : "sanitizer", "", report_in(log)};
  }
  std::string detail =
      WIFSIGNALED(wait_status)
          ? fmt::format("It was killed by signal {} ({}).", WTERMSIG(wait_status),
                        strsignal(WTERMSIG(wait_status)))
          : fmt::format("It ended the process with exit status {}.", WEXITSTATUS(wait_status));
  if (!trim(log).empty()) detail += " Its last output:\n" + tail(trim(log), kShownLog);
  const int signal = WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0;
  const bool from_outside = signal == SIGKILL || signal == SIGTERM || signal == SIGINT ||
                            log.find("libFuzzer: run interrupted") != std::string::npos;
  return {Verdict::kCrash, from_outside ? "killed" : "crash", "", detail};
}

}  // namespace sharkcheck
