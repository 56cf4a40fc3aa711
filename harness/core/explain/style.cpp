#include <fmt/format.h>
#include <unistd.h>

#include "harness/core/explain/explain.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (environment_variable(name).empty()) continue;
    return contains(replaced(lowercase(environment_variable(name)), "-", ""), "utf8");
  }
  return false;
}

}  // namespace

std::string painted(std::string_view text, std::string_view colour, Style style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", colour, text) : std::string(text);
}

Style style_for(int fd) {
  return {locale_is_utf8(), isatty(fd) == 1 && environment_variable("NO_COLOR").empty() &&
                                environment_variable("TERM") != "dumb"};
}

}  // namespace sharkcheck
