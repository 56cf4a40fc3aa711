#include "support/errors.h"

#include <system_error>

namespace sharkcheck {

Message message_of(const std::exception& error) {
  const auto* ours = dynamic_cast<const Error*>(&error);
  return ours == nullptr ? error.what() : ours->message();
}

Message describe_errno(int number) {
  // The C library translates only in a locale that is installed.
  switch (number) {
    case ENOENT:
      return say("No such file or directory");
    case EACCES:
      return say("Permission denied");
    case ENOSPC:
      return say("No space left on device");
    default:
      return std::generic_category().message(number);
  }
}

void throw_errno(const Message& action, int number) {
  throw HarnessError(action + ": " + describe_errno(number));
}

}  // namespace sharkcheck
