#include <unistd.h>

#include <cctype>
#include <cstdlib>

#include "harness/core/explain/explain.h"

namespace sharkcheck {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool locale_is_utf8() {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    if (variable(name).empty()) continue;
    std::string locale;
    for (const unsigned char letter : variable(name)) {
      if (letter != '-') locale += static_cast<char>(std::tolower(letter));
    }
    return locale.find("utf8") != std::string::npos;
  }
  return false;
}

}  // namespace

Style style_for(int fd) {
  return {locale_is_utf8(),
          isatty(fd) == 1 && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

}  // namespace sharkcheck
