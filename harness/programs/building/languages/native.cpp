// C and C++. The source is compiled once, and linked into the plain program and into a warm host.

#include "harness/programs/building/languages/native.h"

#include <fmt/format.h>

#include <array>

#include "harness/programs/building/languages/cache.h"
#include "harness/programs/building/languages/object_file.h"
#include "harness/programs/building/languages/portable.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// What follows "-std=gnu". The judge offers all three for C++, and older code may call a global
/// "size" or "byte", which C++17 took.
constexpr std::array kCStandards = {"11"};
constexpr std::array kCxxStandards = {"++17", "++20", "++14"};

/// Old C that the judge's gcc only warns of, and gcc 14 and clang 16 refuse.
constexpr std::string_view kOldC =
    "-Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion -Wno-return-type "
    "-Wno-incompatible-pointer-types -Wno-return-mismatch -Wno-declaration-missing-parameter-type";

/// More optimisation would take longer, and turn comparisons into arithmetic.
constexpr std::string_view kProbingFlags = "-O1 -fsanitize-coverage=trace-pc,trace-cmp";

Words compiler_for(const BuildOptions& options, bool is_cxx, std::string_view standard) {
  const std::string compiler = is_cxx ? find_tool(options.cxx, {"g++", "clang++", "c++"}, "g++")
                                      : find_tool(options.cc, {"gcc", "clang", "cc"}, "gcc");
  // gcc 9 knows C++20 only by its draft name.
  const std::string judges =
      "-O2 -std=gnu" + replaced(standard, "20", "2a") + " -DONLINE_JUDGE -DBOJ";
  return Words{compiler} + split_words(is_cxx ? "" : kOldC) + flags_or(options, judges);
}

/// The program's uses of these go to hosted_NAME in hosts/native_host.c.
constexpr std::string_view kHostedFunctions =
    "main exit atexit __cxa_atexit fclose setbuf setvbuf read write";

class NativeBuild {
 public:
  NativeBuild(const NativeForm& form, const BuildOptions& options)
      : source_(form.source),
        options_(options),
        is_cxx_(form.is_cxx),
        compiler_(form.compiler[0]),
        flags_(Words(form.compiler.begin() + 1, form.compiler.end()) + Words{"-fno-lto"}),
        // The user's flags may link files of any kind, which can change from run to run.
        cache_(options.flags ? BuildCache(scratch()) : BuildCache(options, scratch())) {}

  Recipe finish() && {
    if (options_.sanitize) {
      use_sanitizers();
    } else {
      recipe_.crash_advice = say("--sanitize may say where and why.");
    }
    const fs::path folder = build_plain();
    recipe_.plain = {folder / "program"};
    const ObjectFile object(folder / "program.o");
    if (object.opens_files()) recipe_.warnings.emplace_back(say(kOpensFilesWarning));
    if (options_.warm && !options_.sanitize) add_warm_modes(folder, object);
    return std::move(recipe_);
  }

 private:
  const fs::path& scratch() const { return recipe_.scratch->path(); }

  void compile(const Words& arguments) const {
    run_tool(Words{compiler_} + arguments, scratch(), does_not_compile(source_.name()), {},
             options_.deadline, options_.file_log);
  }

  void use_sanitizers() {
    flags_ = flags_ + Words{"-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"};
    recipe_.sanitized = true;
    recipe_.memory_allowance = 1024 * kMegabyte;
    // An error inside a library's header is traced back to the user's line by its stack.
    recipe_.environment = {"ASAN_OPTIONS=detect_leaks=0", "UBSAN_OPTIONS=print_stacktrace=1"};
  }

  fs::path build_plain() const {
    const std::string copy = recipe_.copies() / (is_cxx_ ? "program.cpp" : "program.c");
    write_file(copy, source_.text);
    const Words probing = split_words(options_.copy == CopyKind::kProbed ? kProbingFlags : "");
    const Words input = Words{"-iquote", source_.folder(), copy} + flags_ + probing;
    // The preprocessed text stands for every header that the program includes.
    const fs::path expanded = scratch() / "expanded";
    compile(input + Words{"-E", "-P", "-o", expanded});
    const Words inputs = {identity_of(compiler_),
                          source_.text,
                          read_file(expanded, 256 * kMegabyte),
                          std::string(host_source("native_freopen.c")),
                          std::string(host_source("native_started.c")),
                          std::string(host_source("native_order.cc"))};
    return cache_.folder_for(inputs + flags_ + probing, [&](const fs::path& folder) {
      compile(input + Words{"-c", "-o", folder / "program.o"});
      link({folder / "program.o"}, ObjectFile(folder / "program.o"), folder / "program");
    });
  }

  void link(Words inputs, const ObjectFile& object, const fs::path& executable) const {
    if (object.reopens_files()) inputs.push_back(part("native_freopen.c"));
    if (options_.sanitize) inputs.push_back(part("native_started.c"));
    if (object.prints_out_of_order()) inputs.push_back(part("native_order.cc"));
    if (options_.copy == CopyKind::kProbed) inputs.push_back(part("native_probe.c"));
    const Words arguments = inputs + flags_ + Words{"-lm", "-o", executable};
    try {
      // At a random address, the program may lie where older sanitizers put their heap.
      if (options_.sanitize) return compile(arguments + Words{"-no-pie"});
    } catch (const BuildError&) {
      if (interrupted()) throw;  // Else the user's flags need a movable program.
    }
    compile(arguments);
  }

  std::string part(const std::string& name) const {
    return host_object(name, compiler_, options_, scratch());
  }

  fs::path build_host(const fs::path& plain_folder, const ObjectFile& object) const {
    Words parts = {part("native_host.c")};
    if (is_cxx_) parts.push_back(part("native_streams.cc"));
    const Words inputs = parts + Words{plain_folder, std::string(host_source("native_probe.c")),
                                       std::string(host_source("probe.h")),
                                       std::string(host_source("native_state.ld"))};
    const auto build = [&](const fs::path& folder) {
      const std::string gathered = scratch() / "gathered.o";
      run_tool({find_tool("", {"ld"}, "binutils"), "-r", "-d", "--force-group-allocation", "-T",
                write_host_source("native_state.ld", scratch()), plain_folder / "program.o", "-o",
                gathered},
               scratch(), say("{tool} failed", {{"tool", "ld"}}));
      // All else of the program's is hidden, lest a global called "time" be taken for the
      // library's.
      Words rename = {find_tool("", {"objcopy"}, "binutils"),
                      gathered,
                      "--wildcard",
                      "--keep-global-symbol=hosted_*",
                      "--keep-global-symbol=_Z*",
                      "--keep-global-symbol=DW.ref.*",
                      "--redefine-sym=_ZNSt8ios_base15sync_with_stdioEb=hosted_sync_with_stdio"};
      for (const std::string_view name : split(kHostedFunctions, ' ')) {
        // A program may have a read() or write() of its own.
        if (name != "main" && !object.imports.contains(std::string(name))) continue;
        rename.push_back(fmt::format("--redefine-sym={}=hosted_{}", name,
                                     name.substr(name.find_first_not_of('_'))));
      }
      run_tool(rename, scratch(), say("{tool} failed", {{"tool", "objcopy"}}));
      link(Words{gathered, "-Wl,-z,now"} + parts, object, folder / "host");
    };
    return cache_.folder_for(inputs, build) / "host";
  }

  void add_warm_modes(const fs::path& plain_folder, const ObjectFile& object) {
    Message reason = object.why_not_forkable();
    fs::path host;
    try {
      if (reason.empty()) host = build_host(plain_folder, object);
    } catch (const BuildError& error) {
      if (interrupted()) throw;
      reason = say("its host does not build ({reason})", {{"reason", in_brief(error)}});
    }
    if (!reason.empty())
      return recipe_.notes.push_back(say("No warm mode: {reason}.", {{"reason", reason}}));
    reason = object.why_not_rerunnable();
    if (reason.empty()) {
      recipe_.warm.push_back({kInProcess, {host, std::string(kInProcess)}});
    } else {
      recipe_.notes.push_back(say("No in-process mode: {reason}.", {{"reason", reason}}));
    }
    recipe_.warm.push_back({kForkServer, {host, std::string(kForkServer)}});
  }

  const Source& source_;
  const BuildOptions& options_;
  bool is_cxx_;
  Recipe recipe_;
  std::string compiler_;
  Words flags_;
  BuildCache cache_;
};

/// gcc quotes a line from the user's own file, whatever its encoding. This quotes it in UTF-8.
std::string requoted(std::string_view errors, const Source& source) {
  const std::vector<std::string_view> lines = split(source.text, '\n');
  Words result;
  bool is_about_source = false;
  for (const std::string_view line : split(errors, '\n')) {
    const size_t bar = line.find(" | ");
    const size_t number = std::strtoul(std::string(line).c_str(), nullptr, 10);
    const bool is_quote = is_about_source && bar != line.npos && number - 1 < lines.size();
    if (!line.starts_with(' ') && number == 0) is_about_source = line.starts_with(source.name());
    result.emplace_back(is_quote && !source.warnings.empty()
                            ? std::string(line.substr(0, bar + 3)) +
                                  printable(replaced(lines[number - 1], "\r", ""))
                            : line);
  }
  return join(result, "\n");
}

Recipe build_as(bool is_cxx, const Source& source, const BuildOptions& options,
                const std::function<Recipe(const NativeForm&)>& build) {
  std::vector<Source> texts = {
      {source.path, line_directive(source.path) + source.text + "\n", source.warnings}};
  if (const std::optional<Source> lenient = made_portable(source, is_cxx))
    texts.push_back(*lenient);
  const std::span<const char* const> standards =
      is_cxx ? std::span<const char* const>(kCxxStandards)
                   .first(options.flags ? 1 : kCxxStandards.size())
             : kCStandards;
  std::vector<BuildAttempt> attempts;
  for (const Source& text : texts) {
    for (const char* standard : standards) {
      const auto build_form = [&, standard] {
        const NativeForm form{text, compiler_for(options, is_cxx, standard), is_cxx};
        Recipe recipe = build(form);
        recipe.language = is_cxx ? "C++" : "C";
        recipe.compiler = form.compiler;
        recipe.is_made_portable = &text != texts.data();
        recipe.warnings.insert(recipe.warnings.begin(), text.warnings.begin(), text.warnings.end());
        return recipe;
      };
      const Message warning =
          say("It does not compile as C++17, and was built as C{standard}. A judge must be told to "
              "use C{standard}.",
              {{"standard", standard}});
      const bool is_usual = standard == standards[0];
      attempts.push_back({build_form, is_usual ? "" : warning, is_usual});
    }
  }
  try {
    return first_that_builds(attempts);
  } catch (const BuildError& error) {
    const auto requote = [&](std::string_view text) { return requoted(text, source); };
    throw BuildError(
        joined({error.message().changed(requote), name_windows_functions(source)}, "\n"));
  }
}

bool looks_like_cxx(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text);
  return std::any_of(tokens.begin(), tokens.end(), [](SourceToken token) {
    return token == "namespace" || token == "std" || token == "iostream" || token == "cstdio";
  });
}

}  // namespace

Words usual_compiler(const BuildOptions& options, bool is_cxx) {
  return compiler_for(options, is_cxx, is_cxx ? kCxxStandards[0] : kCStandards[0]);
}

std::string compile_host(const std::vector<EmbeddedFile>& files, const std::string& compiler,
                         const BuildOptions& options, const fs::path& scratch) {
  Words inputs = {identity_of(compiler)};
  for (const EmbeddedFile& file : files) inputs.emplace_back(file.content);
  const std::string name(files[0].path);
  const auto build = [&](const fs::path& folder) {
    for (const EmbeddedFile& file : files) write_file(folder / file.path, file.content);
    run_tool({compiler, "-O2", "-fPIE", "-c", "-x", name.ends_with(".c") ? "c" : "c++",
              folder / name, "-o", folder / "host.o"},
             scratch, does_not_compile(name));
  };
  return BuildCache(options, scratch).folder_for(inputs, build) / "host.o";
}

std::string host_object(std::string_view name, const std::string& compiler,
                        const BuildOptions& options, const fs::path& scratch) {
  return compile_host({host_file(name), host_file("protocol.h"), host_file("probe.h")}, compiler,
                      options, scratch);
}

Recipe build_first_form(const Source& source, const BuildOptions& options,
                        const std::function<Recipe(const NativeForm&)>& build) {
  if (lowercase(source.path.extension().native()) != ".c")
    return build_as(true, source, options, build);
  usual_compiler(options, false);  // A missing C compiler is no reason to try C++.
  return first_that_builds(
      {{[&] { return build_as(false, source, options, build); }},
       {[&] { return build_as(true, source, options, build); },
        say("It is C++ in a .c file, and was built as C++."), looks_like_cxx(source)}});
}

Recipe build_native(const Source& source, const BuildOptions& options) {
  return build_first_form(
      source, options, [&](const NativeForm& form) { return NativeBuild(form, options).finish(); });
}

}  // namespace sharkcheck
