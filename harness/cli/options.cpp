#include "harness/cli/options.h"

#include <fmt/format.h>

#include <random>

#include "game/reader.h"
#include "harness/cli/console.h"
#include "harness/programs/check/check.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

po::options_description group(const std::string& caption) {
  constexpr unsigned kWidth = 80;
  constexpr unsigned kDescriptionWidth = 54;
  return {caption, kWidth, kDescriptionWidth};
}

}  // namespace

po::options_description own_options(const Words& shared) {
  po::options_description all;
  auto add = all.add(run_options()).add(report_options()).add_options();
  add("solver", value<Words>("NAME..."),
      translation_of("a solver or mutant:NAME; repeat it for several (default: all real solvers)"));
  add("command", value<Words>("CMD..."),
      translation_of("a shell command to check, which reads a board and prints the answer"));
  add("lang", value("LANG"),
      translation_of("en or ko (default: as LANGUAGE, LC_ALL, LC_MESSAGES or LANG says)"));
  add("baseline", value("OLD"),
      translation_of(
          "excuse the failures that this earlier version has too: a program, a solver, an older "
          "build of the harness, or a folder that has each program under the same path"));
  po::options_description options = group(translation_of("Options"));
  for (const auto& option : all.options()) {
    if (std::count(shared.begin(), shared.end(), option->long_name()) > 0) options.add(option);
  }
  return options;
}

po::options_description run_options() {
  po::options_description options = group(translation_of("The run"));
  auto add = options.add_options();
  add("time", value<Seconds>("TIME"),
      translation_of("end the whole run within 90s, 10m or 2h; a bare number is seconds"));
  add("seed", value<Seed>("N"),
      translation_of("repeat an earlier run (default: random, and printed)"));
  add("jobs", value<Jobs>("N")->default_value({available_cores()}, "all"),
      translation_of("how many cores to use"));
  add("shard", value<Share>("I/N"), translation_of("do share I, from 1, of N"));
  add("corpus", value<Words>("DIR..."),
      translation_of("more stored cases, used as well as the built-in corpus"));
  add("out", value("DIR")->default_value(SessionOptions{}.out),
      translation_of("where findings and the working corpus go"));
  add("keep-going", translation_of("carry on after a failure, keeping the simplest of each kind"));
  add("strict", translation_of("exit with 3 if anything was left unrun, unread or without effect"));
  return options;
}

po::options_description report_options() {
  po::options_description options = group(translation_of("Reports"));
  auto add = options.add_options();
  add("json", translation_of("print one JSON object"));
  add("junit", value("FILE"), translation_of("also write a JUnit report"));
  add("html", value("FILE"), translation_of("also write a self-contained web page"));
  return options;
}

po::options_description limit_options() {
  po::options_description options = group(translation_of("Limits"));
  auto add = options.add_options();
  add("time-limit", value<Seconds>("TIME"),
      translation_of(
          "processor time for one board (default: the judge's for a program, 2s for a solver)"));
  add("memory-limit", value<Bytes>("SIZE"),
      translation_of("such as 256M (default: the judge's for a program, 1G for a solver)"));
  return options;
}

po::options_description program_options() {
  po::options_description options = group(translation_of("Building and running a program"));
  const uint64_t output = RunOptions{}.output_limit;
  auto add = options.add_options();
  add("output-limit",
      value<Bytes>("SIZE")->default_value({output}, fmt::format("{}M", output >> 20)),
      translation_of("output for one board"));
  add("ignore-debug", translation_of("take the last number printed as the answer"));
  add("fresh", translation_of("start a new process for every board"));
  add("unconfined",
      translation_of("let the program change your files, use the network and send signals"));
  add("build", value("CMD"),
      translation_of("a shell command that is run once, first, to build the program"));
  add("flags", value("FLAGS"),
      translation_of("replace the judge's compiler or runtime flags; write --flags='-O0 -g'"));
  add("cc", value("PATH"), translation_of("the C compiler"));
  add("cxx", value("PATH"), translation_of("the C++ compiler"));
  add("python", value("PATH"), translation_of("the Python interpreter"));
  add("pypy", translation_of("run Python with PyPy"));
  add("javac", value("PATH"), translation_of("the Java compiler"));
  add("java", value("PATH"), translation_of("the Java runtime"));
  add("kotlinc", value("PATH"), translation_of("the Kotlin compiler"));
  add("node", value("PATH"), translation_of("the JavaScript runtime"));
  add("rustc", value("PATH"), translation_of("the Rust compiler"));
  add("cache", value("DIR"),
      translation_of("where builds are kept (default: ~/.cache/sharkcheck)"));
  return options;
}

uint64_t read_seed(const Arguments& arguments) {
  // Nine digits are easy to type, and exact in any JSON reader.
  return arguments.get<Seed>("seed").value_or(Seed{std::random_device()() % 1'000'000'000});
}

int read_jobs(const Arguments& arguments) { return *arguments.get<Jobs>("jobs"); }

SessionOptions read_session(const Arguments& arguments) {
  SessionOptions options;
  options.seed = read_seed(arguments);
  options.time = arguments.get<Seconds>("time");
  options.jobs = read_jobs(arguments);
  options.shard = arguments.get<Share>("shard").value_or(Share{});
  for (const std::string& corpus : arguments.list("corpus")) options.corpora.emplace_back(corpus);
  options.out = *arguments.get("out");
  if (options.out.empty()) throw InputError(say("--out needs a folder, not ''"));
  options.always_store = arguments.has("out");
  options.keep_going = arguments.has("keep-going");
  options.strict = arguments.has("strict");
  options.invocation = invocation();
  options.on_progress = show_progress;
  options.on_activity = show_activity;
  return options;
}

WorkerLimits read_limits(const Arguments& arguments) {
  const WorkerLimits usual;
  return {arguments.get<Seconds>("time-limit").value_or(Seconds{usual.seconds}),
          arguments.get<Bytes>("memory-limit").value_or(Bytes{usual.memory})};
}

ProgramOptions read_program_options(const Arguments& arguments) {
  const auto text = [&](const char* name) { return arguments.get(name).value_or(""); };
  ProgramOptions options;
  BuildOptions& build = options.build;
  build.cc = text("cc");
  build.cxx = text("cxx");
  build.python = text("python");
  build.java = text("java");
  build.javac = text("javac");
  build.kotlinc = text("kotlinc");
  build.node = text("node");
  build.rustc = text("rustc");
  build.flags = arguments.get("flags");
  build.pypy = arguments.has("pypy");
  build.unconfined = arguments.has("unconfined");
  build.cache = text("cache");
  build.warm = !arguments.has("fresh");
  options.run.time_limit = arguments.get<Seconds>("time-limit");
  options.run.memory_limit = arguments.get<Bytes>("memory-limit");
  options.run.output_limit = *arguments.get<Bytes>("output-limit");
  options.run.ignore_debug = arguments.has("ignore-debug");
  options.run.fresh = arguments.has("fresh");
  po::options_description repeated;
  repeated.add(limit_options()).add(program_options());
  for (const auto& option : repeated.options()) {
    const std::string& name = option->long_name();
    if (!arguments.has(name) || name == "fresh") continue;
    const bool has_value = option->semantic()->max_tokens() > 0;
    options.arguments.push_back("--" + name + (has_value ? "=" + arguments.given.at(name) : ""));
  }
  return options;
}

Words read_solver_names(const Arguments& arguments, bool from_operands) {
  Words names;
  for (const std::string& list : arguments.list("solver")) {
    if (list.empty()) throw InputError(say("--solver needs a name, not ''"));
    for (const std::string_view name : split(list, ',')) names.emplace_back(name);
  }
  if (from_operands && names.empty()) require_operands(arguments, 0, 0);
  if (from_operands)
    names.insert(names.end(), arguments.operands.begin(), arguments.operands.end());
  return names;
}

std::vector<ProgramSource> read_programs(const Arguments& arguments, const Words& paths,
                                         Messages& left_out) {
  if (arguments.has("build") && (!paths.empty() || arguments.has("command"))) {
    run_build_command(*arguments.get("build"));
  }
  std::vector<ProgramSource> programs = find_programs({paths.begin(), paths.end()}, left_out);
  for (const std::string& command : arguments.list("command")) {
    if (trim(command).empty())
      throw InputError(say("--command needs a command, not '{command}'", {{"command", command}}));
    programs.push_back({command, true});
  }
  return programs;
}

void note_unused(const Arguments& arguments, const po::options_description& group,
                 const char* sentence, Messages& left_out) {
  for (const auto& option : group.options()) {
    if (arguments.has(option->long_name()))
      left_out.push_back(say(sentence, {{"option", "--" + option->long_name()}}));
  }
}

Corpus read_one_stored(const std::string& file) {
  if (file == "-") return {{{parse_case(read_file("/dev/stdin"), "stdin"), file}}};
  if (is_folder(file))
    throw InputError(say("{file}: is a folder, and one case is needed", {{"file", file}}));
  Corpus corpus = load_corpus({file});
  for (const Message& sentence : corpus.left_out) print_message(sentence);
  if (corpus.cases.size() != 1)
    throw InputError(say_counted("{file}: holds {count} case, and one is needed",
                                 "{file}: holds {count} cases, and one is needed",
                                 corpus.cases.size(), {{"file", file}}));
  return corpus;
}

Case read_one_case(const std::string& file) { return read_one_stored(file).cases[0].start; }

void require_operands(const Arguments& arguments, size_t least, size_t most, const Message& what) {
  const Words& operands = arguments.operands;
  if (operands.size() < least) throw InputError(say("give {what}. See --help.", {{"what", what}}));
  if (operands.size() > most)
    throw InputError(say("unexpected argument '{word}'. See --help.", {{"word", operands[most]}}));
}

}  // namespace sharkcheck
