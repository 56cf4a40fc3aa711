#include "properties/driver/streams.h"

#include "properties/search/generator.h"
#include "properties/search/summary.h"

namespace sharkcheck {

void check_stored(Driver& driver, std::span<const Case> cases) {
  Reference reference;
  for (const Case& start : cases) {
    reference.reset(start);
    driver.cover(survey(start));
    driver.report(
        driver.each_solver(start, [&](CrossCheck& cross) { return cross.everything(reference); }));
  }
}

void check_volume(Driver& driver, const Volume& volume) {
  // Live boards are small, so their many turns cost little, and give many unrelated games.
  constexpr std::string_view kLetters = "MFL";
  constexpr std::string_view kTurns = "MFLLFLLL";
  constexpr size_t kBoardsInTurn = 256;
  Random seeds(volume.seed);
  const std::array generators = {find_profile("mixed").make(seeds.next()),
                                 find_profile("fragile").make(seeds.next()),
                                 find_profile("live").make(seeds.next())};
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
  std::vector<Board> boards;
  std::vector<Summary> summaries(kBoardsInTurn);
  for (uint64_t done = 0; done < volume.boards && !driver.all_retired(); done += boards.size()) {
    boards.resize(std::min<uint64_t>(kBoardsInTurn, volume.boards - done));
    const char turn = kTurns[done / kBoardsInTurn % kTurns.size()];
    boards.resize(generators[kLetters.find(turn)]->fill(boards, {}));
    summarize(boards, std::span(summaries).first(boards.size()));
    for (size_t at = 0; at < boards.size(); ++at) {
      start = boards[at];
      summary = summaries[at];
      driver.report(driver.each_solver(start, check));
    }
  }
}

}  // namespace sharkcheck
