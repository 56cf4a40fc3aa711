#include "harness/programs/locate/syntax/parser.h"

#include <map>

#include "harness/programs/building/languages/jvm.h"
#include "harness/programs/building/languages/native.h"
#include "harness/programs/building/languages/portable.h"
#include "support/embedded.h"

namespace sharkcheck {

std::span<const EmbeddedFile> parser_files();

namespace syntax {
namespace {

constexpr const char* kFailure = marked("its parser failed");

std::string_view host_text(std::string_view name) { return embedded_content(parser_files(), name); }

std::string write_host(std::string_view name, const fs::path& scratch) {
  write_file(scratch / name, host_text(name));
  return scratch / name;
}

/// The system's packages are for the system's Python, which may not be the first on PATH.
std::string python_with_libclang(const fs::path& scratch) {
  for (const char* python : {"/usr/bin/python3", "python3"}) {
    try {
      run_tool({"/usr/bin/env", python, "-c", "import clang.cindex"}, scratch, say(kFailure));
      return python;
    } catch (const BuildError&) {
      continue;
    }
  }
  throw BuildError(
      say("C and C++ are parsed with libclang's Python bindings, which are missing. On Debian and "
          "Ubuntu, install the package python3-clang"));
}

Words native_flags(const Source& main, bool is_cxx, const BuildOptions& options,
                   const fs::path& scratch) {
  // The headers and macros that made_portable() puts first must not move the program's text.
  const std::optional<Source> lenient = made_portable(main, is_cxx);
  const fs::path prelude = scratch / "prelude.h";
  write_file(prelude, lenient ? lenient->text.substr(0, lenient->text.find("#line")) : "");
  const Words compiler = usual_compiler(options, is_cxx);
  return Words{"-x", is_cxx ? "c++" : "c", "-w", "-ferror-limit=0", "-include", prelude} +
         Words(compiler.begin() + 1, compiler.end());
}

std::string java_class_path(const BuildOptions& options, const fs::path& scratch) {
  // JDK 8 keeps the compiler's classes off the class path.
  const fs::path javac = fs::canonical(find_tool(options.javac, {"javac"}, "default-jdk-headless"));
  const fs::path jar = javac.parent_path().parent_path() / "lib/tools.jar";
  const std::string tools = is_there(jar) ? class_path_entry(jar) : "";
  return compile_java({{"ParseJava.java", host_text("ParseJava.java")}}, tools, options, scratch);
}

}  // namespace

std::optional<Dialect> dialect_named(std::string_view language) {
  static const std::map<std::string_view, Dialect> dialects = {
      {"C", Dialect::kC},         {"C++", Dialect::kCxx},
      {"Java", Dialect::kJava},   {"Python", Dialect::kPython},
      {"PyPy", Dialect::kPython}, {"JavaScript", Dialect::kJavaScript}};
  const auto found = dialects.find(language);
  return found == dialects.end() ? std::nullopt : std::optional(found->second);
}

Tree parse(const Source& file, const Source& main, Dialect dialect, const BuildOptions& options) {
  const ScratchFolder folder;
  const fs::path& scratch = folder.path();
  const Words paths = {scratch / "copy", scratch / "tree"};
  write_file(paths[0], file.text);
  Words command;
  if (is_native(dialect)) {
    write_file(scratch / "main", main.text);
    command = Words{"/usr/bin/env", python_with_libclang(scratch),
                    write_host("parse_native.py", scratch)} +
              paths + Words{fs::absolute(file.path), scratch / "main", fs::absolute(main.path)} +
              native_flags(main, dialect == Dialect::kCxx, options, scratch);
  } else if (dialect == Dialect::kPython) {
    command = Words{find_tool(options.python, {options.pypy ? "pypy3" : "python3"}, "python3"),
                    "-Wignore", write_host("parse_python.py", scratch)} +
              paths;
  } else if (dialect == Dialect::kJava) {
    command = Words{find_java(options),
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    "-cp",
                    java_class_path(options, scratch),
                    "sharkcheck.ParseJava"} +
              paths;
  } else {
    command = Words{find_tool(options.node, {"node", "nodejs"}, "nodejs"), "--expose-internals",
                    write_host("parse_javascript.cjs", scratch)} +
              paths;
  }
  run_tool(command, scratch, say(kFailure), {kUtf8Locale, "NODE_PATH=/usr/share/nodejs"},
           options.deadline);
  return {dialect, file.text, read_file(paths[1], 256 * kMegabyte)};
}

}  // namespace syntax
}  // namespace sharkcheck
