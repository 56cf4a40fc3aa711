// C and C++. The compiler marks each statement in its assembly for the debugger. A call to the
// tracer goes in at each mark, so the program runs at nearly its own speed and is never stopped.

#include "harness/programs/building/languages/native.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "harness/programs/building/languages/object_file.h"
#include "harness/programs/locate/tracers/hosts/native_tables.h"
#include "harness/programs/locate/tracers/native_debug_info.h"
#include "harness/programs/locate/tracers/preprocessed.h"
#include "harness/programs/locate/tracers/tracers.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

#ifdef __x86_64__
constexpr bool kCanTrace = true;
#else
constexpr bool kCanTrace = false;
#endif

/// They follow the user's flags, and keep every variable at one place in its frame.
constexpr std::string_view kTracingFlags =
    "-O0 -g -w -fno-lto -fno-pie -fno-omit-frame-pointer -fno-stack-protector -fno-sanitize=all "
    "-mno-red-zone -masm=att";

/// The compiler puts the end of every return on the closing brace, which would hide the line that
/// returned.
bool only_closes(const ProgramText& text, int line) {
  return line < text.next_offset() &&
         text.lines[line].find_first_not_of("}; \t\f\v") == std::string::npos;
}

/// Adds the calls that hosts/native_tracer.c expects.
std::string with_hooks(std::string_view assembly, const ProgramText& program) {
  // The margins keep a write before the program's first global away from the tracer's own.
  std::string hooked = ".data\n.zero 4096\n.bss\n.zero 4096\n.text\n";
  const auto add_hook = [&](int line) {
    hooked += fmt::format("\tpushq ${}\n\tcall sharkcheck_hook\n", line);
  };
  std::set<int> traced_files;
  bool has_frame = false;
  bool has_hooks = false;
  for (const std::string_view whole_line : split(assembly, '\n')) {
    const std::string_view text = trim(whole_line);
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    int file = 0;
    int line = 0;
    if (word == ".file" || word == ".loc") {
      std::istringstream(std::string(text.substr(word.size()))) >> file >> line;
    }
    if (word == ".file" && contains(text, kTracedFileName)) traced_files.insert(file);
    if (word == ".cfi_def_cfa_register") has_frame = true;
    if (word == ".cfi_endproc") has_frame = has_hooks = false;
    if (has_hooks && (word == "ret" || word == "retq")) add_hook(kReturnHook);
    hooked.append(whole_line).push_back('\n');
    if (word == ".loc" && has_frame && line > 0 && traced_files.contains(file)) {
      add_hook(only_closes(program, line) ? kBraceHook : line);
      has_hooks = true;
    }
  }
  return hooked;
}

/// Fills in the text and the unread types of `traced`.
Recipe build_traced(const NativeForm& form, const BuildOptions& options, Traceable& traced) {
  const Source& source = form.source;
  const Words& compiler = form.compiler;
  Recipe recipe;
  const fs::path& scratch = recipe.scratch->path();
  const std::string stem = scratch / "program";
  const std::string copy = stem + (form.is_cxx ? ".cpp" : ".c");
  const Words flags(compiler.begin() + 1, compiler.end());
  const auto compile = [&](const Words& arguments) {
    run_tool(Words{compiler[0]} + arguments, scratch,
             say("{source} cannot be traced", {{"source", source.name()}}), {}, options.deadline);
  };
  write_file(copy, source.text);
  const std::string expanded = stem + (form.is_cxx ? ".ii" : ".i");
  const Words tracing = flags + split_words(kTracingFlags);
  compile(tracing + Words{"-iquote", source.folder(), "-E", "-dD", copy, "-o", stem + ".cpp.out"});
  ProgramText whole = traced.text;
  write_file(expanded, read_preprocessed(read_file(stem + ".cpp.out", 256 * kMegabyte), whole));
  compile(tracing + Words{"-S", expanded, "-o", stem + ".s"});
  write_file(stem + ".s", with_hooks(read_file(stem + ".s", 256 * kMegabyte), whole));
  compile({"-c", stem + ".s", "-o", stem + ".o"});

  std::vector<EmbeddedFile> tracer;
  for (const char* name :
       {"hosts/native_tracer.c", "hosts/native_tables.h", "hosts/native_memory.h",
        "hosts/native_events.h", "hosts/native_objects.h", "hosts/native_containers.h"})
    tracer.push_back(tracer_file(name));
  Words objects = {compile_host(tracer, compiler[0], options, scratch), stem + ".o"};
  if (ObjectFile(stem + ".o").reopens_files())
    objects.push_back(host_object("native_freopen.c", compiler[0], options, scratch));
  compile(objects + flags + Words{"-fno-sanitize=all", "-no-pie", "-lm", "-o", stem});
  write_file(stem + ".tables", tracer_tables_of(stem, traced.unread));
  recipe.plain = {stem};
  recipe.environment = {"SHARKCHECK_TABLES=" + stem + ".tables"};
  traced.text = std::move(whole);
  return recipe;
}

}  // namespace

Traceable trace_native(const Source& source, const BuildOptions& options) {
  if (!kCanTrace) throw BuildError(say("C and C++ programs can be traced only on x86-64"));
  Traceable traced{.text = ProgramText(source)};
  traced.recipe = build_first_form(
      source, options, [&](const NativeForm& form) { return build_traced(form, options, traced); });
  return traced;
}

}  // namespace sharkcheck
