#include "properties/driver/streams.h"

#include "properties/search/fragile.h"
#include "properties/search/generator.h"

namespace sharkcheck {
namespace {

/// The boards of a Volume, with their summaries, from three sources by turns.
class VolumeBoards {
 public:
  explicit VolumeBoards(Random seeds)
      : mixed_(find_profile("mixed").make(seeds.next())),
        fragile_(seeds.next()),
        live_(find_profile("live").make(seeds.next())) {}

  std::vector<SummarizedBoard> next_turn() {
    // Live boards are small, so their many turns cost little, and give many unrelated games.
    constexpr std::string_view kTurns = "MFLLFLLL";
    constexpr size_t kBoardsInTurn = 256;
    const char source = kTurns[turns_++ % kTurns.size()];
    std::vector<SummarizedBoard> turn;
    if (source == 'F') {
      while (turn.size() < kBoardsInTurn) fragile_.advance(turn);
      return turn;
    }
    std::array<Board, kBoardsInTurn> boards;
    std::array<Summary, kBoardsInTurn> summaries;
    const size_t made = (source == 'M' ? mixed_ : live_)->fill(boards, {});
    summarize(std::span(boards).first(made), std::span(summaries).first(made));
    for (size_t at = 0; at < made; ++at) turn.push_back({boards[at], summaries[at]});
    return turn;
  }

 private:
  std::unique_ptr<Generator> mixed_;
  FragileWalks fragile_;
  std::unique_ptr<Generator> live_;
  size_t turns_ = 0;
};

void check_stored(Driver& driver, std::span<const Case> cases) {
  Reference reference;
  for (const Case& start : cases) {
    reference.reset(start);
    driver.cover(survey(start));
    driver.report(
        driver.each_solver(start, [&](CrossCheck& cross) { return cross.everything(reference); }));
  }
}

}  // namespace

void check_volume(Driver& driver, const Volume& volume) {
  driver.retire_all_but(volume.subject);

  Case start;
  Summary summary;
  const Driver::Check check = [&](CrossCheck& cross) -> std::optional<Failure> {
    const Solution solution = cross.solver().solve(start);
    // The summary only saves asking the oracle about a solution that is right.
    if (solution.score == summary.score &&
        solution.tree_size.value_or(summary.tree_size) == summary.tree_size) {
      return std::nullopt;
    }
    return check_solution(solution, GameTree(start));
  };
  VolumeBoards boards{Random(volume.seed)};
  for (uint64_t done = 0; done < volume.boards && !driver.all_retired();) {
    for (const SummarizedBoard& candidate : boards.next_turn()) {
      if (done++ >= volume.boards) return;
      start = candidate.board;
      summary = candidate.summary;
      driver.report(driver.each_solver(start, check));
    }
  }
}

void serve(Driver& driver, const Request& request, const std::function<void()>& look_for_leaks) {
  if (request.type == Request::Type::kStored) {
    check_stored(driver, request.experiment.calls.at(0).cases);
  } else if (request.type == Request::Type::kVolume) {
    check_volume(driver, request.volume);
  } else {
    return driver.run(request, look_for_leaks);
  }
  look_for_leaks();
}

}  // namespace sharkcheck
