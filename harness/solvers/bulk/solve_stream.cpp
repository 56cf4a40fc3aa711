#include "harness/solvers/bulk/solve_stream.h"

#include <charconv>
#include <deque>
#include <future>

#include "game/writer.h"
#include "support/errors.h"
#include "support/interrupt.h"

namespace sharkcheck {
namespace {

/// Enough work to be worth a thread, even for the fastest solver.
constexpr size_t kBatchSize = 8192;
/// Solved in one call: few enough to stay in the cache.
constexpr size_t kPartSize = 2048;
/// One thread reads, and cannot feed more than this. It also bounds the memory.
constexpr int kMostJobs = 32;

void append_answer(const Solution& solution, bool with_route, std::string& text) {
  std::array<char, sizeof "-2147483648"> digits;
  const char* end = std::to_chars(digits.begin(), digits.end(), solution.score).ptr;
  text.append(digits.data(), end - digits.data());
  if (with_route && solution.route && !solution.route->empty()) {
    text += ' ';
    text += to_text(*solution.route);
  }
  text += '\n';
}

std::string answer(Solver& solver, std::span<const Case> starts, bool with_route) {
  std::string text;
  std::vector<Solution> solutions;
  while (!starts.empty()) {
    solutions.assign(std::min(starts.size(), kPartSize), {});
    solver.solve_batch(starts.first(solutions.size()), solutions);
    for (const Solution& solution : solutions) append_answer(solution, with_route, text);
    starts = starts.subspan(solutions.size());
  }
  return text;
}

/// Gathers cases into batches, and writes their answers in order.
class Pipeline {
 public:
  Pipeline(CaseReader& reader, const SolverInfo& info, const SolveOptions& options,
           const std::function<void(std::string_view)>& write)
      : reader_(reader), info_(info), options_(options), write_(write), solver_(info.make()) {
    reader_.when_idle([this] { flush(); });
  }
  ~Pipeline() { reader_.when_idle(nullptr); }
  Pipeline(const Pipeline&) = delete;
  Pipeline& operator=(const Pipeline&) = delete;

  void run() {
    try {
      while (read_one()) {
        if (batch_.size() < kBatchSize) continue;
        if (interrupted()) break;
        options_.jobs > 1 ? hand_over() : flush();
      }
    } catch (const InputError&) {
      if (!answering_) flush();
      throw;
    }
    flush();
  }

 private:
  bool read_one() {
    const std::optional<Case> start = reader_.next();
    if (!start) return false;
    if (!is_board(*start) && !solver_->takes_positions()) {
      reader_.reject_last_case("this is a mid-game position, and the solver '" + info_.name +
                               "' takes only boards");
    }
    batch_.push_back(*start);
    return true;
  }

  void hand_over() {
    write_until(std::min(options_.jobs, kMostJobs) - 1);
    running_.push_back(std::async(std::launch::async, [this, starts = std::move(batch_)] {
      return answer(*info_.make(), starts, options_.route);
    }));
    batch_.clear();
    batch_.reserve(kBatchSize);
  }

  void write_until(size_t left_running) {
    answering_ = true;
    for (; running_.size() > left_running; running_.pop_front()) write_(running_.front().get());
    answering_ = false;
  }

  void flush() {
    write_until(0);
    if (batch_.empty()) return;
    answering_ = true;
    write_(answer(*solver_, batch_, options_.route));
    answering_ = false;
    batch_.clear();
  }

  CaseReader& reader_;
  const SolverInfo& info_;
  const SolveOptions& options_;
  const std::function<void(std::string_view)>& write_;
  std::unique_ptr<Solver> solver_;  ///< The calling thread's.
  std::vector<Case> batch_;
  /// Stays set if a solver or `write_` throws: answers are then lost, and no more may follow.
  bool answering_ = false;
  std::deque<std::future<std::string>> running_;
};

}  // namespace

void solve_stream(CaseReader& reader, const SolverInfo& solver, const SolveOptions& options,
                  const std::function<void(std::string_view)>& write) {
  Pipeline(reader, solver, options, write).run();
}

}  // namespace sharkcheck
