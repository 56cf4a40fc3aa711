#include "harness/core/store/out_folder.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include "harness/core/store/corpus.h"
#include "harness/core/store/own_files.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr std::string_view kPendingFolder = "pending";

/// Each with the path of its record. One that another run removes meanwhile is left out.
std::vector<std::pair<fs::path, Finding>> load_records(const fs::path& folder) {
  std::vector<std::pair<fs::path, Finding>> records;
  if (!is_there(folder)) return records;
  for (const fs::path& file : files_under(folder)) {
    if (file.extension() != ".json") continue;
    try {
      records.emplace_back(file, parse_record(read_file(file), file));
    } catch (const InputError&) {
      if (is_there(file)) throw;
    }
  }
  return records;
}

}  // namespace

bool OutFolder::exists() const {
  return is_there(totals_file()) || is_there(findings_folder()) || is_there(root_ / kPendingFolder);
}

void OutFolder::recover() const {
  for (const fs::path& folder :
       {root_, findings_folder(), corpus_folder(), root_ / kPendingFolder}) {
    remove_abandoned_writes(folder);
  }
  for (auto& [record, finding] : load_records(findings_folder())) {
    if (!is_there(case_file(record.parent_path() / record.stem(), finding.start()))) save(finding);
  }
  for (auto& [record, finding] : load_records(root_ / kPendingFolder)) {
    save(finding);
    release(record);
  }
}

std::vector<Finding> OutFolder::load_findings() const {
  std::vector<Finding> findings;
  for (const fs::path& folder : {findings_folder(), root_ / kPendingFolder}) {
    for (auto& [record, finding] : load_records(folder)) {
      if (folder == findings_folder())
        finding.file = case_file(record.parent_path() / record.stem(), finding.start());
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

void OutFolder::save(Finding& finding) const {
  const bool is_named =
      !finding.file.empty() && finding.file.parent_path().filename() == "findings";
  save_finding(findings_folder() / (is_named ? finding.file.stem().string() : name_of(finding)),
               finding);
}

fs::path OutFolder::hold(const Finding& finding) const {
  fs::path record = root_ / kPendingFolder / (name_of(finding) + ".json");
  save_record(record, finding);
  return record;
}

void OutFolder::release(const fs::path& held) {
  std::error_code ignored;
  fs::remove(held, ignored);
}

fs::path OutFolder::set_aside(const fs::path& file) const {
  if (file == totals_file()) {
    require_replaceable(file, is_totals);
  } else if (!has_digest_name(file)) {
    throw ForeignFile(file);
  }
  return move_aside(file, root_ / ".damaged" / file.filename());
}

std::optional<Runs> OutFolder::load_runs() const {
  const fs::path file = totals_file();
  Runs runs;
  if (!is_there(file)) return runs;
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    require_format(json.at("format"), kFormat, file);
    for (const auto& run : json.at("runs").items()) {
      runs[run.key()] = {run.value().at("command"), run.value().at("cases"),
                         run.value().at("seconds")};
    }
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  return runs;
}

Totals OutFolder::add_runs(const Runs& runs) const {
  std::error_code error;
  fs::create_directories(root_, error);
  if (error) throw_errno(say("cannot write {name}", {{"name", root_.string()}}), error.value());
  // Not the folder itself, which whoever started this run may have locked.
  const Descriptor lock(open((root_ / ".lock").c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666));
  while (flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  const std::optional<Runs> earlier = load_runs();
  if (!earlier) set_aside(totals_file());
  Runs all = earlier.value_or(Runs{});
  for (const auto& [name, run] : runs) {
    if (run.seconds >= all[name].seconds) all[name] = run;
  }
  Totals totals;
  nlohmann::json json;
  json["runs"] = nlohmann::json::object();
  for (const auto& [name, run] : all) {
    totals = {totals.runs + 1, totals.cases + run.cases, totals.seconds + run.seconds};
    json["runs"][name] = {{"command", run.command}, {"cases", run.cases}, {"seconds", run.seconds}};
  }
  json["format"] = kFormat;
  json["totals"] = {{"runs", totals.runs}, {"cases", totals.cases}, {"seconds", totals.seconds}};
  replace_file(totals_file(), json.dump(2) + "\n", is_totals);
  return totals;
}

}  // namespace sharkcheck
