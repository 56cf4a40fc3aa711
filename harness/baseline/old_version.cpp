#include "harness/baseline/old_version.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <sys/wait.h>
#include <unistd.h>

#include "game/writer.h"
#include "harness/report/report.h"
#include "harness/store/corpus.h"
#include "harness/subjects/fingerprint.h"
#include "harness/subjects/solver_subject.h"
#include "sharkcheck/solvers/registry.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

using Words = std::vector<std::string>;

constexpr double kSecondsToIntroduceItself = 5;

Exit run_harness(const fs::path& program, Words words, std::string_view input,
                 const Allowance& allowance, Deadline deadline) {
  words.insert(words.begin(), fs::absolute(program));
  // What the old version gets wrong is no business of a CI runner's summary.
  return Process({words, {"GITHUB_*"}}).run(input, allowance, deadline);
}

bool is_harness(const fs::path& file) {
  if (is_source_file(file) || access(file.c_str(), X_OK) != 0) return false;
  // It may as well be anybody's program.
  const Recipe recipe{.language = "executable"};
  const WorkFolder folder(recipe);
  Process process(command_for(recipe, {fs::absolute(file), "--version"}, {recipe, {}}, folder));
  return process.run("", {1}, Deadline::in(kSecondsToIntroduceItself))
      .out.end.starts_with("sharkcheck ");
}

/// A solver in another build of the harness, reached through `solve` and `replay`, which every
/// release has.
class HarnessSubject : public Subject {
 public:
  HarnessSubject(fs::path program, std::string solver, WorkerLimits limits)
      : program_(std::move(program)), solver_(std::move(solver)), limits_(limits) {}

  std::string name() const override { return solver_ + " in " + program_.string(); }
  bool takes_positions() const override { return true; }
  bool can_sanitize() const override { return true; }

  /// Throws InputError if that build lacks the solver.
  void require_solver() const {
    const Exit exit = solve(built_in_boards("samples/"), {});
    if (WIFEXITED(exit.status) && WEXITSTATUS(exit.status) == kExitBadInput) {
      throw InputError(printable_line(trim(exit.err.end)));
    }
  }

  /// A failure is laid to the last call. A record that the build cannot run is no pass.
  Outcome run(const Experiment& experiment, Deadline deadline) override {
    const ScratchFolder folder;
    Finding finding{solver_, {.start = experiment.calls.back().cases.at(0)}, experiment};
    save_finding(folder.path() / "case", finding);
    const Exit exit = run_harness(program_,
                                  {"replay", finding.file, "--solver=" + solver_, "--json",
                                   "--jobs=1", fmt::format("--time-limit={:f}", limits_.seconds),
                                   fmt::format("--memory-limit={}K", limits_.memory >> 10)},
                                  "", {}, deadline);
    const auto report = nlohmann::json::parse(exit.out.end, nullptr, false);
    const auto text_at = [&](const char* path) {
      return report.is_object() ? report.value(nlohmann::json::json_pointer(path), "") : "";
    };
    if (const std::optional<Kind> kind = parse_kind(text_at("/results/0/findings/0/kind"))) {
      return {experiment.calls.size() - 1, false, Failure{.kind = *kind, .start = finding.start()}};
    }
    const bool passed = exit.succeeded() && text_at("/results/0/verdict") == "pass";
    return {passed ? experiment.calls.size() : 0, passed};
  }

  Outcome screen(const Experiment& candidates, const Failure& /*wanted*/,
                 Deadline deadline) override {
    return run(candidates, deadline);
  }

  std::vector<std::optional<int64_t>> answers(std::span<const Board> boards,
                                              Deadline deadline) override {
    if (boards.empty()) return {};
    const Exit exit = solve(boards, deadline);
    if (exit.excess == Exit::Excess::kDeadline) return {};
    std::vector<std::optional<int64_t>> scores;
    for (const std::string_view line : split(exit.out.end, '\n')) {
      scores.emplace_back(std::strtoll(line.data(), nullptr, 10));
    }
    if (exit.succeeded() && scores.size() == boards.size()) return scores;
    if (boards.size() == 1) return {std::nullopt};
    // It died, or printed something else as well. Halving finds the boards that are to blame.
    const size_t half = boards.size() / 2;
    scores = answers(boards.first(half), deadline);
    if (scores.size() < half) return scores;
    for (const auto& score : answers(boards.subspan(half), deadline)) scores.push_back(score);
    return scores;
  }

 private:
  Exit solve(std::span<const Board> boards, Deadline deadline) const {
    std::string input;
    for (const Board& board : boards) append_text(board, input);
    return run_harness(program_, {"solve", "--solver=" + solver_, "--jobs=1"}, input,
                       {limits_.seconds, limits_.memory}, deadline);
  }

  fs::path program_;
  std::string solver_;
  WorkerLimits limits_;
};

Baseline::Sort sort_of(const std::string& name) {
  if (is_folder(name)) return Baseline::Sort::kCheckout;
  if (is_there(name))
    return is_harness(name) ? Baseline::Sort::kOlderBuild : Baseline::Sort::kProgram;
  try {
    find_solver(name);
  } catch (const InputError& error) {
    throw InputError("--baseline: there is no file or folder '" + name + "', and " + error.what());
  }
  return Baseline::Sort::kSolver;
}

void refuse_if_same(bool is_same) {
  if (is_same) throw InputError("it is its own baseline.");
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code unknown;
  return fs::equivalent(first, second, unknown);
}

/// Whether the subject is a command that names `file`, or that --build makes from that source.
bool is_run_by_command(const fs::path& file, const Subject& subject) {
  const Identity& identity = subject.identity();
  if (identity.arguments[0] != "--command") return false;
  const std::vector<fs::path> named = files_named_in(
      identity.arguments[1] + " " + (is_source_file(file) ? join(identity.options, " ") : ""));
  return std::any_of(named.begin(), named.end(),
                     [&](const fs::path& other) { return is_same_file(file, other); });
}

ProgramSource run_in(const fs::path& folder, const std::string& command) {
  return {"cd " + shell_quote(fs::absolute(folder).string()) + " || exit\n" + command, true};
}

/// Whether it answers with no files at all, as one does that names its program by a full path.
bool runs_anywhere(const std::string& command, const ProgramOptions& options) try {
  const ScratchFolder empty;
  ProgramSubject program(BuiltProgram::build(run_in(empty.path(), command), options));
  const auto answers = program.answers(built_in_boards("samples/"), {});
  return std::any_of(answers.begin(), answers.end(),
                     [](auto answer) { return answer.has_value(); });
} catch (const BuildError&) {
  return false;
}

ProgramSource source_in(const fs::path& checkout, const Subject& subject,
                        const ProgramOptions& options) {
  if (is_solver(subject)) throw InputError("a folder is a baseline only for programs");
  const Words& named = subject.identity().arguments;
  if (named[0] == "--command") {
    refuse_if_same(is_same_file(checkout, "."));
    if (runs_anywhere(named[1], options))
      throw InputError(
          "the command runs the same program in any folder. Name it by a relative path.");
    return run_in(checkout, named[1]);
  }
  const fs::path relative =
      fs::absolute(named[1]).lexically_normal().lexically_relative(fs::current_path());
  if (relative.native().starts_with("../")) throw InputError("it lies outside the current folder");
  return {checkout / relative};
}

/// A harness lists its owner's solvers first.
std::string first_solver_of(const fs::path& harness) {
  const std::string listed =
      run_harness(harness, {"solvers"}, "", {kSecondsToIntroduceItself}, {}).out.end;
  return listed.substr(0, listed.find('\n'));
}

}  // namespace

bool is_solver(const Subject& subject) { return subject.identity().arguments.at(0) == "--solver"; }

Baseline::Baseline(std::string given, ProgramOptions options, WorkerLimits worker_limits)
    : name(std::move(given)),
      sort(sort_of(name)),
      program_options(std::move(options)),
      limits(worker_limits) {}

std::unique_ptr<Subject> Baseline::version_of(const Subject& subject) const {
  if (sort == Sort::kSolver) {
    auto old = std::make_unique<SolverSubject>(find_solver(name), limits);
    refuse_if_same(is_solver(subject) && old->name() == subject.name());
    return old;
  }
  refuse_if_same(is_run_by_command(name, subject));
  if (sort == Sort::kOlderBuild) {
    refuse_if_same(is_solver(subject) && is_same_file(name, "/proc/self/exe"));
    auto old = std::make_unique<HarnessSubject>(
        name, is_solver(subject) ? subject.name() : first_solver_of(name), limits);
    old->require_solver();
    return old;
  }
  ProgramOptions options = program_options;
  const ProgramSource source =
      sort == Sort::kCheckout ? source_in(name, subject, options) : ProgramSource{name};
  refuse_if_same(!source.is_command && is_same_file(source.text, subject.identity().file));
  // A folder of headers that the flags name must be the old one too.
  if (std::optional<std::string>& flags = options.build.flags; flags && sort == Sort::kCheckout)
    flags =
        replaced(*flags, (fs::current_path() / "").string(), (fs::absolute(name) / "").string());
  return std::make_unique<ProgramSubject>(BuiltProgram::build(source, options));
}

std::unique_ptr<Subject> Baseline::timed_twin_of(const Subject& subject) const {
  if (sort != Sort::kOlderBuild || !is_solver(subject)) return nullptr;
  return std::make_unique<HarnessSubject>(fs::read_symlink("/proc/self/exe"), subject.name(),
                                          limits);
}

}  // namespace sharkcheck
