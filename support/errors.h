#pragma once

#include <cerrno>
#include <stdexcept>

#include "support/message.h"

namespace sharkcheck {

/// A failure with a message for the user. what() is its English.
class Error : public std::runtime_error {
 public:
  explicit Error(const Message& message)
      : std::runtime_error(message.english()), message_(message) {}
  const Message& message() const { return message_; }

 private:
  Message message_;
};

/// Bad usage or bad input: the user can mend it. Exit status 2.
class InputError : public Error {
 public:
  using Error::Error;
};

/// Carries the compiler's message, or names the missing toolchain and its Debian package.
/// A build that an interrupt cuts short throws one too.
class BuildError : public InputError {
 public:
  using InputError::InputError;
};

/// The harness could not do its job. Exit status 3.
class HarnessError : public Error {
 public:
  using Error::Error;
};

/// An Error's message, or another exception's what().
Message message_of(const std::exception& error);

/// What the system says of an error number.
Message describe_errno(int number);

/// Throws a HarnessError that reads "`action`: <what the number means>".
[[noreturn]] void throw_errno(const Message& action, int number = errno);

}  // namespace sharkcheck
