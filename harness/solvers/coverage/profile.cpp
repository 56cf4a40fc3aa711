#include "harness/solvers/coverage/profile.h"

#include <fmt/format.h>
#include <glib.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cinttypes>

#include "harness/core/process/process.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// A profile is read only by the tools of the release that wrote it.
std::string llvm_tool(const std::string& name) {
  Words names{name};
#ifdef __clang_major__
  names.insert(names.begin(), fmt::format("{}-{}", name, __clang_major__));
#endif
  for (const std::string& candidate : names) {
    g_autofree const char* path = g_find_program_in_path(candidate.c_str());
    if (path != nullptr) return fs::absolute(path);
  }
  throw InputError("cannot find " + name + ". On Debian and Ubuntu, it is in the package llvm.");
}

std::string output_of(const Words& arguments) {
  const Exit exit = Process({.arguments = arguments, .kept_output = SIZE_MAX}).run("", {}, {});
  if (!exit.succeeded()) {
    throw HarnessError(fmt::format("{} failed. {}\n{}", arguments[0], exit.describe().text(),
                                   printable(exit.err.end)));
  }
  return exit.out.end;
}

/// lcov has no columns, so it cannot tell two conditions on a line from two copies of one.
std::vector<BranchCounts> merged_branches(const nlohmann::json& regions) {
  std::map<std::array<int, 4>, BranchCounts> by_place;
  for (const nlohmann::json& region : regions) {
    const std::array<int, 4> place{region.at(0), region.at(1), region.at(2), region.at(3)};
    BranchCounts& branch =
        by_place.try_emplace(place, BranchCounts{place[0], place[1], place[2], place[3]})
            .first->second;
    branch.when_true += region.at(4).get<uint64_t>();
    branch.when_false += region.at(5).get<uint64_t>();
  }
  std::vector<BranchCounts> branches;
  for (const auto& [place, branch] : by_place) {
    if (branch.when_true + branch.when_false > 0) branches.push_back(branch);
  }
  return branches;
}

}  // namespace

std::vector<FileCoverage> parse_lcov(const std::string& tracefile) {
  std::vector<FileCoverage> files;
  for (const std::string_view text : split(tracefile, '\n')) {
    const std::string row(text);
    if (row.starts_with("SF:")) files.push_back({row.substr(3)});
    if (files.empty()) continue;
    files.back().lcov += row + '\n';
    int line = 0;
    uint64_t count = 0;
    if (std::sscanf(row.c_str(), "DA:%d,%" SCNu64, &line, &count) == 2) {
      files.back().lines[line] = count;
    }
  }
  return files;
}

std::vector<FileCoverage> read_profile(const fs::path& program, const fs::path& profile) {
  const ScratchFolder scratch;
  const std::string merged = scratch.path() / "merged.profdata";
  output_of({llvm_tool("llvm-profdata"), "merge", "-o", merged, profile});
  const auto exported = [&](const char* option) {
    return output_of({llvm_tool("llvm-cov"), "export", program, "-instr-profile=" + merged,
                      "-skip-expansions", "-ignore-filename-regex=/include/sharkcheck/", option});
  };
  std::vector<FileCoverage> files = parse_lcov(exported("-format=lcov"));
  const auto json = nlohmann::json::parse(exported("-skip-functions"));
  for (const nlohmann::json& entry : json.at("data").at(0).at("files")) {
    for (FileCoverage& coverage : files) {
      if (coverage.file != entry.at("filename").get<std::string>()) continue;
      coverage.branches = merged_branches(entry.at("branches"));
    }
  }
  for (FileCoverage& coverage : files) coverage.file = coverage.file.lexically_normal();
  return files;
}

}  // namespace sharkcheck
