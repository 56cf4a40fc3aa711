#include "harness/programs/languages/java_source.h"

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

/// The tokens of the first argument, given those after the opening bracket.
Tokens first_argument(Tokens rest, bool with_the_others) {
  int depth = 0;
  for (size_t at = 0; at < rest.size(); ++at) {
    if (depth == 0 && (rest[at] == ")" || (rest[at] == "," && !with_the_others))) {
      return rest.first(at);
    }
    depth += rest[at] == "(" ? 1 : rest[at] == ")" ? -1 : 0;
  }
  return {};
}

/// A Java expression for a file in the current folder, named like the one in `argument`.
std::string local_file(Tokens argument) {
  const auto literal = std::find_if(argument.rbegin(), argument.rend(), is_string);
  if (literal == argument.rend()) return "\"output.txt\"";
  return "\"_" +
         std::string(literal->substr(literal->find_last_of("\"'/\\", literal->size() - 2) + 1));
}

struct Replacement {
  Tokens argument;
  std::string text;
};

/// What to do with the call, if any, whose name is tokens[at].
Replacement replacement_at(Tokens tokens, size_t at, bool needs_new) {
  constexpr const char* kInput = "\"/dev/stdin\"";
  const SourceToken name = tokens[at];
  const bool is_call = needs_new ? is_one_of(tokens[at - 1], {"new", "."})
                                 : !is_one_of(tokens[at - 1], {"fun", "class"});
  if (tokens[at + 1] != "(" || !is_call) return {};
  const Tokens rest = tokens.subspan(at + 2);
  const Tokens first = first_argument(rest, false);
  const auto mentions = [&](SourceToken part) {
    return std::any_of(first.begin(), first.end(),
                       [&](SourceToken token) { return token.find(part) != SourceToken::npos; });
  };
  if (first.empty() || mentions("FileDescriptor") || mentions("\"/dev/std")) return {};

  if (is_one_of(name, {"FileInputStream", "FileReader", "RandomAccessFile"}))
    return {first, kInput};
  if (is_one_of(name, {"getResource", "getResourceAsStream", "getSystemResource",
                       "getSystemResourceAsStream"})) {
    return {first, '"' + std::string(kBoardResource) + '"'};
  }
  if (is_one_of(name, {"FileOutputStream", "FileWriter"}) ||
      (is_one_of(name, {"PrintStream", "PrintWriter"}) &&
       (is_string(first[0]) || (first.size() > 1 && first[1] == "File")))) {
    return {first, local_file(first)};
  }
  if (name == "File" || (name == "get" && tokens[at - 2] == "Paths") ||
      (name == "of" && tokens[at - 2] == "Path")) {
    // Whether a path will be read or written shows only in its name.
    const Tokens all = first_argument(rest, true);
    const std::string local = local_file(all);
    const bool is_output =
        std::any_of(all.begin(), all.end(), is_string) && local.find("out") != std::string::npos;
    return {all, is_output ? local : kInput};
  }
  return {};
}

void redirect_files(std::string_view text, Tokens tokens, bool needs_new, JavaSource& java) {
  const char* copied = text.data();
  for (size_t at = 2; at + 2 < tokens.size(); ++at) {
    const Replacement replacement = replacement_at(tokens, at, needs_new);
    if (replacement.argument.empty()) continue;
    const char* start = replacement.argument.front().data();
    java.text.append(copied, start).append(replacement.text);
    copied = replacement.argument.back().data() + replacement.argument.back().size();
    java.text.append(std::count(start, copied, '\n'), '\n');
    java.opens_files = true;
    at += 1 + replacement.argument.size();
  }
  java.text.append(copied, text.data() + text.size());
}

}  // namespace

JavaSource survey_java(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text, Syntax::kCLike);
  JavaSource java;
  find_declarations(tokens, java);
  redirect_files(source.text, tokens, true, java);
  return java;
}

JavaSource survey_kotlin(const Source& source) {
  JavaSource kotlin;
  redirect_files(source.text, tokens_of(source.text, Syntax::kCLike), false, kotlin);
  return kotlin;
}

}  // namespace sharkcheck
