#include "harness/cli/console.h"

#include <sys/ioctl.h>

#include <cerrno>
#include <csignal>

#include "harness/report/github.h"
#include "harness/report/progress.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

std::string invocation_text = "sharkcheck";

ProgressDisplay& display() {
  static ProgressDisplay instance([] {
    if (isatty(STDERR_FILENO) == 0 || environment_variable("TERM") == "dumb") return 0;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? int{size.ws_col} : 80;
  }());
  return instance;
}

std::string defused(std::string_view text) {
  return under_github_actions() ? defuse_commands(text) : std::string(text);
}

}  // namespace

void print_data(std::string_view text) {
  write_all(STDERR_FILENO, display().clear());
  if (write_all(STDOUT_FILENO, text)) return;
  if (errno != EPIPE) throw_errno(say("cannot write to standard output"));
  std::signal(SIGPIPE, SIG_DFL);
  std::raise(SIGPIPE);
}

void print_report(std::string_view text) { print_data(defused(text)); }

void print_early(std::string_view text) {
  write_all(STDERR_FILENO, display().clear());
  write_all(STDOUT_FILENO, defused(text));
}

void print_message(const Message& message) {
  write_all(STDERR_FILENO,
            display().clear() + defused("sharkcheck: " + printable(message.local()) + "\n"));
}

void show_progress(const Progress& progress) {
  const std::string text = display().update(progress);
  if (!text.empty()) write_all(STDERR_FILENO, defused(text));
}

void show_activity(const Message& activity) {
  write_all(STDERR_FILENO, defused(display().update(activity.local())));
}

bool under_github_actions() { return environment_variable("GITHUB_ACTIONS") == "true"; }

const std::string& invocation() { return invocation_text; }

void set_invocation(const char* program) {
  const std::string_view wrapper = environment_variable("SHARKCHECK_INVOKED_AS");
  invocation_text = shell_quote(wrapper.empty() ? program : wrapper);
}

}  // namespace sharkcheck
