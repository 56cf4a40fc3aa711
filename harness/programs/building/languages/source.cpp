#include "harness/programs/building/languages/source.h"

#include "support/encoding.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

bool is_word_character(char character) {
  const auto byte = static_cast<uint8_t>(character);
  return byte >= 0x80 || std::isalnum(byte) != 0 || byte == '_' || byte == '$';
}

/// The length of `text` up to and including the first `end` after `from`, or all of it.
size_t length_through(std::string_view text, std::string_view end, size_t from) {
  const size_t at = text.find(end, from);
  return at == std::string_view::npos ? text.size() : at + end.size();
}

size_t string_length(std::string_view text) {
  if (text.starts_with(R"(""")") || text.starts_with("'''")) {
    return length_through(text, text.substr(0, 3), 3);
  }
  for (size_t at = 1; at < text.size(); at += text[at] == '\\' ? 2 : 1) {
    if (text[at] == text[0] || (text[at] == '\n' && text[0] != '`')) return at + 1;
  }
  return text.size();
}

/// 0 if `text` does not start with a comment.
size_t comment_length(std::string_view text) {
  if (text.starts_with("//")) return length_through(text, "\n", 1);
  return text.starts_with("/*") ? length_through(text, "*/", 2) : 0;
}

}  // namespace

std::string Source::name() const { return printable_line(path.string()); }

Source read_source(const fs::path& path) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  Source source{path};
  std::string bytes = read_file(path);
  if (bytes.starts_with(kByteOrderMark)) {
    bytes.erase(0, kByteOrderMark.size());
    source.warnings.emplace_back(
        say("It starts with a byte order mark, which a judge may refuse."));
  }
  TextDecoder decoder(bytes, kCp949);
  source.text = decoder.decode(bytes);
  if (source.text.starts_with(kByteOrderMark)) source.text.erase(0, kByteOrderMark.size());
  if (decoder.encoding() != kUtf8) {
    source.warnings.push_back(
        say("It is not UTF-8, which a judge may refuse. It was read as {encoding}.",
            {{"encoding", decoder.encoding() == kCp949 ? "CP949" : decoder.encoding()}}));
  }
  return source;
}

std::vector<SourceToken> tokens_of(std::string_view text) {
  std::vector<SourceToken> tokens;
  while (!text.empty()) {
    size_t length = comment_length(text);
    if (length == 0) {
      length = is_string(text) ? string_length(text) : 1;
      while (is_word_character(text[0]) && length < text.size() &&
             is_word_character(text[length])) {
        ++length;
      }
      if (std::isspace(text[0] & 0xff) == 0) tokens.push_back(text.substr(0, length));
    }
    text.remove_prefix(length);
  }
  return tokens;
}

}  // namespace sharkcheck
