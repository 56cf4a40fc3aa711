#include "support/message.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <ostream>
#include <utility>

#include "support/text.h"

namespace sharkcheck {
namespace {

thread_local bool is_translating = false;

Translator& users_translator() {
  static Translator translator;
  return translator;
}

/// `Message::english` or `Message::local`.
using Wording = const std::string& (Message::*)() const;

std::string filled(const char* pattern, const NamedValues& values, Wording wording) {
  fmt::dynamic_format_arg_store<fmt::format_context> arguments;
  for (const auto& [name, value] : values) arguments.push_back(fmt::arg(name, (value.*wording)()));
  return fmt::vformat(pattern, arguments);
}

Message translated(const char* key, const char* english, uint64_t count,
                   const NamedValues& values) {
  const char* local = users_translator() ? users_translator()(key, count) : nullptr;
  return Message::of(filled(english, values, &Message::english),
                     filled(local == nullptr ? english : local, values, &Message::local));
}

}  // namespace

Message Message::of(std::string english, std::string local) {
  Message message;
  message.english_ = std::move(english);
  message.local_ = std::move(local);
  return message;
}

const std::string& Message::text() const { return is_translating ? local_ : english_; }

Message Message::changed(const std::function<std::string(std::string_view)>& change) const {
  return of(change(english_), change(local_));
}

Message& Message::operator+=(const Message& next) {
  english_ += next.english_;
  local_ += next.local_;
  return *this;
}

std::ostream& operator<<(std::ostream& stream, const Message& message) {
  return stream << message.text();
}

Translating::Translating() : was_translating_(std::exchange(is_translating, true)) {}

Translating::~Translating() { is_translating = was_translating_; }

Message say(const char* english, const NamedValues& values) {
  return translated(english, english, 1, values);
}

Message say_counted(const char* one, const char* many, uint64_t count, NamedValues values) {
  values.emplace_back("count", with_commas(count));
  return translated(one, count == 1 ? one : many, count, values);
}

const char* translation_of(const char* english) {
  const char* local = users_translator() ? users_translator()(english, 1) : nullptr;
  return local == nullptr ? english : local;
}

Message joined(const Messages& messages, std::string_view separator) {
  Message all;
  for (const Message& next : messages) {
    if (!next.empty()) all += all.empty() ? next : separator + next;
  }
  return all;
}

void use_translator(Translator translator) { users_translator() = std::move(translator); }

}  // namespace sharkcheck
