#include "harness/programs/building/machine_faults.h"

#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "harness/programs/building/recipe.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// What a runtime prints, and what that means.
struct Sign {
  std::string_view text;
  const char* cause;
};

constexpr Sign kMachineSigns[] = {
    {"Error occurred during initialization of VM", marked("the JVM cannot start")},
    {"insufficient memory for the Java Runtime", marked("the JVM is short of memory")},
    {"UnsupportedClassVersionError", marked("javac is newer than java (see --javac and --java)")},
    {"ReserveShadowMemoryRange failed", marked("AddressSanitizer cannot start")},
    {"Shadow memory range interleaves", marked("AddressSanitizer cannot start")},
    {"ASan runtime does not come first", marked("AddressSanitizer cannot start")},
    {"Failed to reserve virtual memory", marked("Node cannot start")},
    {"Fatal Python error: init", marked("Python cannot start")},
    {"error while loading shared libraries", marked("a shared library cannot be loaded")},
    {"' not found (required by ", marked("a shared library is too old")},
    {"unable to create native thread", marked("no thread can be started")},
    {"unable to create new native thread", marked("no thread can be started")},
    {"can't start new thread", marked("no thread can be started")},
    {"No space left on device", marked("the disk is full")},
    {"Disk quota exceeded", marked("the disk is full")},
};

constexpr Sign kSetupSigns[] = {
    {"\nModuleNotFoundError: ", marked("it imports a module that is not installed (see --python)")},
    {"\nImportError: ", marked("it imports something that this Python lacks (see --python)")},
    {"Error: Cannot find module ", marked("it requires a module that is not installed")},
    {"[ERR_MODULE_NOT_FOUND]", marked("it imports a module that is not installed")},
    {"Error: Main method ",
     marked("before Java 25, main must be public, static and take a String[]")},
    {"Could not create the Java Virtual Machine", marked("Java refuses its flags")},
};

/// What is said when the system refuses memory. A full Java heap is not among them.
constexpr std::string_view kRefusedMemory[] = {
    "bad_alloc",        "\nMemoryError",  "out of memory",       "Fatal process OOM",
    "memory exhausted", "annot allocate", "memory allocation of"};

/// Runtimes reserve gigabytes that they never touch, but not this many.
constexpr uint64_t kAmpleAddressSpace = uint64_t{16} << 30;

uint64_t limit_on(decltype(RLIMIT_AS) resource, rlim_t rlimit::*which) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.*which;
}

uint64_t address_space() {
  return std::min(limit_on(RLIMIT_AS, &rlimit::rlim_cur), limit_on(RLIMIT_DATA, &rlimit::rlim_cur));
}

/// The line in which `sign` stands. The JVM complains on standard output.
std::string line_with(std::string_view sign, const Exit& exit) {
  for (const std::string_view text : {std::string_view(exit.err.end), {exit.out.end}}) {
    const size_t at = text.find(sign);
    if (at == std::string_view::npos) continue;
    const std::string_view rest = text.substr(text.rfind('\n', at) + 1);
    return printable_line(rest.substr(0, std::min<size_t>(rest.find('\n'), 300)));
  }
  return "";
}

[[noreturn]] void blame_machine(const Message& cause, const Message& evidence) {
  const bool is_limited = address_space() != RLIM_INFINITY;
  throw HarnessError(
      joined({say("a fault of this machine, not of the program: {cause}.", {{"cause", cause}}),
              is_limited ? say("Memory is limited to {megabytes} MB (ulimit -v or -d).",
                               {{"megabytes", address_space() / kMegabyte}})
                         : "",
              evidence}));
}

void rule_out_limits(const Exit& exit, const Command& command, const Allowance& allowance) {
  int signal = WIFSIGNALED(exit.status) ? WTERMSIG(exit.status) : WEXITSTATUS(exit.status) - 128;
  if (exit.signature() == "stack-overflow") signal = SIGSEGV;
  const uint64_t stack = limit_on(RLIMIT_STACK, &rlimit::rlim_max);
  if (signal == SIGSEGV && stack < command.stack_limit) {
    blame_machine(
        say("the stack limit cannot be raised from {limit} MB to {wanted} MB (ulimit -Hs)",
            {{"limit", stack / kMegabyte}, {"wanted", command.stack_limit / kMegabyte}}),
        joined({exit.describe(), say("That may be the cause.")}));
  }
  if (signal == SIGXFSZ && limit_on(RLIMIT_FSIZE, &rlimit::rlim_max) < command.file_size_limit) {
    blame_machine(say("the size of files is limited (ulimit -f)"), exit.describe());
  }
  const auto seconds = static_cast<double>(limit_on(RLIMIT_CPU, &rlimit::rlim_cur));
  if ((signal == SIGXCPU || signal == SIGKILL) && seconds <= allowance.cpu_seconds) {
    blame_machine(say("processor time is limited (ulimit -t)"), exit.describe());
  }
  if (signal == SIGSEGV && address_space() < allowance.resident_bytes) {
    blame_machine(say("memory may have run out"), exit.describe());
  }
  for (const std::string_view sign : kRefusedMemory) {
    const std::string line = address_space() < kAmpleAddressSpace ? line_with(sign, exit) : "";
    if (!line.empty()) blame_machine(say("memory ran out"), line);
  }
}

void require_started(const Exit& exit, const Command& command) {
  constexpr int kShellCannotRun = 126;
  constexpr int kShellCannotFind = 127;
  const std::string file = printable_line(command.arguments[0]);
  if (exit.start_error == EACCES && forbids_execution(command.arguments[0])) {
    blame_machine(say("{file} is on a file system that is mounted noexec", {{"file", file}}),
                  say("Choose another TMPDIR or --cache, or move the program."));
  }
  if (exit.start_error != 0) {
    throw BuildError(say("cannot start {file}: {reason}",
                         {{"file", file}, {"reason", describe_errno(exit.start_error)}}));
  }
  const int status = WIFEXITED(exit.status) ? WEXITSTATUS(exit.status) : 0;
  if ((status == kShellCannotRun || status == kShellCannotFind) &&
      exit.err.end.starts_with("/bin/sh:")) {
    throw BuildError(say("cannot start the command: {reason}",
                         {{"reason", printable(tail(trim(exit.err.end), 400))}}));
  }
}

}  // namespace

void rule_out_machine_faults(const Exit& exit, const Command& command, const Allowance& allowance) {
  if (exit.succeeded() || exit.excess != Exit::Excess::kNone) return;
  require_started(exit, command);
  for (const Sign& sign : kMachineSigns) {
    const std::string line = line_with(sign.text, exit);
    if (!line.empty()) blame_machine(say(sign.cause), line);
  }
  rule_out_limits(exit, command, allowance);
  for (const Sign& sign : kSetupSigns) {
    const std::string line = line_with(sign.text, exit);
    if (!line.empty())
      throw BuildError(say("it cannot run here: {cause}", {{"cause", say(sign.cause)}}) + "\n" +
                       line);
  }
}

void blame_sanitizers(const Exit& exit) {
  blame_machine(say("AddressSanitizer cannot start"),
                exit.describe() + " " + line_with("ERROR", exit));
}

bool forbids_execution(fs::path path) {
  struct statvfs mount {};
  while (statvfs(path.c_str(), &mount) != 0 && path.has_relative_path()) path = path.parent_path();
  return (mount.f_flag & ST_NOEXEC) != 0;
}

}  // namespace sharkcheck
