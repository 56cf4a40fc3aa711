#pragma once

#include <deque>
#include <memory>

#include "harness/programs/locate/suspect.h"
#include "harness/programs/repair/screen.h"

namespace sharkcheck::repairing {

/// The single edits of a program that are still to be tried, in batches, the likeliest first.
class EditQueue {
 public:
  /// Parses `files`. `ranking` has their lines, the most suspicious first.
  EditQueue(const Builder& builder, const Files& files, std::span<const Place> ranking,
            Budget& budget);

  bool empty() const { return batches_.empty(); }
  /// The next batch, of which the very first has a candidate 0. More jobs only build ahead.
  std::shared_ptr<const Screen> pop(Budget& budget);
  /// That of the next batch. A turn has one shared build, and a few of single edits.
  size_t turn() const { return batches_[0].turn; }
  /// A screen with no edits in it.
  std::shared_ptr<const Screen> unedited() const;

 private:
  struct Batch {
    size_t file;
    /// Its place among those of its file.
    size_t turn;
    std::vector<Edit> edits;
    std::shared_ptr<const Screen> built;
  };

  void add_batches(size_t file, std::vector<Edit> edits);

  const Builder& builder_;
  Trees trees_;
  std::deque<Batch> batches_;
};

}  // namespace sharkcheck::repairing
