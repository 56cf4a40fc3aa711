#include "support/errors.h"

#include <cerrno>
#include <string>
#include <system_error>

namespace sharkcheck {

void throw_errno(std::string_view action) {
  const std::string cause = std::generic_category().message(errno);
  throw HarnessError(std::string(action) + ": " + cause);
}

}  // namespace sharkcheck
