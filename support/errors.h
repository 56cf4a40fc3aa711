#pragma once

#include <stdexcept>
#include <string_view>

namespace sharkcheck {

/// Bad usage or bad input: the user can mend it. Exit status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The harness could not do its job. Exit status 3.
class HarnessError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws a HarnessError that reads "`action`: <what errno says>".
[[noreturn]] void throw_errno(std::string_view action);

}  // namespace sharkcheck
