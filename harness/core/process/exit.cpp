#include "harness/core/process/exit.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kNotFound = std::string_view::npos;

/// As the runtimes of C++, Java, Python and Node print one that nothing caught.
std::string_view exception_in(std::string_view errors) {
  std::string_view name = text_after(errors, "after throwing an instance of '", "'");
  for (std::string_view line : split(errors, '\n')) {
    if (line.starts_with("Exception in thread \"")) line = text_after(line, "\" ", "");
    line = line.substr(0, line.find_first_of(": "));
    if (line.ends_with("Error") || line.ends_with("Exception")) name = line;
  }
  return name;
}

/// "heap-buffer-overflow", or UBSan's words without the values and types that they are about.
std::string check_in(std::string_view report) {
  if (report.substr(0, report.find('\n')).find("LeakSanitizer") != kNotFound) return "leak";
  std::string check(text_after(report, "AddressSanitizer: ", " \n"));
  for (const std::string_view word : split(text_after(report, "runtime error: ", ":'\n"), ' ')) {
    if (word.find_first_of("0123456789") != kNotFound) continue;
    check.append(check.empty() ? "" : " ").append(word);
  }
  return check;
}

std::string signal_name(int number) {
  const char* name = sigabbrev_np(number);
  return name == nullptr ? fmt::format("signal {}", number) : fmt::format("SIG{}", name);
}

}  // namespace

void Stream::append(std::string_view bytes) {
  size += bytes.size();
  end += bytes;
  if (end.size() / 2 <= kept) return;
  const size_t lost = end.size() - kept;
  lost_text = lost_text || !trim(std::string_view(end).substr(0, lost)).empty();
  end.erase(0, lost);
}

bool Exit::disturbed() const {
  // A shell and the JVM pass a signal on as an exit status.
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
  return excess == Excess::kNone &&
         (signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP);
}

Message Exit::describe() const {
  if (WIFEXITED(status))
    return say("It ended with exit status {status}.", {{"status", WEXITSTATUS(status)}});
  const int number = WTERMSIG(status);
  return say("It was killed by signal {number}, {name} ({meaning}).",
             {{"number", number}, {"name", signal_name(number)}, {"meaning", strsignal(number)}});
}

std::string Exit::signature() const {
  if (!sanitizer_report().empty()) return printable_line(check_in(sanitizer_report()));
  const std::string end = WIFEXITED(status) ? fmt::format("exit status {}", WEXITSTATUS(status))
                                            : signal_name(WTERMSIG(status));
  const std::string_view exception = exception_in(err.end);
  return exception.empty() ? end : end + ", " + printable_line(tail(exception, 100));
}

std::string_view Exit::sanitizer_report() const {
  const std::string_view errors = err.end;
  const size_t at =
      std::min({errors.find("ERROR: AddressSanitizer: "), errors.find("ERROR: LeakSanitizer"),
                errors.find(": runtime error: ")});
  return at == kNotFound ? "" : errors.substr(errors.rfind('\n', at) + 1);
}

}  // namespace sharkcheck
