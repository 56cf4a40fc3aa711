#include "harness/cli/options.h"

#include <algorithm>
#include <cstdio>
#include <random>

#include "game/reader.h"
#include "harness/campaign/check.h"
#include "harness/cli/console.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

constexpr uint64_t kMostJobs = 1024;

struct SharedOption {
  const char* group;
  Option option;
};

const std::vector<SharedOption>& shared_options() {
  static const std::vector<SharedOption> options = {
      {"",
       {"solver", "NAME...",
        "a solver or mutant:NAME; repeat it for several (default: all real solvers)"}},
      {"",
       {"command", "CMD...",
        "a shell command to check, which reads a board and prints the answer"}},
      {"@run",
       {"time", "TIME", "end the whole run within 90s, 10m or 2h; a bare number is seconds"}},
      {"@run", {"seed", "N", "repeat an earlier run (default: random, and printed)"}},
      {"@run", {"jobs", "N", "how many cores to use (default: all)"}},
      {"@run", {"shard", "I/N", "do share I, from 1, of N"}},
      {"@run", {"corpus", "DIR...", "more stored cases, used as well as the built-in corpus"}},
      {"@run",
       {"out", "DIR", "where findings and the working corpus go (default: sharkcheck-out)"}},
      {"@run", {"keep-going", "", "carry on after a failure, keeping the simplest of each kind"}},
      {"@run", {"json", "", "print one JSON object"}},
      {"@run", {"junit", "FILE", "also write a JUnit report"}},
      {"@run", {"html", "FILE", "also write a self-contained web page"}},
      {"@limits",
       {"time-limit", "TIME",
        "processor time for one board (default: the judge's for a program, 2s for a solver)"}},
      {"@limits",
       {"memory-limit", "SIZE",
        "such as 256M (default: the judge's for a program, 1G for a solver)"}},
      {"@program", {"output-limit", "SIZE", "output for one board (default: 16M)"}},
      {"@program", {"ignore-debug", "", "take the last number printed as the answer"}},
      {"@program", {"fresh", "", "start a new process for every board"}},
      {"@program",
       {"flags", "FLAGS", "replace the judge's compiler or runtime flags; write --flags='-O0 -g'"}},
      {"@program", {"cc", "PATH", "the C compiler"}},
      {"@program", {"cxx", "PATH", "the C++ compiler"}},
      {"@program", {"python", "PATH", "the Python interpreter"}},
      {"@program", {"pypy", "", "run Python with PyPy"}},
      {"@program", {"javac", "PATH", "the Java compiler"}},
      {"@program", {"java", "PATH", "the Java runtime"}},
      {"@program", {"node", "PATH", "the JavaScript runtime"}},
      {"@program", {"cache", "DIR", "where builds are kept (default: ~/.cache/sharkcheck)"}},
  };
  return options;
}

Shard read_shard(const Arguments& arguments) {
  Shard shard;
  const std::optional<std::string> text = arguments.text("shard");
  int length = 0;
  if (text && (std::sscanf(text->c_str(), "%6d/%6d%n", &shard.index, &shard.count, &length) != 2 ||
               static_cast<size_t>(length) != text->size() || shard.index < 1 ||
               shard.index > shard.count)) {
    arguments.reject("shard", "I/N with I from 1 to N, such as 1/4");
  }
  return shard;
}

}  // namespace

std::vector<Option> options_named(const std::vector<std::string>& names,
                                  const std::vector<Option>& own) {
  std::vector<Option> options = own;
  for (const std::string& name : names) {
    for (const SharedOption& shared : shared_options()) {
      if (shared.group == name || shared.option.name == name) options.push_back(shared.option);
    }
  }
  return options;
}

uint64_t read_seed(const Arguments& arguments) {
  // Nine digits are easy to type, and exact in any JSON reader.
  return arguments.number("seed", 0, UINT64_MAX).value_or(std::random_device()() % 1'000'000'000);
}

int read_jobs(const Arguments& arguments) {
  return static_cast<int>(arguments.number("jobs", 1, kMostJobs).value_or(available_cores()));
}

SessionOptions read_session(const Arguments& arguments) {
  SessionOptions options;
  options.seed = read_seed(arguments);
  options.time = arguments.seconds("time");
  options.jobs = read_jobs(arguments);
  options.shard = read_shard(arguments);
  for (const std::string& corpus : arguments.list("corpus")) options.corpora.emplace_back(corpus);
  options.out = arguments.text("out").value_or(options.out);
  if (options.out.empty()) arguments.reject("out", "a folder");
  options.always_store = arguments.has("out");
  options.keep_going = arguments.has("keep-going");
  options.invocation = invocation();
  options.on_progress = show_progress;
  return options;
}

WorkerLimits read_limits(const Arguments& arguments) {
  const WorkerLimits usual;
  return {arguments.seconds("time-limit").value_or(usual.seconds),
          arguments.bytes("memory-limit").value_or(usual.memory)};
}

ProgramOptions read_program_options(const Arguments& arguments) {
  const auto text = [&](const char* name) { return arguments.text(name).value_or(""); };
  ProgramOptions options;
  BuildOptions& build = options.build;
  build.cc = text("cc");
  build.cxx = text("cxx");
  build.python = text("python");
  build.java = text("java");
  build.javac = text("javac");
  build.node = text("node");
  build.flags = arguments.text("flags");
  build.pypy = arguments.has("pypy");
  build.cache = text("cache");
  build.warm = !arguments.has("fresh");
  options.run.time_limit = arguments.seconds("time-limit");
  options.run.memory_limit = arguments.bytes("memory-limit");
  options.run.output_limit = arguments.bytes("output-limit").value_or(options.run.output_limit);
  options.run.ignore_debug = arguments.has("ignore-debug");
  options.run.fresh = arguments.has("fresh");
  for (const Option& option : options_named({"@limits", "@program"})) {
    if (!arguments.has(option.name) || option.name == "fresh") continue;
    options.arguments += " --" + option.name +
                         (option.value.empty() ? "" : "=" + shell_quote(text(option.name.c_str())));
  }
  return options;
}

std::vector<std::string> read_solver_names(const Arguments& arguments, bool from_operands) {
  std::vector<std::string> names;
  for (const std::string& list : arguments.list("solver")) {
    if (list.empty()) arguments.reject("solver", "a name");
    for (const std::string_view name : split(list, ',')) names.emplace_back(name);
  }
  if (from_operands && names.empty()) require_operands(arguments, 0, 0);
  if (from_operands)
    names.insert(names.end(), arguments.operands().begin(), arguments.operands().end());
  return names;
}

std::vector<ProgramSource> read_programs(const Arguments& arguments,
                                         const std::vector<std::string>& paths) {
  std::vector<ProgramSource> programs = find_programs({paths.begin(), paths.end()});
  for (const std::string& command : arguments.list("command")) {
    if (trim(command).empty()) arguments.reject("command", "a command");
    programs.push_back({command, true});
  }
  return programs;
}

Case read_one_case(const std::string& file) {
  if (file == "-") return parse_case(read_file("/dev/stdin"), "stdin");
  if (fs::is_directory(file)) throw InputError(file + ": is a folder, and one case is needed");
  const std::vector<StoredCase> cases = load_cases({file});
  if (cases.size() != 1)
    throw InputError(file + ": holds " + counted(cases.size(), "case") + ", and one is needed");
  return cases[0].start;
}

void require_operands(const Arguments& arguments, size_t least, size_t most,
                      const std::string& what) {
  const std::vector<std::string>& operands = arguments.operands();
  if (operands.size() < least) throw InputError("give " + what + ". See --help.");
  if (operands.size() > most)
    throw InputError("unexpected argument '" + operands[most] + "'. See --help.");
}

}  // namespace sharkcheck
