#include "harness/repair/screen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "game/writer.h"
#include "harness/programs/languages/java_source.h"
#include "harness/repair/schemata.h"
#include "oracle/game_tree.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Each failed build drops the edits that the compiler names.
constexpr int kMostBuilds = 5;
/// gcc names an undeclared variable only once in a function of C, but it fails quickly there.
constexpr int kMostBuildsOfC = 25;
/// Fewer candidates are not worth a process of their own.
constexpr size_t kFewestForHost = 20;
/// Processor time for a candidate, for the rare one that hangs where no steps are counted.
constexpr double kSecondsToHang = 2;
constexpr double kSecondsABite = 0.02;
/// A run that meets its limit costs as much as so many others.
constexpr double kRunaway = 8;

/// The lines of `file` at which a compiler found errors, or from which it came to one in a header.
std::set<size_t> lines_in_error(std::string_view messages, const std::string& file) {
  std::set<size_t> lines;
  for (const std::string_view message : split(messages, '\n')) {
    const bool blames = message.find("error") != std::string_view::npos ||
                        message.find("required from here") != std::string_view::npos ||
                        message.find("requested here") != std::string_view::npos;
    if (!blames || !message.starts_with(file + ":")) continue;
    lines.insert(std::strtoul(message.data() + file.size() + 1, nullptr, 10));
  }
  lines.erase(0);
  return lines;
}

}  // namespace

SolvedBoard::SolvedBoard(const Board& solved) : board(solved) {
  const GameTree tree(solved);
  answer = tree.answer();
  bites = tree.size();
}

Screen::Screen(const Workshop& workshop, const SyntaxTree& tree, std::vector<const Edit*> edits)
    : workshop_(workshop), tree_(tree), edits_(std::move(edits)), folder_(workshop.new_folder()) {
  if (!is_compiled(tree.dialect())) {
    write_scripts();
  } else if (edits_.size() == 1 && !is_switchable(tree, *edits_[0])) {
    compile(runnable_text(tree, edits_[0]->splices));
  } else {
    build_schema();
  }
}

void Screen::write_scripts() {
  std::string texts = runnable_text(tree_, {});
  for (const Edit* edit : edits_) texts.append(1, '\0').append(runnable_text(tree_, edit->splices));
  write_file(folder_ / "candidates", texts);
  const bool is_python = tree_.dialect() == Language::kPython;
  command_ = workshop_.tool() +
             Words{workshop_.host(is_python ? "screen_python.py" : "screen_javascript.cjs"),
                   folder_ / "candidates", workshop_.source().folder()};
}

void Screen::build_schema() {
  const int most = tree_.dialect() == Language::kC ? kMostBuildsOfC : kMostBuilds;
  for (int builds = 0; builds < most; ++builds) {
    const Schema schema = schema_of(tree_, edits_);
    const ToolOutput output = compile(schema.text);
    if (output.succeeded) return;
    bool has_dropped = false;
    std::set<size_t> offsets;
    for (const size_t line : lines_in_error(output.text, copy_)) {
      const Schema::Origin origin = schema.lines[std::min(line, schema.lines.size()) - 1];
      if (origin.edit == 0) offsets.insert(origin.offset);
      if (origin.edit != 0) edits_[origin.edit - 1] = nullptr;
      has_dropped |= origin.edit != 0;
    }
    // An error on the program's own line often only follows from one in an edit.
    if (has_dropped && builds == 0) continue;
    for (const size_t offset : offsets) has_dropped |= drop_edits_near(offset);
    if (!has_dropped) return;
  }
}

bool Screen::drop_edits_near(size_t offset) {
  const Node* inner = &tree_.root();
  for (const Node& node : tree_.nodes()) {
    if (node.begin <= offset + 1 && offset < node.end) inner = &node;
  }
  const int line = tree_.line_of(offset + 1);
  for (const Node* around = inner; around != nullptr; around = around->parent) {
    bool has_dropped = false;
    for (const Edit*& edit : edits_) {
      if (edit == nullptr) continue;
      const size_t at = edit->splices[0].begin;
      const bool is_near =
          around == inner ? tree_.line_of(at) == line : around->begin <= at && at <= around->end;
      if (is_near) edit = nullptr;
      has_dropped |= is_near;
    }
    if (has_dropped) return true;
  }
  return false;
}

ToolOutput Screen::compile(const std::string& text) {
  const fs::path built = folder_ / "built";
  ++builds_;
  if (is_native(tree_.dialect())) {
    copy_ = folder_ / (tree_.dialect() == Language::kC ? "candidates.c" : "candidates.cpp");
    write_file(copy_, workshop_.compilable(copy_, text + "\n"));
    // The host counts the steps. It is linked apart, or clang would ask for a runtime of its own.
    const fs::path object = folder_ / "built.o";
    ToolOutput output = workshop_.run(
        workshop_.tool() + Words{"-O0", "-w", "-fno-lto", "-fsanitize-coverage=trace-pc", "-iquote",
                                 workshop_.source().folder(), "-c", copy_, "-o", object});
    if (!output.succeeded) return output;
    output = workshop_.run(workshop_.tool() + Words{"-w", "-Wl,-z,now", object} +
                           workshop_.host_objects() + Words{"-lm", "-o", built});
    if (output.succeeded) command_ = {built};
    return output;
  }
  const std::string& host = workshop_.host_objects()[0];
  const JavaSource java =
      survey_java({workshop_.source().path,
                   replaced(replaced(text, "System.exit(", "sharkcheck.ScreenJava.exit("),
                            "IO.readln()", "sharkcheck.ScreenJava.readln()")});
  copy_ = folder_ / ((java.public_type.empty() ? "Main" : java.public_type) + ".java");
  write_file(copy_, java.text);
  fs::create_directory(built);
  ToolOutput output = workshop_.run(
      Words{find_tool(workshop_.options().javac, {"javac"}, "default-jdk-headless"),
            "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-J-Xss64m",
            "-encoding", "UTF-8", "-g:none", "-nowarn", "-proc:none", "-XDstringConcat=inline",
            "-Xmaxerrs", "10000", "-cp", host, "-d", built, copy_});
  if (!output.succeeded) return output;
  // Each class lives for one board, so verifying it would cost more than running it.
  command_ =
      workshop_.tool() + Words{"-XX:TieredStopAtLevel=1",
                               "-XX:+UseSerialGC",
                               "-XX:-UsePerfData",
                               "-XX:+IgnoreUnrecognizedVMOptions",
                               "-XX:+UnlockDiagnosticVMOptions",
                               "-XX:-BytecodeVerificationRemote",
                               "-Xmx512m",
                               "-DONLINE_JUDGE=1",
                               "-cp",
                               host,
                               "sharkcheck.ScreenJava",
                               built,
                               (java.package.empty() ? "" : java.package + ".") + java.main_class};
  return output;
}

std::vector<size_t> Screen::candidates() const {
  std::vector<size_t> built;
  for (size_t index = 0; index < edits_.size() && is_built(); ++index) {
    if (edits_[index] != nullptr) built.push_back(index + 1);
  }
  return built;
}

std::vector<Marks> Screen::run(std::span<const size_t> candidates,
                               std::span<const SolvedBoard> boards, int misses_allowed,
                               Effort& effort) const {
  if (candidates.empty()) return {};
  const size_t hosts = std::clamp<size_t>(candidates.size() / kFewestForHost, 1, effort.jobs);
  std::vector<std::vector<Marks>> shares(hosts);
  parallel_for(hosts, effort.jobs, [&](size_t host) {
    const size_t first = candidates.size() * host / hosts;
    const size_t end = candidates.size() * (host + 1) / hosts;
    shares[host] = run_host(candidates.subspan(first, end - first), boards, misses_allowed);
  });
  std::vector<Marks> marks;
  for (const std::vector<Marks>& share : shares)
    marks.insert(marks.end(), share.begin(), share.end());
  if (marks.size() < candidates.size()) return {};

  const Prices& prices = workshop_.prices();
  effort.work += 2 * prices.host;
  for (const Marks& each : marks) {
    effort.work += each == "?" ? 1000 * kSecondsToHang : prices.candidate;
    for (size_t at = 0; at < std::min(each.size(), boards.size()); ++at) {
      effort.work +=
          (prices.board + prices.bite * boards[at].bites) * (each[at] == '!' ? kRunaway : 1);
    }
  }
  return marks;
}

std::vector<Marks> Screen::run_host(std::span<const size_t> candidates,
                                    std::span<const SolvedBoard> boards, int misses_allowed) const {
  std::string board_lines;
  double seconds = kSecondsToHang;
  for (const SolvedBoard& each : boards) {
    seconds += kSecondsABite * each.bites;
    board_lines += fmt::format("{} {} {}\n", each.answer, each.bites,
                               replaced(to_text(each.board), "\n", ","));
  }
  std::vector<Marks> marks;
  while (marks.size() < candidates.size() && !workshop_.deadline().passed()) {
    const std::string job =
        fmt::format("{}\n{}\n{}", misses_allowed, fmt::join(candidates.subspan(marks.size()), " "),
                    board_lines);
    const ToolOutput output = workshop_.run_edited(command_, job, seconds);
    for (const std::string_view line : split(output.text, '\n')) {
      if (line.starts_with('=') && marks.size() < candidates.size())
        marks.emplace_back(line.substr(1));
    }
    // The next candidate took the host down with it.
    if (marks.size() < candidates.size() && !workshop_.deadline().passed())
      marks.emplace_back(output.ran_away ? "?" : "!");
  }
  return marks;
}

}  // namespace sharkcheck::repairing
