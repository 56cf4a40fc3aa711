#include "harness/programs/running/reply.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "oracle/game_tree.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr size_t kShownOutput = 400;
constexpr size_t kShownErrors = 1200;
constexpr size_t kNowhere = std::string_view::npos;

bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// The last number in `text`, with its sign and any fraction. Empty if there is none.
std::string_view last_number(std::string_view text) {
  size_t end = text.size();
  while (end > 0 && !is_digit(text[end - 1])) --end;
  size_t start = end;
  while (start > 0 && (is_digit(text[start - 1]) ||
                       (start > 1 && text[start - 1] == '.' && is_digit(text[start - 2])))) {
    --start;
  }
  // The dash of "----33" or "step-33" is no sign.
  const bool has_sign = start > 0 && text[start - 1] == '-' &&
                        (start == 1 || std::strchr(" \t\r\n=:(", text[start - 2]) != nullptr);
  if (has_sign) --start;
  return text.substr(start, end - start);
}

/// A judge compares text, so "033" and "33.0" are not 33.
std::optional<int64_t> value_of(std::string_view number) {
  const bool is_padded = number.size() > 1 && (number[0] == '0' || number.starts_with("-0"));
  return is_padded ? std::nullopt : number_in(number);
}

/// A number alone on the last line is the answer, unless others stand so too. Else the answer may
/// be anywhere, even joined to other digits, if two buffers were flushed out of turn.
decltype(Reply::rivals) rivals_in(const Stream& output) {
  const std::vector<std::string_view> lines = split(trim(output.end), '\n');
  const auto is_number = [](std::string_view line) { return value_of(trim(line)).has_value(); };
  decltype(Reply::rivals) rivals;
  if (std::find_if(lines.begin(), lines.end(), is_number) == lines.end() - 1) return rivals;
  const std::string_view before(output.end.data(), last_number(output.end).data());
  for (size_t score = 1; score < rivals.size(); ++score) {
    rivals[score] = output.lost_text || before.find(std::to_string(score)) != kNowhere;
  }
  return rivals;
}

Message size_text(uint64_t bytes) {
  return bytes % kMegabyte == 0 ? fmt::format("{} MB", bytes / kMegabyte)
                                : say_counted("{count} byte", "{count} bytes", bytes);
}

/// The line in which a sanitizer says what it found and where, or nothing.
std::string_view sanitizer_summary(std::string_view errors) {
  for (const std::string_view line : split(errors, '\n')) {
    if (contains(line, ": runtime error: ")) return line;
    if (line.starts_with("SUMMARY: ") && contains(line, "Sanitizer")) return line;
  }
  return {};
}

Reply failure_of(const Exit& exit, const Recipe& recipe, const Limits& limits) {
  const auto failure = [&](Kind kind, Message detail) {
    const bool crashed = kind == Kind::kCrash || kind == Kind::kSanitizer;
    return Reply{kind, std::nullopt, tail(trim(exit.out.end), kShownOutput), std::move(detail),
                 crashed ? exit.signature() : ""};
  };
  if (exit.excess == Exit::Excess::kCpuTime) {
    return failure(Kind::kTimeout, say("It ran past the time limit of {seconds} s.",
                                       {{"seconds", fmt::format("{:g}", limits.seconds)}}));
  }
  if (exit.excess == Exit::Excess::kWallTime) {
    return failure(Kind::kTimeout, say("It slept or waited past the time limit of {seconds} s.",
                                       {{"seconds", fmt::format("{:g}", limits.seconds)}}));
  }
  if (exit.excess == Exit::Excess::kOutput) {
    return failure(
        Kind::kFlood,
        say("It was still printing at the limit of {limit}, as an endless loop would be.",
            {{"limit", size_text(limits.output)}}));
  }
  const std::string_view summary = recipe.sanitized ? sanitizer_summary(exit.err.end) : "";
  if (!summary.empty()) return failure(Kind::kSanitizer, printable(summary));

  bool out_of_memory = exit.excess == Exit::Excess::kMemory;
  for (const std::string_view sign : recipe.out_of_memory_signs) {
    out_of_memory = out_of_memory || contains(exit.err.end, sign);
  }
  if (!out_of_memory) {
    return failure(Kind::kCrash,
                   joined({exit.describe(), WIFSIGNALED(exit.status) ? recipe.crash_advice : ""}));
  }
  return failure(Kind::kMemory, say("It needed more than the memory limit of {limit}.",
                                    {{"limit", size_text(limits.memory)}}));
}

/// The end of standard error. Java names an exception first, above a trace of up to 1,024 lines.
std::string errors_to_show(std::string_view errors) {
  const size_t exception = errors.rfind("Exception in thread");
  if (exception == kNowhere || errors.size() - exception <= kShownErrors) {
    return tail(errors, kShownErrors);
  }
  const std::string_view start = errors.substr(exception, kShownErrors / 2);
  return std::string(start.substr(0, start.rfind('\n'))) + "\n...";
}

}  // namespace

Reply read_output(std::string_view output, bool cut, bool ignore_debug) {
  const std::string_view text = trim(output);
  const std::string_view number = last_number(text);
  const bool may_be_partial = cut && number.data() == output.data();
  Reply reply{std::nullopt, may_be_partial ? std::nullopt : value_of(number),
              text.size() <= kShownOutput ? std::string(text) : tail(text, kShownOutput)};
  if (!reply.answer) {
    reply.fault = Kind::kNoAnswer;
    reply.detail = text.empty() && !cut
                       ? say("It printed nothing.")
                       : say("What it printed does not end in a plain whole number.");
  } else if (!ignore_debug && (cut || number.size() != text.size())) {
    reply.fault = Kind::kExtraOutput;
    const bool is_twice = !cut && trim(text.substr(0, text.size() - number.size())) == number;
    reply.detail = is_twice
                       ? say("It printed the same number twice, and the answer is wanted once.")
                       : say("It printed more than the answer. --ignore-debug takes the last "
                             "number printed as the answer.");
  }
  return reply;
}

Reply read_exit(const Exit& exit, const Recipe& recipe, const Limits& limits) {
  Reply reply = exit.succeeded()
                    ? read_output(exit.out.end, exit.out.lost_text, limits.ignore_debug)
                    : failure_of(exit, recipe, limits);
  if (!reply.fault && limits.ignore_debug) reply.rivals = rivals_in(exit.out);
  const std::string_view errors = trim(exit.err.end);
  if (reply.fault && reply.fault != Kind::kSanitizer && !errors.empty()) {
    reply.detail +=
        " " + say("The end of its standard error:") + "\n" +
        printable(errors_to_show(replaced(errors, recipe.copy_name, recipe.source_name)));
  }
  return reply;
}

std::optional<Failure> judge_reply(const Reply& reply, const Board& board) {
  if (reply.fault) return Failure{*reply.fault, reply.output, reply.detail, board, reply.signature};
  const int right = answer_of(board);
  if (reply.answer == right) return std::nullopt;
  if (!reply.rivals[right])
    return Failure{Kind::kScore, std::to_string(*reply.answer), reply.detail, board};
  return Failure{
      Kind::kExtraOutput, reply.output,
      say("The last number is not the answer, but the answer is among its debug prints, so "
          "nobody can tell which it meant. Print those to standard error."),
      board};
}

}  // namespace sharkcheck
