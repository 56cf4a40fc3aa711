#pragma once

#include <map>
#include <string>
#include <vector>

#include "harness/core/store/finding.h"

namespace sharkcheck {

struct RunTotals {
  std::string command;
  uint64_t cases = 0;
  double seconds = 0;
};

using Runs = std::map<std::string, RunTotals>;

/// Over every run that has used a folder, or been merged into it.
struct Totals {
  uint64_t runs = 0;
  uint64_t cases = 0;
  double seconds = 0;
};

/// What `--out` holds; docs/reference.md describes it. Every file is named by its content or by its
/// run and is renamed into place, so runs can share a folder, and a kill leaves it whole.
/// Nothing is made until something is saved. Writing throws HarnessError.
class OutFolder {
 public:
  explicit OutFolder(fs::path root) : root_(std::move(root)) {}

  fs::path findings_folder() const { return root_ / "findings"; }
  fs::path corpus_folder() const { return root_ / "corpus"; }
  /// The raw inputs of a fuzz target whose inputs are not plain cases.
  fs::path inputs_folder(std::string_view target) const { return root_ / "inputs" / target; }

  /// Whether a run has stored anything here.
  bool exists() const;
  /// Makes the folder, which shows early that it cannot be written.
  void create() const { add_runs({}); }
  /// Finishes what a killed run left undone: findings half saved, or never shrunk.
  void recover() const;

  /// Every finding, those not yet recovered too. Throws InputError if one is damaged.
  std::vector<Finding> load_findings() const;
  /// Also sets the finding's file.
  void save(Finding& finding) const;

  /// Keeps a finding safe while it is being shrunk, until release().
  fs::path hold(const Finding& finding) const;
  static void release(const fs::path& held);

  /// By the runs' unique names. Nothing if their file is damaged.
  std::optional<Runs> load_runs() const;
  /// Adds runs. Of two records of one run, it keeps the later. Damaged totals are set aside.
  Totals add_runs(const Runs& runs) const;

  fs::path totals_file() const { return root_ / "campaign.json"; }
  /// Moves a damaged file of ours to where no run reads it, and says where. Throws ForeignFile.
  fs::path set_aside(const fs::path& file) const;

 private:
  fs::path root_;
};

}  // namespace sharkcheck
