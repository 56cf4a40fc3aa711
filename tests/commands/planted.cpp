// Solvers that misbehave in every way but the answer, to test the harness itself. They do so only
// on positions with fifteen fish and the shark away from (0,0). No game from a board has one, so
// the corpus passes and a search has to find them.

#include "planted.h"

#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstring>

#include "../helpers/tampered.h"

#ifndef SET_ON_THE_HARNESS
#error "The fuzz targets must be compiled with the harness's definitions."
#endif

namespace sharkcheck {
namespace {

volatile int sink = 0;
char* volatile kept = nullptr;

SolverInfo planted(const std::string& name, void (*misbehave)(Solution&)) {
  SolverInfo info = tampered([misbehave](const Case& start, Solution& solution) {
    const auto* position = std::get_if<Position>(&start);
    if (!is_mended() && position != nullptr && position->grid.fish_count() == 15 &&
        position->shark.index != 0)
      misbehave(solution);
  });
  info.name = name;
  return info;
}

void hang(Solution& /*solution*/) {
  while (true) sink = sink ^ 1;
}

void hog(Solution& /*solution*/) {
  constexpr size_t kBlock = 1 << 20;
  while (true) kept = static_cast<char*>(std::memset(new char[kBlock], 1, kBlock));
}

void read_past_the_end(Solution& solution) {
  kept = new char[4 + sink]{};
  sink = sink & kept[solution.score % 2 + 4];
  delete[] kept;
}

void overrun_vector(Solution& /*solution*/) {
  std::vector<int> numbers(8);
  numbers.pop_back();
  sink = sink & numbers[numbers.size()];
}

void overflow(Solution& /*solution*/) {
  volatile int largest = INT_MAX;
  largest = largest + 1;
}

void leak(Solution& /*solution*/) {
  for (int block = 0; block < 8; ++block) kept = new char[64];
}

class BoardsOnly : public Solver {
 public:
  Solution solve(const Case& start) override {
    return {inner_->solve(std::get<Board>(start)).score};
  }
  bool takes_positions() const override { return false; }

 private:
  std::unique_ptr<Solver> inner_ = find_solver("recursive").make();
};

/// Wrong once in its life, late, so that only a long run of calls shows it again.
SolverInfo tiring() {
  SolverInfo info = tampered([](const Case& /*start*/, Solution& solution) {
    static int calls = 0;
    if (++calls == 5000) ++solution.score;
  });
  info.name = "tires";
  return info;
}

}  // namespace

/// Takes the place of the built-in one, as if someone had edited that.
SolverInfo simd_solver() {
  SolverInfo info = tampered([](const Case& /*start*/, Solution& solution) {
    const char* fault = std::getenv("PLANTED_SIMD");
    if (fault == nullptr || solution.score != kFullScore) return;
    if (fault == std::string_view("crash")) std::abort();
    if (fault == std::string_view("hang")) hang(solution);
    --solution.score;
  });
  info.name = "simd";
  return info;
}

std::vector<SolverInfo> own_solvers() {
  std::vector<SolverInfo> solvers = {
      planted("crashes", [](Solution&) { std::raise(SIGSEGV); }),
      planted("exits", [](Solution&) { _exit(0); }),
      planted("throws", [](Solution&) { throw std::logic_error("no way"); }),
      planted("hangs", hang),
      planted("hogs", hog),
      planted("reads-past-end", read_past_the_end),
      planted("overruns-vector", overrun_vector),
      planted("overflows", overflow),
      planted("leaks", leak),
      planted("kills-itself", [](Solution&) { std::raise(SIGKILL); }),
      tiring(),
      {"boards-only", "", [] { return std::make_unique<BoardsOnly>(); }}};
  for (SolverInfo& info : subtle_solvers()) solvers.push_back(std::move(info));
  // Every finding is compared with every solver, which is most of the work of a short run.
  if (const char* only = std::getenv("PLANTED_ONLY"))
    std::erase_if(solvers, [&](const SolverInfo& info) { return info.name != only; });
  return solvers;
}

}  // namespace sharkcheck
