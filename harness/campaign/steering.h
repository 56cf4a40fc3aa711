#pragma once

#include <map>

#include "harness/programs/warm.h"
#include "properties/search/candidate.h"
#include "properties/search/generator.h"

struct ProbeFile;

namespace sharkcheck {

/// A search that a C or C++ program steers. A copy of the program reports the operands of its
/// comparisons, and boards are bred toward the outcomes that have been seen least, or never.
/// The copy decides nothing: it only suggests boards for the real program.
class Steering {
 public:
  /// Builds the copy. Throws BuildError if that fails, or if the copy cannot be kept warm.
  Steering(const fs::path& source, BuildOptions build, const RunOptions& run, uint64_t seed);

  /// Works for some hundredths of a second. Returns the boards that the copy failed or did not
  /// finish, and those that came nearer to an outcome than any before. Throws BuildError if the
  /// copy turns out to be of no use.
  std::vector<Board> advance(Deadline deadline);

  /// How many boards the copy has run.
  uint64_t boards() const { return boards_; }

 private:
  /// The best board so far for one outcome of one comparison.
  struct Holder {
    Candidate candidate;
    int64_t progress = 0;
    uint64_t picks = 0;  ///< Since the last progress.
  };

  std::vector<Candidate> breed();
  void keep_holders(std::span<const Candidate> run, uint32_t first, std::vector<Board>& suggested);

  std::shared_ptr<const Program> copy_;
  Limits limits_;
  Descriptor probe_file_ = memory_file();
  std::shared_ptr<ProbeFile> probe_;
  std::optional<WarmHost> host_;
  Random random_;
  std::unique_ptr<Generator> directed_;
  std::map<size_t, Holder> holders_;  ///< By goal.
  std::vector<Candidate> waiting_;
  uint64_t boards_ = 0;
};

}  // namespace sharkcheck
