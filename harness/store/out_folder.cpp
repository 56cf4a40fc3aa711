#include "harness/store/out_folder.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>

#include "harness/store/corpus.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr std::string_view kTotalsFile = "campaign.json";
constexpr std::string_view kPendingFolder = "pending";

bool is_there(const fs::path& path) {
  std::error_code unknown;
  return fs::exists(path, unknown);
}

/// Two subjects, or two kinds of failure, can share a case and must not share a name.
std::string name_of(const Finding& finding) {
  return name_by_content(content_of(finding) + finding.subject + '\n' + finding.failure.kind);
}

fs::path case_file(fs::path record, const Finding& finding) {
  if (!finding.start) return record.replace_extension(".txt");
  return record.replace_extension(is_board(*finding.start) ? ".in" : ".pos");
}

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
  return is_there(root_ / kTotalsFile) || is_there(findings_folder()) ||
         is_there(root_ / kPendingFolder);
}

void OutFolder::create() const { add_runs({}); }

void OutFolder::recover() const {
  for (const fs::path& folder :
       {root_, findings_folder(), corpus_folder(), root_ / kPendingFolder}) {
    remove_abandoned_writes(folder);
  }
  for (auto& [record, finding] : load_records(findings_folder())) {
    if (!is_there(case_file(record, finding))) save(finding);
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
      if (folder == findings_folder()) finding.file = case_file(record, finding);
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

// The record goes first, since the rest can be made again from it, and the case last, so that
// whoever sees the case sees all three.
void OutFolder::save(Finding& finding) const {
  const fs::path stem = finding.file.empty() ? findings_folder() / name_of(finding)
                                             : findings_folder() / finding.file.stem();
  const fs::path record = stem.string() + ".json";
  write_file(record, to_record(finding));
  if (finding.start) {
    save_case(stem, *finding.start);
  } else {
    write_file(case_file(record, finding), content_of(finding));
  }
  finding.file = case_file(record, finding);
}

fs::path OutFolder::hold(const Finding& finding) const {
  fs::path record = root_ / kPendingFolder / (name_of(finding) + ".json");
  write_file(record, to_record(finding));
  return record;
}

void OutFolder::release(const fs::path& held) {
  std::error_code ignored;
  fs::remove(held, ignored);
}

std::map<std::string, RunTotals> OutFolder::load_runs() const {
  const fs::path file = root_ / kTotalsFile;
  std::map<std::string, RunTotals> runs;
  if (!is_there(file)) return runs;
  try {
    const auto json = nlohmann::json::parse(read_file(file));
    if (const int format = json.at("format"); format != kFormat) {
      throw InputError(fmt::format("{}: is in format {}, and this version reads format {}",
                                   file.string(), format, kFormat));
    }
    for (const auto& run : json.at("runs").items()) {
      runs[run.key()] = {run.value().at("command"), run.value().at("cases"),
                         run.value().at("seconds")};
    }
  } catch (const nlohmann::json::exception& error) {
    throw InputError(file.string() + ": damaged totals: " + error.what());
  }
  return runs;
}

Totals OutFolder::add_runs(const std::map<std::string, RunTotals>& runs) const {
  std::error_code error;
  fs::create_directories(root_, error);
  if (error) throw HarnessError("cannot write " + root_.string() + ": " + error.message());
  // Not the folder itself, which whoever started this run may have locked.
  const Descriptor lock(open((root_ / ".lock").c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666));
  while (flock(lock.get(), LOCK_EX) != 0 && errno == EINTR) {
  }
  std::map<std::string, RunTotals> all = load_runs();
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
  write_file(root_ / kTotalsFile, json.dump(2) + "\n");
  return totals;
}

std::optional<Finding> finding_beside(const fs::path& file) {
  const fs::path record = fs::path(file).replace_extension(".json");
  if (record == file || !is_there(record)) return std::nullopt;
  const std::string text = read_file(record);
  // Other tools keep JSON beside their cases too.
  const bool is_ours = file.parent_path().filename() == "findings" ||
                       text.find("\"intermittent\"") != std::string::npos;
  if (!is_ours) return std::nullopt;
  Finding finding = parse_record(text, record);
  finding.file = file;
  return finding;
}

}  // namespace sharkcheck
