#include "harness/programs/repair/screen.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "game/writer.h"
#include "harness/programs/repair/schemata.h"
#include "support/parallel.h"
#include "support/text.h"

namespace sharkcheck::repairing {
namespace {

/// Each failed build drops the edits that the compiler names.
constexpr int kMostBuilds = 5;
/// gcc names an undeclared variable only once in a function of C, but it fails quickly there.
constexpr int kMostBuildsOfC = 25;
/// Fewer runs are not worth a process of their own.
constexpr size_t kFewestRunsForHost = 150;
/// Processor time for a candidate, for the rare one that hangs where no steps are counted.
constexpr double kSecondsToHang = 2;
constexpr double kSecondsABite = 0.02;
/// A run that meets its limit of steps counts as so many others.
constexpr double kRunaway = 8;

/// The lines of `file` at which a compiler found errors, or from which it came to one in a header.
std::set<size_t> lines_in_error(std::string_view messages, const fs::path& file) {
  const std::string name = "/" + file.filename().string() + ":";
  std::set<size_t> lines;
  for (const std::string_view message : split(messages, '\n')) {
    const bool blames = contains(message, "error") || contains(message, "required from here") ||
                        contains(message, "requested here");
    if (const size_t at = message.find(name); blames && at != std::string_view::npos)
      lines.insert(std::strtoul(message.data() + at + name.size(), nullptr, 10));
  }
  lines.erase(0);
  return lines;
}

}  // namespace

Screen::Screen(const Builder& builder, const Trees& trees, size_t file, std::vector<Edit> edits)
    : builder_(builder), file_(file), edits_(std::move(edits)) {
  const syntax::Tree& tree = trees[file];
  for (const Edit& edit : edits_) kept_.push_back(&edit);
  Files files;
  for (const syntax::Tree& each : trees) files.push_back({.text = runnable_text(each, {})});
  if (!is_compiled(tree.dialect())) {
    std::vector<std::string> texts = {files[file].text};
    for (const Edit& edit : edits_) texts.push_back(runnable_text(tree, edit.splices));
    command_ = builder.interpret(builder.write_copy(files), file, texts);
  } else if (edits_.size() == 1 && !is_switchable(tree, edits_[0])) {
    files[file].text = runnable_text(tree, edits_[0].splices);
    command_ = builder.compile(builder.write_copy(files)).command;
  } else {
    build_schema(tree, std::move(files));
  }
}

void Screen::build_schema(const syntax::Tree& tree, Files files) {
  const int most = tree.dialect() == syntax::Dialect::kC ? kMostBuildsOfC : kMostBuilds;
  for (;; ++builds_) {
    const Schema schema = schema_of(tree, kept_);
    files[file_].text = schema.text;
    const Files copy = builder_.write_copy(files);
    const Builder::Build build = builder_.compile(copy);
    command_ = build.command;
    if (is_built() || builds_ == most) return;
    bool has_dropped = false;
    std::set<size_t> offsets;
    for (const size_t line : lines_in_error(build.messages, copy[file_].path)) {
      const Schema::Origin origin = schema.lines[std::min(line, schema.lines.size()) - 1];
      if (origin.edit == 0) offsets.insert(origin.offset);
      if (origin.edit != 0) kept_[origin.edit - 1] = nullptr;
      has_dropped |= origin.edit != 0;
    }
    // An error on the program's own line often only follows from one in an edit.
    if (has_dropped && builds_ == 1) continue;
    for (const size_t offset : offsets) has_dropped |= drop_edits_near(tree, offset);
    if (!has_dropped) return;
  }
}

bool Screen::drop_edits_near(const syntax::Tree& tree, size_t offset) {
  const syntax::Node* inner = &tree.root();
  for (const syntax::Node& node : tree.nodes()) {
    if (node.begin <= offset + 1 && offset < node.end) inner = &node;
  }
  const int line = tree.line_of(offset + 1);
  for (const syntax::Node* around = inner; around != nullptr; around = around->parent) {
    const auto is_near = [&](const Edit* edit) {
      if (edit == nullptr) return false;
      const size_t at = edit->splices[0].begin;
      return around == inner ? tree.line_of(at) == line : around->begin <= at && at <= around->end;
    };
    if (std::ranges::none_of(kept_, is_near)) continue;
    std::ranges::replace_if(kept_, is_near, nullptr);
    return true;
  }
  return false;
}

std::vector<size_t> Screen::candidates() const {
  std::vector<size_t> built;
  for (size_t index = 0; index < kept_.size() && is_built(); ++index) {
    if (kept_[index] != nullptr) built.push_back(index + 1);
  }
  return built;
}

std::vector<Scorecard> Screen::run(std::span<const size_t> candidates,
                                   std::span<const TestBoard> boards, size_t misses_allowed,
                                   Budget& budget) const {
  std::vector<Scorecard> runs(candidates.size());
  const size_t hosts =
      std::clamp<size_t>(candidates.size() * boards.size() / kFewestRunsForHost, 1, budget.jobs);
  parallel_for(hosts, budget.jobs, [&](size_t host) {
    const size_t first = candidates.size() * host / hosts;
    const size_t end = candidates.size() * (host + 1) / hosts;
    std::ranges::move(run_host(candidates.subspan(first, end - first), boards, misses_allowed),
                      runs.data() + first);
  });
  const Costs& costs = builder_.costs();
  for (const Scorecard& marks : runs) {
    budget.work_left -= marks == "?" ? 1000 * kSecondsToHang : costs.candidate;
    for (size_t at = 0; at < std::min(marks.size(), boards.size()); ++at) {
      budget.work_left -=
          (costs.board + costs.bite * boards[at].bites) * (marks[at] == '!' ? kRunaway : 1);
    }
  }
  return runs;
}

std::vector<Scorecard> Screen::run_host(std::span<const size_t> candidates,
                                        std::span<const TestBoard> boards,
                                        size_t misses_allowed) const {
  std::string board_lines;
  double seconds = kSecondsToHang;
  for (const TestBoard& each : boards) {
    seconds += kSecondsABite * each.bites;
    board_lines += fmt::format("{} {} {}\n", each.answer, each.bites,
                               replaced(to_text(each.board), "\n", ","));
  }
  std::vector<Scorecard> runs;
  const auto has_more = [&] {
    return runs.size() < candidates.size() && !builder_.options().deadline.passed();
  };
  while (has_more()) {
    const std::string job = fmt::format(
        "{}\n{}\n{}", misses_allowed, fmt::join(candidates.subspan(runs.size()), " "), board_lines);
    const Builder::Output output = builder_.run_host(command_, job, seconds);
    for (const std::string_view line : split(output.text, '\n')) {
      if (line.starts_with('=') && runs.size() < candidates.size())
        runs.emplace_back(line.substr(1));
    }
    // The next candidate took the host down with it.
    if (has_more()) runs.emplace_back(output.met_limit ? "?" : "!");
  }
  return runs;
}

}  // namespace sharkcheck::repairing
