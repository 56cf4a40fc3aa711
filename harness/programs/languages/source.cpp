#include "harness/programs/languages/source.h"

#include <iconv.h>

#include <optional>

#include "support/text.h"
#include "support/utf8.h"

namespace sharkcheck {
namespace {

bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const Utf8Character character = decode_utf8(text);
    if (!character.valid) return false;
    text.remove_prefix(character.length);
  }
  return true;
}

std::optional<std::string> to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
  std::string text(bytes.size() * 3, '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t in_left = bytes.size();
  size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left != 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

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
size_t comment_length(std::string_view text, Syntax syntax) {
  if (text.starts_with(syntax == Syntax::kPython ? "#" : "//"))
    return length_through(text, "\n", 1);
  return syntax == Syntax::kCLike && text.starts_with("/*") ? length_through(text, "*/", 2) : 0;
}

}  // namespace

std::string Source::name() const { return printable_line(path.string()); }

Source read_source(const fs::path& path) {
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  Source source{path, read_file(path)};
  if (source.text.starts_with(kByteOrderMark)) {
    source.text.erase(0, kByteOrderMark.size());
    source.warnings.emplace_back("It starts with a byte order mark, which a judge may refuse.");
  }
  if (is_utf8(source.text)) return source;
  const bool is_wide = source.text.starts_with("\xff\xfe") || source.text.starts_with("\xfe\xff");
  for (const char* encoding : {is_wide ? "UTF-16" : "CP949", "ISO-8859-1"}) {
    if (auto text = to_utf8(source.text, encoding)) {
      source.text = std::move(*text);
      source.warnings.push_back("It is not UTF-8, which a judge may refuse. It was read as " +
                                std::string(encoding) + ".");
      break;
    }
  }
  return source;
}

std::vector<SourceToken> tokens_of(std::string_view text, Syntax syntax) {
  std::vector<SourceToken> tokens;
  while (!text.empty()) {
    size_t length = comment_length(text, syntax);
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
