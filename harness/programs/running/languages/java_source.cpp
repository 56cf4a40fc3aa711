#include "harness/programs/running/languages/java_source.h"

#include "support/text.h"

namespace sharkcheck {

JavaSource survey_java(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text);
  JavaSource java;
  int depth = 0;
  bool is_public = false;
  for (size_t at = 0; at + 1 < tokens.size(); ++at) {
    const SourceToken token = tokens[at];
    depth += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (depth > 0) continue;
    if (token == "void" && tokens[at + 1] == "main") return {.is_compact = true};
    if (is_public && tokens[at - 1] != "." &&
        (token == "class" || token == "interface" || token == "enum" || token == "record")) {
      java.file_name = replaced(tokens[at + 1], "/", "_") + ".java";
    }
    is_public = token == "public" || (is_public && token != "}");
  }
  return java;
}

}  // namespace sharkcheck
