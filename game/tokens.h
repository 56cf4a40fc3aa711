#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "sharkcheck/game/board.h"
#include "support/message.h"

namespace sharkcheck {

/// One of the 32 entries of a case in text: a number, or the shark's "S".
struct Token {
  static constexpr int kShark = -1;

  int value;
  uint64_t line;
};

inline constexpr size_t kTokensInCase = 2 * kCells;

/// Throws an InputError that reads "file:line: cause".
[[noreturn]] void reject_input(const std::string& file, uint64_t line, const Message& cause);

/// The case that 32 tokens spell. Throws InputError if it is not legal.
Case assemble_case(std::span<const Token> tokens, const std::string& file);

/// Throws the InputError for a case that ends after fewer than 32 tokens.
[[noreturn]] void reject_unfinished(std::span<const Token> tokens, bool follows_a_case,
                                    const std::string& file);

}  // namespace sharkcheck
