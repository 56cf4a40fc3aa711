// C and C++. The source is compiled once, and linked into the plain program and into a warm host.

#include <fmt/format.h>

#include <array>

#include "harness/programs/languages/cache.h"
#include "harness/programs/languages/languages.h"
#include "harness/programs/languages/object_file.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

struct Dialect {
  const char* name;
  const char* extension;
  /// What follows "-std=gnu".
  const char* standard;
  bool is_cxx;
};
constexpr Dialect kC{"C", ".c", "11", false};
constexpr Dialect kCxx{"C++", ".cpp", "++17", true};
/// The judge offers these too. Older code may call a global "size" or "byte", which C++17 took.
constexpr std::array<Dialect, 2> kOtherCxx = {
    {{"C++", ".cpp", "++20", true}, {"C++", ".cpp", "++14", true}}};

std::string judge_flags(const Dialect& dialect) {
  return fmt::format("-O2 -std=gnu{} -DONLINE_JUDGE -DBOJ", dialect.standard);
}

std::string find_compiler(const BuildOptions& options, bool is_cxx) {
  return is_cxx ? find_tool(options.cxx, {"g++", "clang++", "c++"}, "g++")
                : find_tool(options.cc, {"gcc", "clang", "cc"}, "gcc");
}

/// The program's uses of these go to hosted_NAME in hosts/native_host.c.
constexpr std::string_view kHostedFunctions =
    "main exit atexit __cxa_atexit fclose setbuf setvbuf read write";

/// Makes the compiler's messages name the user's file, and not the copy.
std::string line_directive(const fs::path& path) {
  std::string directive = "#line 1 \"";
  for (const char character : printable_line(path.string())) {
    if (character == '"' || character == '\\') directive += '\\';
    directive += character;
  }
  return directive + "\"\n";
}

class NativeBuild {
 public:
  NativeBuild(const Source& source, const BuildOptions& options, const Dialect& dialect)
      : source_(source),
        options_(options),
        dialect_(dialect),
        compiler_(find_compiler(options, dialect.is_cxx)),
        flags_(flags_or(options, judge_flags(dialect)) + Words{"-fno-lto"}),
        cache_(options, scratch()) {}

  Recipe finish() && {
    recipe_.language = dialect_.name;
    recipe_.warnings = source_.warnings;
    if (options_.sanitize) {
      use_sanitizers();
    } else {
      recipe_.crash_advice = " --sanitize may say where and why.";
    }
    const fs::path folder = build_plain();
    recipe_.plain = {folder / "program"};
    const ObjectFile object(folder / "program.o");
    if (object.opens_files()) recipe_.warnings.emplace_back(kOpensFilesWarning);
    if (options_.warm && !options_.sanitize) add_warm_modes(folder, object);
    return std::move(recipe_);
  }

 private:
  const fs::path& scratch() const { return recipe_.scratch->path(); }

  void compile(const Words& arguments) const {
    run_tool(Words{compiler_} + arguments, scratch(), source_.name() + " does not compile");
  }

  void use_sanitizers() {
    flags_ = flags_ + Words{"-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"};
    recipe_.sanitized = true;
    recipe_.memory_allowance = 1024 * kMegabyte;
    recipe_.environment = {"ASAN_OPTIONS=detect_leaks=0", "UBSAN_OPTIONS=print_summary=0"};
  }

  fs::path build_plain() const {
    const std::string text = line_directive(source_.path) + source_.text + "\n";
    const std::string copy = scratch() / "source" / fmt::format("program{}", dialect_.extension);
    write_file(copy, text);
    const Words input = Words{"-iquote", source_.folder(), copy} + flags_;
    // The preprocessed text stands for every header that the program includes.
    const fs::path expanded = scratch() / "expanded";
    compile(input + Words{"-E", "-P", "-o", expanded});
    const Words inputs = {identity_of(compiler_), text, read_file(expanded, 256 * kMegabyte),
                          std::string(host_source("native_files.c"))};
    return cache_.folder_for(inputs + flags_, [&](const fs::path& folder) {
      compile(input + Words{"-c", "-o", folder / "program.o"});
      link({folder / "program.o"}, ObjectFile(folder / "program.o"), folder / "program");
    });
  }

  void link(Words inputs, const ObjectFile& object, const fs::path& executable) const {
    if (object.opens_files()) inputs.push_back(host_object("native_files.c"));
    compile(inputs + flags_ + Words{"-lm", "-o", executable});
  }

  /// Compiled once for all programs.
  std::string host_object(const std::string& name) const {
    const Words inputs = {identity_of(compiler_), std::string(host_source(name)),
                          std::string(host_source("protocol.h"))};
    const auto build = [&](const fs::path& folder) {
      write_host_source("protocol.h", folder);
      compile({"-O2", "-fPIE", "-c", "-x", name.ends_with(".c") ? "c" : "c++",
               write_host_source(name, folder), "-o", folder / "host.o"});
    };
    return cache_.folder_for(inputs, build) / "host.o";
  }

  fs::path build_host(const fs::path& plain_folder, const ObjectFile& object) const {
    Words parts = {host_object("native_host.c")};
    if (dialect_.is_cxx) parts.push_back(host_object("native_streams.cc"));
    const Words inputs = parts + Words{plain_folder, std::string(host_source("native_state.ld"))};
    const auto build = [&](const fs::path& folder) {
      const std::string gathered = scratch() / "gathered.o";
      run_tool({find_tool("", {"ld"}, "binutils"), "-r", "-d", "--force-group-allocation", "-T",
                write_host_source("native_state.ld", scratch()), plain_folder / "program.o", "-o",
                gathered},
               scratch(), "ld failed");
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
      run_tool(rename, scratch(), "objcopy failed");
      link(Words{gathered, "-Wl,-z,now"} + parts, object, folder / "host");
    };
    return cache_.folder_for(inputs, build) / "host";
  }

  void add_warm_modes(const fs::path& plain_folder, const ObjectFile& object) {
    std::string objection = object.objection_to_forking();
    fs::path host;
    try {
      if (objection.empty()) host = build_host(plain_folder, object);
    } catch (const BuildError& error) {
      if (interrupted()) throw;
      objection = "its host does not build (" + printable_line(tail(error.what(), 200)) + ")";
    }
    if (!objection.empty()) return recipe_.notes.push_back("No warm mode: " + objection + ".");
    objection = object.objection_to_rerunning();
    if (objection.empty()) {
      recipe_.warm.push_back({kInProcess, {host, std::string(kInProcess)}});
    } else {
      recipe_.notes.push_back("No in-process mode: " + objection + ".");
    }
    recipe_.warm.push_back({kForkServer, {host, std::string(kForkServer)}});
  }

  const Source& source_;
  const BuildOptions& options_;
  const Dialect& dialect_;
  Recipe recipe_;
  std::string compiler_;
  Words flags_;
  BuildCache cache_;
};

std::optional<Recipe> build_in_other_standard(const Source& source, const BuildOptions& options) {
  for (const Dialect& dialect : kOtherCxx) {
    if (options.flags || interrupted()) break;
    try {
      Recipe recipe = NativeBuild(source, options, dialect).finish();
      recipe.warnings.push_back(fmt::format(
          "It does not compile as C++17, and was built as C{0}. Choose C{0} on the judge.",
          dialect.standard));
      return recipe;
    } catch (const BuildError&) {
      continue;  // The error to show is that of the default standard.
    }
  }
  return std::nullopt;
}

bool looks_like_cxx(const Source& source) {
  const std::vector<SourceToken> tokens = tokens_of(source.text, Syntax::kCLike);
  return std::any_of(tokens.begin(), tokens.end(), [](SourceToken token) {
    return token == "namespace" || token == "std" || token == "iostream" || token == "cstdio";
  });
}

}  // namespace

std::vector<Words> native_compilers(const BuildOptions& options, bool is_cxx) {
  const Words compiler = {find_compiler(options, is_cxx)};
  std::vector<Words> commands = {compiler + flags_or(options, judge_flags(is_cxx ? kCxx : kC))};
  if (!is_cxx || options.flags) return commands;
  for (const Dialect& dialect : kOtherCxx) {
    commands.push_back(compiler + split_words(judge_flags(dialect)));
  }
  return commands;
}

Recipe build_cxx(const Source& source, const BuildOptions& options) {
  try {
    return NativeBuild(source, options, kCxx).finish();
  } catch (const BuildError&) {
    std::optional<Recipe> recipe = build_in_other_standard(source, options);
    if (!recipe) throw;
    return std::move(*recipe);
  }
}

Recipe build_c(const Source& source, const BuildOptions& options) {
  NativeBuild as_c(source, options, kC);
  try {
    return std::move(as_c).finish();
  } catch (const BuildError& c_error) {
    try {
      Recipe recipe = build_cxx(source, options);
      recipe.warnings.emplace_back("It is C++ in a .c file, and was built as C++.");
      return recipe;
    } catch (const BuildError&) {
      if (looks_like_cxx(source)) throw;
      throw BuildError(c_error.what());
    }
  }
}

}  // namespace sharkcheck
