#include "harness/solvers/upkeep/raw_inputs.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "fuzz/target.h"
#include "harness/core/store/out_folder.h"
#include "harness/core/store/own_files.h"
#include "harness/solvers/workers/fuzz_target.h"
#include "support/errors.h"
#include "support/text.h"

namespace sharkcheck {
namespace {

/// The contents of files, by their paths.
using RawInputs = std::map<fs::path, std::string>;

/// Those that are named like ours, are no links and are not linked to.
RawInputs removable_inputs(const fs::path& folder, const fs::path& inputs_folder) {
  const fs::path root = real_path(folder);
  std::set<fs::path> linked;
  RawInputs inputs;
  for (const fs::path& file : files_under(inputs_folder)) {
    if (real_path(file) != root / file.lexically_relative(folder)) {
      linked.insert(real_path(file));
    } else if (has_digest_name(file) && file.extension() == ".bin") {
      inputs[file] = read_file(file);
    }
  }
  std::erase_if(inputs, [&](const auto& input) { return linked.contains(real_path(input.first)); });
  return inputs;
}

/// The files that libFuzzer's merge has run to the end. Its control file lists all files, and then
/// has a line "FT INDEX ..." for each of those.
std::vector<std::string> survivors_in(std::string_view control) {
  constexpr size_t kLinesBeforeFiles = 2;
  const std::vector<std::string_view> lines = split(control, '\n');
  std::vector<std::string> files;
  for (const std::string_view line : lines) {
    if (line.starts_with("FT "))
      files.emplace_back(lines.at(kLinesBeforeFiles + std::stoul(std::string(line.substr(3)))));
  }
  return files;
}

/// The contents that `target` runs to the end and has no need of. A merge leaves out an input that
/// crashes just as it does a needless one, so its choice alone does not tell.
std::set<std::string> needless_to(const FuzzTarget& target, const RawInputs& inputs) {
  const std::optional<fs::path> program = find_target(target);
  if (!program) throw HarnessError("the fuzz target " + target.name() + " is missing");
  const ScratchFolder scratch;
  const fs::path& top = scratch.path();
  for (const auto& input : inputs)
    write_file(top / "all" / name_by_content(input.second), input.second);
  fs::create_directory(top / "chosen");
  // libFuzzer gives its own arguments to a shell unquoted, so none may hold a user's path.
  fs::create_symlink(*program, top / "target");
  // With no supervisor, a target aborts at a wrong answer too.
  Command command{
      {"./target", "-merge=1", "-merge_control_file=control", "-timeout=10", "chosen", "all"},
      {kSolversVariable, kWorkerVariable, "LSAN_OPTIONS", "UBSAN_OPTIONS=symbolize=0",
       "ASAN_OPTIONS=quarantine_size_mb=16:detect_leaks=0:symbolize=0"},
      top};
  command.fixed_addresses = target.sanitized;
  const Exit exit = Process(command).run("", {}, {});
  if (interrupted()) throw InputError("interrupted");
  if (!exit.succeeded())
    throw HarnessError(target.name() + " could not merge its inputs. " + exit.describe());
  std::set<std::string> needless;
  if (!is_there(top / "control")) return needless;
  for (const std::string& file : survivors_in(read_file(top / "control", SIZE_MAX)))
    needless.insert(read_file(top / file));
  for (const fs::path& file : files_under(top / "chosen")) needless.erase(read_file(file));
  return needless;
}

}  // namespace

Changes minimize_raw_inputs(const fs::path& folder) {
  Changes changes;
  size_t moved = 0;
  for (const char* subject : {"batch", "undo", "reader"}) {
    const fs::path kept = OutFolder(folder).inputs_folder(subject);
    const RawInputs inputs = is_folder(kept) ? removable_inputs(folder, kept) : RawInputs{};
    if (inputs.empty()) continue;
    if (!has_fuzz_targets()) {
      changes.left_out.push_back(kept.string() +
                                 " stays as it is: this build has no fuzz targets.");
      continue;
    }
    const std::set<std::string> to_fast = needless_to({subject, false}, inputs);
    const std::set<std::string> to_sanitized = needless_to({subject, true}, inputs);
    for (const auto& [file, content] : inputs) {
      const bool stays = !to_fast.contains(content) || !to_sanitized.contains(content);
      ++(stays ? changes.present : changes.removed);
      if (stays) continue;
      if (file.stem() == name_by_content(content)) {
        fs::remove(file);
      } else {
        move_aside(file, folder / ".removed" / file.lexically_relative(folder));
        ++moved;
      }
    }
  }
  if (moved > 0) {
    changes.left_out.push_back(fmt::format("Moved {} that sharkcheck did not write to {}.",
                                           counted(moved, "raw input"),
                                           (folder / ".removed").string()));
  }
  return changes;
}

}  // namespace sharkcheck
