#include "harness/programs/running/languages/java_source.h"

#include <algorithm>
#include <span>

#include "support/text.h"

namespace sharkcheck {
namespace {

using Tokens = std::span<const SourceToken>;

bool is_one_of(SourceToken token, std::initializer_list<SourceToken> words) {
  return std::find(words.begin(), words.end(), token) != words.end();
}

/// Whether the declaration of which tokens[at] is part starts with `modifier`, among others.
bool has_modifier(Tokens tokens, size_t at, SourceToken modifier) {
  while (at > 0 && !is_one_of(tokens[at], {";", "{", "}", modifier})) --at;
  return tokens[at] == modifier;
}

void find_declarations(Tokens tokens, JavaSource& java) {
  std::vector<std::string> scopes;  // One for each open brace: the type's name, if it opens one.
  std::string declared;
  bool is_public = false;
  for (size_t at = 0; at + 3 < tokens.size(); ++at) {
    const SourceToken token = tokens[at];
    if (token == "package" && scopes.empty()) {
      while (++at < tokens.size() && tokens[at] != ";") java.package += tokens[at];
    } else if (token == "public") {
      is_public = scopes.empty();
    } else if (is_one_of(token, {"class", "interface", "enum"}) ||
               (token == "record" && is_one_of(tokens[at + 2], {"(", "<"}))) {
      if (at > 0 && tokens[at - 1] == ".") continue;
      declared = tokens[at + 1];
      if (std::exchange(is_public, false)) java.public_type = declared;
    } else if (token == "{") {
      scopes.push_back(std::exchange(declared, ""));
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    } else if (token == "void" && tokens[at + 1] == "main" && tokens[at + 2] == "(") {
      const std::string owner = join(scopes, "$");
      const bool is_better =
          owner == "Main" || (owner == java.public_type && java.main_class != "Main");
      java.is_compact = java.is_compact || scopes.empty();
      const bool is_classic = has_modifier(tokens, at, "static") && tokens[at + 3] != ")";
      // A helper may be called main too.
      if (java.has_classic_main && !is_classic) continue;
      if (java.main_class.empty() || is_better || is_classic != java.has_classic_main) {
        java.main_class = owner;
        java.has_classic_main = is_classic;
      }
    }
  }
  if (java.is_compact) java.main_class = java.public_type = "Main";
}

/// The tokens up to the closing bracket, given those after the opening one.
Tokens arguments_in(Tokens rest) {
  int depth = 0;
  for (size_t at = 0; at < rest.size(); ++at) {
    depth += rest[at] == "(" ? 1 : rest[at] == ")" ? -1 : 0;
    if (depth < 0) return rest.first(at);
  }
  return {};
}

/// A class loader opens only a resource that it has found, so each is given the name of one that is
/// there.
void survey_files(std::string_view text, Tokens tokens, JavaSource& java) {
  const char* copied = text.data();
  for (size_t at = 1; at + 2 < tokens.size(); ++at) {
    if (tokens[at + 1] != "(") continue;
    const bool is_resource = is_one_of(
        tokens[at],
        {"getResource", "getResourceAsStream", "getSystemResource", "getSystemResourceAsStream"});
    const bool is_file =
        is_one_of(tokens[at], {"File", "FileInputStream", "FileReader", "FileOutputStream",
                               "FileWriter", "RandomAccessFile"}) ||
        (at > 1 && is_one_of(tokens[at - 2], {"Path", "Paths"}));
    const SourceToken first = tokens[at + 2];
    java.opens_files |=
        is_resource || (is_file && first != "FileDescriptor" && !first.starts_with("\"/dev/std"));
    const Tokens name = is_resource ? arguments_in(tokens.subspan(at + 2)) : Tokens();
    if (name.empty()) continue;
    java.text.append(copied, first.data()).append("\"").append(kBoardResource).append("\"");
    copied = name.back().data() + name.back().size();
    java.text.append(std::count(first.data(), copied, '\n'), '\n');
    at += 1 + name.size();
  }
  java.text.append(copied, text.data() + text.size());
}

}  // namespace

JavaSource survey_java(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text, Syntax::kCLike);
  JavaSource java;
  find_declarations(tokens, java);
  survey_files(source.text, tokens, java);
  return java;
}

}  // namespace sharkcheck
