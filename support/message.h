#pragma once

#include <concepts>
#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

namespace sharkcheck {

/// A message is text for a person, held both in English and in the user's language. It reads as
/// English except while a Translating exists, so nothing that is stored depends on the language.
class Message {
 public:
  Message() = default;
  /// Text that is the same in every language, such as a name or what a program printed.
  template <std::convertible_to<std::string_view> Text>
  Message(const Text& verbatim)  // NOLINT(google-explicit-constructor)
      : english_(verbatim), local_(verbatim) {}
  static Message of(std::string english, std::string local);

  const std::string& text() const;
  explicit operator std::string() const { return text(); }
  const std::string& english() const { return english_; }
  const std::string& local() const { return local_; }
  bool empty() const { return english_.empty(); }

  /// With `change`, such as printable(), made in both languages.
  Message changed(const std::function<std::string(std::string_view)>& change) const;

  /// For sentences and quotations that follow one another. A sentence is never made of parts.
  Message& operator+=(const Message& next);
  friend Message operator+(Message first, const Message& next) { return first += next; }
  bool operator==(const Message& other) const { return english_ == other.english_; }

 private:
  std::string english_;
  std::string local_;
};

std::ostream& operator<<(std::ostream& stream, const Message& message);

using Messages = std::vector<Message>;

/// While one exists, Message::text() gives the user's language on this thread. Only what prints to
/// the terminal or writes a page makes one.
class Translating {
 public:
  Translating();
  ~Translating();
  Translating(const Translating&) = delete;
  Translating& operator=(const Translating&) = delete;

 private:
  bool was_translating_;
};

/// What stands for `{name}` in a message.
struct NamedValue {
  NamedValue(const char* its_name, Message its_value)
      : name(its_name), value(std::move(its_value)) {}
  NamedValue(const char* its_name, std::integral auto number)
      : name(its_name), value(std::to_string(number)) {}

  const char* name;
  Message value;
};

using NamedValues = std::vector<NamedValue>;

/// As in say("Fish {fish} is missing.", {{"fish", 3}}). `english` is a literal, or was marked().
Message say(const char* english, const NamedValues& values = {});

/// The same for a message whose form depends on a number, which is the value `{count}`.
Message say_counted(const char* one, const char* many, uint64_t count, NamedValues values = {});

/// Marks for the catalogue a literal that say() gets later.
constexpr const char* marked(const char* english) { return english; }

/// A message in the user's language with its names left in it, for a library or a page to use.
const char* translation_of(const char* english);

/// Those that are not empty, with `separator` between them.
Message joined(const Messages& messages, std::string_view separator = " ");

/// Gives the translation of a message in the form for `count`, or null.
using Translator = std::function<const char*(const char* english, uint64_t count)>;

/// Sets the user's language, before any message is made and any thread is started.
void use_translator(Translator translator);

}  // namespace sharkcheck
