#include "harness/programs/building/languages/portable.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "support/text.h"

namespace sharkcheck {
namespace {

/// A standard header, and the names that call for it. Only those named are added, because each
/// brings in more names that could clash with the program's own.
struct Header {
  std::string_view c_name, cxx_name, names;
};
constexpr Header kHeaders[] = {
    {"stdio.h", "cstdio", "scanf printf puts getchar freopen stdin stdout scanf_s printf_s FILE"},
    {"stdlib.h", "cstdlib", "abs exit malloc calloc free qsort atoi"},
    {"string.h", "cstring", "memcpy memmove memset memcmp strlen strcmp strcpy memcpy_s"},
    {"limits.h", "climits", "INT_MAX INT_MIN LLONG_MAX LLONG_MIN"},
    {"stdint.h", "cstdint", "int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t"},
    {"assert.h", "cassert", "assert"},
    {"math.h", "cmath", "pow sqrt floor ceil fmax fmin"},
    {"", "iostream", "cin cout cerr endl"},
    {"", "algorithm", "sort stable_sort max min max_element min_element fill copy find reverse"},
    {"", "utility", "pair make_pair swap"},
    {"", "tuple", "tuple make_tuple tie"},
    {"", "numeric", "accumulate iota"},
    {"", "limits", "numeric_limits"},
    {"", "functional", "function greater"},
    {"", "memory", "unique_ptr shared_ptr"},
    {"", "sstream", "stringstream istringstream ostringstream"},
    {"", "queue", "queue priority_queue"},
};
/// Each of these has a header of its own name.
constexpr std::string_view kContainers =
    "string vector array deque list stack map set unordered_map unordered_set bitset optional";

/// Microsoft's names, as macros. The sizes that scanf_s takes after a %s or %c are left over.
constexpr std::string_view kMicrosoftNames[] = {
    "scanf_s scanf",
    "fscanf_s fscanf",
    "sscanf_s sscanf",
    "printf_s printf",
    "fprintf_s fprintf",
    "fopen_s(file, ...) ((*(file) = fopen(__VA_ARGS__)) == 0)",
    "freopen_s(file, ...) ((*(file) = freopen(__VA_ARGS__)) == 0)",
    "memcpy_s(to, room, from, n) ((n) <= (room) ? !memcpy(to, from, n) : (__builtin_abort(), 1))",
    "_countof(array) (sizeof(array) / sizeof *(array))",
    "__max(a, b) ((a) > (b) ? (a) : (b))",
    "__min(a, b) ((a) < (b) ? (a) : (b))",
    "__int64 long long",
    "errno_t int",
};

/// What Visual Studio's project wizard includes, and a solution does not need.
constexpr std::string_view kWindowsHeaders =
    "pch.h stdafx.h framework.h targetver.h sdkddkver.h tchar.h conio.h windows.h";

/// Of those headers. They wait for a key, sleep or draw, which nothing here can stand in for.
constexpr std::string_view kWindowsFunctions =
    "getch _getch getche _getche kbhit _kbhit Sleep GetTickCount GetTickCount64 GetStdHandle "
    "SetConsoleCursorPosition SetConsoleTextAttribute QueryPerformanceCounter ZeroMemory "
    "CopyMemory";

class PortableCopy {
 public:
  explicit PortableCopy(const Source& source) : result_{source.path, "", source.warnings} {
    add_with_headers(source);
    tokens_ = tokens_of(body_);
  }

  Source finish(bool is_cxx) && {
    add_standard_headers(is_cxx);
    add_microsoft_names();
    constexpr std::array<SourceToken, 3> kVoidMain = {"void", "main", "("};
    const auto main =
        std::search(tokens_.begin(), tokens_.end(), kVoidMain.begin(), kVoidMain.end());
    if (is_cxx && main != tokens_.end()) {
      warn(say("Its main returns void."));
      body_.insert(main[1].data() - body_.data(), "void_");
      body_ += "int main() { void_main(); }\n";
    }
    result_.text += body_;
    return std::move(result_);
  }

 private:
  void add_with_headers(const Source& file) {
    body_ += line_directive(file.path);
    size_t number = 0;
    for (const std::string_view line : split(file.text, '\n')) {
      ++number;
      if (replace_include(line, file)) {
        body_ += line_directive(file.path, number + 1);
      } else {
        body_.append(line).append("\n");
      }
    }
  }

  /// False if `line` is to stay as it is.
  bool replace_include(std::string_view line, const Source& file) {
    const std::vector<SourceToken> words = tokens_of(line);
    if (words.size() < 3 || words[0] != "#" || words[1] != "include") return false;
    const std::string_view rest = line.substr(words[2].data() + 1 - line.data());
    const std::string name(rest.substr(0, rest.find_first_of("\">")));
    std::error_code ignored;
    if (is_string(words[2]) && fs::is_regular_file(file.folder() / name, ignored)) {
      if (!local_headers_.insert(fs::canonical(file.folder() / name, ignored)).second) return true;
      const Source header = read_source(file.path.parent_path() / name);
      if (!header.warnings.empty())
        warn(say("Its header {name} is not plain UTF-8.", {{"name", name}}));
      add_with_headers(header);
      return true;
    }
    included_.insert(name);
    if (!is_among(lowercase(name), kWindowsHeaders)) return false;
    warn(say("It includes {name}, which is not there.", {{"name", name}}));
    return true;
  }

  bool uses(std::string_view names) const {
    const auto wanted = split(names, ' ');
    return std::find_first_of(tokens_.begin(), tokens_.end(), wanted.begin(), wanted.end()) !=
           tokens_.end();
  }

  void add_standard_headers(bool is_cxx) {
    if (included_.contains("bits/stdc++.h")) return;
    std::vector<Header> headers(std::begin(kHeaders), std::end(kHeaders));
    for (const std::string_view name : split(kContainers, ' ')) headers.push_back({"", name, name});
    std::vector<std::string> added;
    for (const Header& header : headers) {
      const std::string_view name = is_cxx ? header.cxx_name : header.c_name;
      if (name.empty() || included_.contains(header.c_name) || included_.contains(name)) continue;
      if (!uses(header.names)) continue;
      added.push_back(fmt::format("<{}>", name));
      result_.text += "#include " + added.back() + "\n";
    }
    if (!added.empty())
      warn(say("It seems to use {headers} without an #include.", {{"headers", join(added, ", ")}}));
  }

  void add_microsoft_names() {
    for (const std::string_view macro : kMicrosoftNames) {
      const std::string_view name = macro.substr(0, macro.find_first_of("( "));
      if (!uses(name)) continue;
      result_.text += fmt::format("#define {}\n", macro);
      warn(say("It uses {name}, which only Visual C++ has.", {{"name", name}}));
    }
  }

  void warn(const Message& fact) {
    result_.warnings.push_back(
        joined({fact.changed(printable_line), say("A judge may refuse that.")}));
  }

  Source result_;
  std::string body_;
  std::vector<SourceToken> tokens_;
  std::set<fs::path> local_headers_;
  std::set<std::string, std::less<>> included_;
};

}  // namespace

std::optional<Source> made_portable(const Source& source, bool is_cxx) {
  Source result = PortableCopy(source).finish(is_cxx);
  if (result.warnings.size() == source.warnings.size()) return std::nullopt;
  return result;
}

Message name_windows_functions(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text);
  std::vector<std::string> called;
  for (const std::string_view name : split(kWindowsFunctions, ' ')) {
    if (std::ranges::count(tokens, name) > 0) called.emplace_back(name);
  }
  return called.empty() ? ""
                        : say("Only Windows has {functions}.", {{"functions", join(called, ", ")}});
}

std::string line_directive(const fs::path& path, size_t line) {
  const std::string name = replaced(printable_line(path.string()), "\\", "\\\\");
  return fmt::format("#line {} \"{}\"\n", line, replaced(name, "\"", "\\\""));
}

}  // namespace sharkcheck
