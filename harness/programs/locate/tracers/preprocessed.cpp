#include "harness/programs/locate/tracers/preprocessed.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "harness/programs/locate/tracers/native_debug_info.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// A file's name from between the quotes of a line marker. Clang spells bytes in octal.
std::string unescaped(std::string_view spelled) {
  std::string name;
  for (size_t at = 0; at < spelled.size(); ++at) {
    const bool is_escape = spelled[at] == '\\' && at + 1 < spelled.size();
    if (is_escape && std::isdigit(spelled[at + 1] & 0xff) != 0) {
      const std::string_view digits = spelled.substr(at + 1, 3);
      uint8_t byte = '?';
      std::from_chars(digits.begin(), digits.end(), byte, 8);
      name += static_cast<char>(byte);
      at += 3;
    } else {
      name += spelled[is_escape ? ++at : at];
    }
  }
  return name;
}

class PreprocessedReader {
 public:
  explicit PreprocessedReader(ProgramText& text)
      : text_(text), offsets_{{text.files()[0].source.name(), 0}} {}

  /// Returns what the compiler gets in place of `line`.
  std::string read(std::string_view line) {
    if (line.starts_with("# ") && line.find('"') != line.rfind('"')) return read_marker(line);
    const int number = number_++;
    if (!is_users_) return is_definition(line) ? "" : std::string(line);
    if (!trim(line).starts_with('#')) {
      expanded_[number].append(line).push_back(' ');
      if (!trim(line).empty() && number < text_.next_offset())
        note_macros(text_.lines[number], number);
      return std::string(line);
    }
    const std::vector<SourceToken> words = tokens_of(line);
    if (words.size() > 2 && words[1] == "undef") definitions_.erase(words[2]);
    if (words.size() > 3 && words[1] == "define") {
      const std::string_view body = line.substr(words[2].end() - line.begin());
      definitions_[words[2]] = {{std::string(words[2]), number, body.starts_with('(')}, body};
    }
    const bool optimises = words.size() > 3 && words[1] == "pragma" &&
                           (words[3] == "optimize" || words[3] == "target");
    return optimises || is_definition(line) ? "" : std::string(line);
  }

  void finish() {
    for (int number = 1; number < text_.next_offset(); ++number)
      text_.lines[number] = expanded_[number];
  }

 private:
  struct Definition {
    ProgramText::Macro macro;
    std::string_view body;
  };

  static bool is_definition(std::string_view line) {
    return line.starts_with("#define ") || line.starts_with("#undef ");
  }

  /// `# NUMBER "FILE" FLAGS`, where the flag 3 means a system header.
  std::string read_marker(std::string_view line) {
    const size_t open = line.find('"');
    const size_t close = line.rfind('"');
    const std::string name = unescaped(line.substr(open + 1, close - open - 1));
    const std::string_view flags = line.substr(close + 1);
    const auto [known, is_new] = offsets_.try_emplace(name);
    std::optional<int>& offset = known->second;
    // The first marker names the copy that was compiled.
    const bool is_copy = offsets_.size() == 2;
    std::error_code ignored;
    if (is_new && !is_copy && !contains(flags, '3') && fs::is_regular_file(name, ignored))
      offset = text_.add(name, text_.next_offset());
    is_users_ = offset.has_value();
    if (!offset) return std::string(line);
    // A raw string of the program's may hold anything that looks like a marker.
    int number = 0;
    std::from_chars(line.begin() + 2, line.end(), number);
    number_ = *offset + std::clamp(number, 0, 1 << 30);
    return fmt::format("# {} \"{}\"{}", number_, kTracedFileName, flags);
  }

  void note_macros(std::string_view code, int number) {
    for (const SourceToken word : tokens_of(code)) {
      const auto found = definitions_.find(word);
      if (found == definitions_.end()) continue;
      std::vector<ProgramText::Macro>& used = text_.macros[number];
      if (std::ranges::count(used, word, &ProgramText::Macro::name) > 0) continue;
      used.push_back(found->second.macro);
      note_macros(found->second.body, number);
    }
  }

  ProgramText& text_;
  /// Nothing for a file that is not the user's.
  std::map<std::string, std::optional<int>> offsets_;
  std::map<std::string_view, Definition> definitions_;
  std::map<int, std::string> expanded_;
  bool is_users_ = false;
  int number_ = 0;
};

}  // namespace

std::string read_preprocessed(std::string_view output, ProgramText& text) {
  PreprocessedReader reader(text);
  std::string traced;
  for (const std::string_view line : split(output, '\n'))
    traced.append(reader.read(line)).push_back('\n');
  reader.finish();
  return traced;
}

}  // namespace sharkcheck
