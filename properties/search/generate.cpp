#include <algorithm>
#include <atomic>
#include <deque>
#include <future>

#include "properties/search/generator.h"
#include "properties/search/recent_hashes.h"

namespace sharkcheck {
namespace {

using Sink = std::function<void(std::span<const Board>)>;

/// One call of generate_boards, cut into stretches that each have their own generator.
class Job {
 public:
  Job(const Profile& profile, uint64_t seed, uint64_t count)
      : profile_(profile), seed_(seed), count_(count) {}
  /// If the sink throws, this ends the workers, which `ahead_` then waits for.
  ~Job() { abandoned_ = true; }

  void run(size_t jobs, const Sink& receiver) {
    const Sink sink = [&](std::span<const Board> boards) { deliver(boards, receiver); };
    // The first stretch is made right here, so that its boards come out as they are found.
    work_ahead(jobs - 1);
    make_stretch(0, size_of(0), sink);
    work_ahead(jobs);
    while (!ahead_.empty() && !interrupted()) {
      const std::vector<Board> boards = ahead_.front().get();
      ahead_.pop_front();
      // With one job nothing is made while the sink runs, so that only one core is used.
      if (jobs > 1) work_ahead(jobs);
      if (!boards.empty()) sink(boards);
      work_ahead(jobs);
    }
    // Stretches start from the same bank, so now and then one repeats a board of another.
    while (delivered_ < count_ && !interrupted()) make_stretch(next_++, count_ - delivered_, sink);
  }

 private:
  void deliver(std::span<const Board> boards, const Sink& receiver) {
    std::vector<Board> fresh;
    std::copy_if(boards.begin(), boards.end(), std::back_inserter(fresh),
                 [&](const Board& board) { return given_.add(hash_of(board)); });
    delivered_ += fresh.size();
    if (!fresh.empty()) receiver(fresh);
  }

  size_t size_of(uint64_t stretch) const {
    return std::min<uint64_t>(profile_.stretch, count_ - stretch * profile_.stretch);
  }

  void work_ahead(size_t workers) {
    while (ahead_.size() < workers && next_ <= (count_ - 1) / profile_.stretch) {
      ahead_.push_back(std::async(std::launch::async, [this, stretch = next_++] {
        std::vector<Board> boards;
        make_stretch(stretch, size_of(stretch), [&](std::span<const Board> batch) {
          boards.insert(boards.end(), batch.begin(), batch.end());
        });
        return boards;
      }));
    }
  }

  void make_stretch(uint64_t stretch, size_t left, const Sink& sink) const {
    constexpr size_t kSieved = 2048;
    constexpr double kSecondsPerBatch = 0.05;
    const auto generator = profile_.make(stretch == 0 ? seed_ : derive_seed(seed_, stretch));
    RecentHashes seen(profile_.stretch);
    std::vector<Board> batch;
    while (left > 0 && !abandoned_ && !interrupted()) {
      batch.resize(std::min(left, kSieved));
      batch.resize(generator->fill(batch, Deadline::in(kSecondsPerBatch)));
      std::erase_if(batch, [&](const Board& board) { return !seen.add(hash_of(board)); });
      left -= batch.size();
      if (!batch.empty()) sink(batch);
    }
  }

  const Profile& profile_;
  uint64_t seed_;
  uint64_t count_;
  uint64_t next_ = 1;
  uint64_t delivered_ = 0;
  RecentHashes given_{size_t{1} << 20};
  std::atomic<bool> abandoned_ = false;
  std::deque<std::future<std::vector<Board>>> ahead_;
};

}  // namespace

void generate_boards(const Profile& profile, uint64_t seed, uint64_t count, int jobs,
                     const Sink& sink) {
  if (count > 0) Job(profile, seed, count).run(std::max(jobs, 1), sink);
}

}  // namespace sharkcheck
