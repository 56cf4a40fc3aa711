// A million boards from a file of text to a file of answers, on one core.

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <cstdio>
#include <memory>

#include "baseline.h"
#include "boards.h"
#include "game/writer.h"
#include "harness/solvers/bulk/solve_stream.h"
#include "sharkcheck/solvers/registry.h"
#include "support/errors.h"

namespace sharkcheck {
namespace {

constexpr size_t kBoardsInPart = 10'000;
constexpr size_t kParts = 100;

using File = std::unique_ptr<FILE, int (*)(FILE*)>;

File temporary_file() {
  File file(std::tmpfile(), std::fclose);
  if (!file) throw_errno("cannot make a temporary file");
  return file;
}

void write_text(std::string_view text, FILE* file) {
  if (std::fwrite(text.data(), 1, text.size(), file) != text.size()) throw_errno("cannot write");
}

File boards_file(Sample sample) {
  File file = temporary_file();
  for (uint64_t part = 0; part < kParts; ++part) {
    std::string text;
    for (const Board& board : sample_boards(sample, kBoardsInPart, part)) append_text(board, text);
    write_text(text, file.get());
  }
  std::fflush(file.get());
  return file;
}

void scanf_loop(FILE* in, FILE* out) {
  for (Board board;;) {
    for (Square& square : board.grid.squares) {
      int fish = 0;
      int direction = 0;
      if (std::fscanf(in, "%d %d", &fish, &direction) != 2) return;
      square = Square::of(fish, direction);
    }
    std::fprintf(out, "%d\n", baseline_solve(board));
  }
}

void stream(FILE* in, FILE* out) {
  CaseReader reader(fileno(in), "boards");
  solve_stream(reader, find_solver("simd"), {},
               [&](std::string_view text) { write_text(text, out); });
}

void run(benchmark::State& state, void (*solve)(FILE*, FILE*), Sample sample) {
  const File in = boards_file(sample);
  while (state.KeepRunning()) {
    // The two ways read through the stream and through its descriptor.
    std::rewind(in.get());
    lseek(fileno(in.get()), 0, SEEK_SET);
    solve(in.get(), temporary_file().get());
  }
  state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(kParts * kBoardsInPart));
}

bool register_all() {
  benchmark::RegisterBenchmark("uniform text/baseline", run, scanf_loop, Sample::kUniform);
  benchmark::RegisterBenchmark("uniform text/solve with simd", run, stream, Sample::kUniform);
  benchmark::RegisterBenchmark("live text/baseline", run, scanf_loop, Sample::kLive);
  benchmark::RegisterBenchmark("live text/solve with simd", run, stream, Sample::kLive);
  return true;
}

[[maybe_unused]] const bool kRegistered = register_all();

}  // namespace
}  // namespace sharkcheck
