#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "harness/locate/trace.h"
#include "harness/programs/languages/source.h"

namespace sharkcheck::follow {

/// A variable, item or field that a line reads.
struct Operand {
  std::string name;  ///< With the indices filled in, as in "fish[3].dir".
  Value value;
  Time origin;  ///< The step that gave it this value. For an argument, that is the call.
  const Trace::Write* write = nullptr;  ///< Nothing for the result of a call.
  std::span<const SourceToken> words;   ///< None for the result of a call.
  bool is_in_index = false;

  /// Whether the line reads it for its own sake: it is neither in an index nor a call's result.
  bool is_outer() const { return !words.empty() && !is_in_index; }
};

/// The words on each line of a program, and what they stand for in one run of it.
class Listing {
 public:
  /// Keeps views into both.
  Listing(const Source& source, Syntax syntax, const Trace& trace);
  Listing(const Listing&) = delete;
  Listing& operator=(const Listing&) = delete;

  int last_line() const { return static_cast<int>(lines_.size()) - 1; }
  std::span<const SourceToken> tokens(int line) const;
  /// Those of the whole statement, if open brackets join the line to others.
  std::span<const SourceToken> statement(int line) const;
  bool has(int line, std::initializer_list<std::string_view> words) const;
  bool mentions(int line, Key name) const;

  bool is_loop(int line) const { return has(line, {"for", "while"}); }
  bool is_test(int line) const;
  bool is_jump(int line) const { return has(line, {"break", "continue", "return"}); }
  /// Whether it has `<` or `>`, and whether it has `==` or `!=`.
  bool orders(int line) const;
  bool equates(int line) const;
  /// Whether there is more on it than brackets and `else`.
  bool has_code(int line) const;
  /// Whether it is like `int best;`.
  bool only_declares(int line) const;
  /// The next line with code, or 0.
  int after(int line) const;
  /// The first line on which `name` stands before an `=`, or else stands at all, or 0.
  int declaration(Key name) const;
  /// Whether the line assigns, counts up or down, or swaps.
  bool stores(int line) const;

  /// What the line that runs at `time` reads, and what its calls have returned.
  std::vector<Operand> operands(Time time) const;
  /// What its whole statement reads, whether or not it gets that far.
  std::vector<Operand> statement_operands(Time time) const;
  /// The objects that the line goes through to reach what it reads or writes, by name.
  std::vector<std::pair<std::string, int>> containers(Time time) const;
  /// The objects and keys that the line assigns to, whether or not that changes them.
  std::vector<std::pair<int, Key>> targets(Time time) const {
    return uses(time, line_at(time)).targets;
  }
  /// The step that is answerable for one: the call, in place of a heading or a constructor's line.
  Time author(Time time) const;

 private:
  struct Uses {
    std::span<const SourceToken> words;
    std::vector<Operand> operands;
    std::vector<std::pair<std::string, int>> containers;
    std::vector<std::pair<int, Key>> targets;
  };

  std::span<const SourceToken> line_at(Time time) const { return tokens(trace_.line(time)); }
  Uses uses(Time time, std::span<const SourceToken> words) const;
  const Trace::Write* read_path(std::span<const SourceToken>& rest, Time time, Uses& uses,
                                bool is_inner = false) const;
  std::optional<Key> read_index(std::span<const SourceToken>& rest, Time time, Uses& uses) const;

  const Trace& trace_;
  std::vector<SourceToken> tokens_;
  /// By line, from 1.
  std::vector<std::span<const SourceToken>> lines_;
  std::vector<std::span<const SourceToken>> statements_;
};

}  // namespace sharkcheck::follow
