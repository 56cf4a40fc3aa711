#include "solvers/mutants/catalogue.h"

#include <algorithm>

#include "solvers/mutants/model.h"

namespace sharkcheck {
namespace {

using enum FaultKind;

struct Row {
  const char* name;
  Fault fault;
  const char* mistake;
  const char* rule;
};

// clang-format off
constexpr Row kSwimming[] = {
  {"turns-clockwise", {kTurnsBy, 7},
   marked("a solver whose fish turn clockwise"),
   marked("a blocked fish turns counter-clockwise, from direction d to d + 1")},
  {"turns-90-degrees", {kTurnsBy, 2},
   marked("a solver whose fish turn 90 degrees at a time"),
   marked("a blocked fish turns 45 degrees at a time")},
  {"turn-accumulates", {kTurnAccumulates},
   marked("a solver that adds the loop counter to a direction that has already turned, so fish "
          "turn by 1, then 2, then 3 steps"),
   marked("each turn is one step of 45 degrees")},
  {"wraps-8-to-2", {kWrapsTo, 2},
   marked("a solver whose fish turn from direction 8 to 2"),
   marked("direction 8 is followed by 1")},
  {"wraps-8-to-0", {kWrapsTo, 0},
   marked("a solver whose fish turn from direction 8 to 0, the table's padding, and stand still"),
   marked("direction 8 is followed by 1")},
  {"wraps-7-to-1", {kWrapsEarly},
   marked("a solver whose fish turn from direction 7 straight to 1"),
   marked("direction 7 is followed by 8, and 8 by 1")},
  {"table-typo", {kTableTypo},
   marked("a solver whose direction table has the wrong sign in its last entry"),
   marked("direction 8 is one row up and one column to the right")},
  {"table-mirrored", {kTableMirrored},
   marked("a solver whose direction table runs clockwise"),
   marked("directions 1 to 8 run counter-clockwise: up, up-left, left and so on")},
  {"tries-4-directions", {kTriesDirections, 4},
   marked("a solver whose fish give up after trying 4 directions"),
   marked("a fish turns until it finds an open direction")},
  {"tries-6-directions", {kTriesDirections, 6},
   marked("a solver whose fish give up after trying 6 directions"),
   marked("a fish turns until it finds an open direction, which can take 7 tries")},
  {"turn-not-kept", {kTurnNotKept},
   marked("a solver whose fish forget the direction that they turned to"),
   marked("a fish keeps its new direction")},
  {"turn-ends-move", {kTurnEndsMove},
   marked("a solver whose fish either turn or move"),
   marked("a fish that has turned also moves, in the same turn")},
  {"shark-blocks-once", {kSharkBlocksOnlyFirstTry},
   marked("a solver whose fish look out for the shark only before their first turn"),
   marked("no fish ever enters the shark's cell")},
  {"revives-eaten-fish", {kRevives},
   marked("a solver that brings an eaten fish back to life when another moves into its empty "
          "cell"),
   marked("an eaten fish is gone for good")},
  {"trades-directions", {kTradesDirections},
   marked("a solver whose fish trade directions when they trade places"),
   marked("each of the two fish keeps its own direction")},
  {"traded-fish-loses-turn", {kTradedFishLosesTurn},
   marked("a solver that skips the turn of a fish that another has traded places with"),
   marked("such a fish still takes its turn, from its new cell")},
  {"traded-fish-stale", {kTradedFishNotUpdated},
   marked("a solver that does not update the recorded cell of the fish that is traded with"),
   marked("both fish change cells in a trade")},
  {"highest-fish-first", {kHighestFirst},
   marked("a solver that moves the highest-numbered fish first"),
   marked("fish move from the lowest number up")},
  {"skips-fish-1", {kSkipsFish, 1},
   marked("a solver whose loop over the fish starts one too late, so fish 1 never moves"),
   marked("every living fish from 1 to 16 takes a turn")},
  {"skips-fish-16", {kSkipsFish, 16},
   marked("a solver whose loop over the fish ends one too soon, so fish 16 never moves"),
   marked("every living fish from 1 to 16 takes a turn")},
  {"stops-at-eaten-fish", {kStopsAtEatenFish},
   marked("a solver that leaves its loop over the fish at the first eaten one"),
   marked("an eaten fish is skipped and the rest still move")},
  {"lone-fish-rests", {kLoneFishRests},
   marked("a solver that does not move the last fish left"),
   marked("the fish swim after every bite, however few they are")},
  {"no-first-swim", {kNoFirstSwim},
   marked("a solver whose fish do not swim after the first bite"),
   marked("the fish swim after every bite, the first included")},
  {"fish-avoid-top-row", {kFishAvoidRow, 0},
   marked("a solver whose bounds check keeps fish out of row 0"),
   marked("rows and columns 0 to 3 are all open")},
  {"fish-avoid-last-column", {kFishAvoidColumn, 3},
   marked("a solver whose bounds check keeps fish out of column 3"),
   marked("rows and columns 0 to 3 are all open")},
  {"wraps-around-rows", {kWrapsAroundRows},
   marked("a solver that checks only the flat index 0 to 15, so moves wrap from one row into the "
          "next"),
   marked("a step past the left or right edge is off the grid")},
};

constexpr Row kShark[] = {
  {"stops-at-gap", {kStopsAtGap, 1},
   marked("a solver whose shark stops at an empty cell"),
   marked("the shark passes over empty cells and may bite any fish beyond them")},
  {"stops-at-double-gap", {kStopsAtGap, 2},
   marked("a solver whose shark stops at two empty cells in a row"),
   marked("the shark passes over any number of empty cells")},
  {"stops-at-first-fish", {kChoiceLimit, 1},
   marked("a solver whose shark bites only the nearest fish in its line"),
   marked("the shark may pass over fish and bite any in its line")},
  {"old-cell-not-cleared", {kOldCellStaysBlocked},
   marked("a solver whose fish never enter a cell that the shark has left, because its mark is "
          "not cleared or empty cells count as blocked"),
   marked("the cell that the shark came from is empty, and fish may enter it")},
  {"clears-wrong-cell", {kClearsCellBehind},
   marked("a solver that clears the cell just behind the shark after a long jump"),
   marked("the cell to clear is the one that the shark came from")},
  {"first-fish-twice", {kFirstFishCounts, 2},
   marked("a solver that counts the first fish twice"),
   marked("each fish eaten counts once")},
  {"first-fish-uncounted", {kFirstFishCounts, 0},
   marked("a solver that does not count the first fish"),
   marked("the fish at (0,0) counts like any other")},
  {"reach-2", {kReach, 2},
   marked("a solver whose shark travels at most 2 cells"),
   marked("the shark may travel 1, 2 or 3 cells")},
  {"skips-next-cell", {kSkipsNextCell},
   marked("a solver whose shark starts looking 2 cells ahead"),
   marked("the shark may bite the very next cell too")},
  {"stride-grows", {kStrideGrows},
   marked("a solver that adds the distance to a cell that has already moved, so the shark looks "
          "1, 3 and 6 cells ahead"),
   marked("the shark may stop 1, 2 or 3 cells ahead")},
  {"keeps-direction", {kKeepsDirection},
   marked("a solver whose shark keeps its first direction"),
   marked("the shark takes on the direction of every fish that it eats")},
  {"takes-input-direction", {kTakesInputDirection},
   marked("a solver whose shark takes the direction that its prey had in the input"),
   marked("the shark takes the direction that the fish has when it is eaten")},
  {"never-returns", {kNeverReturns},
   marked("a solver that marks cells as visited, so the shark never bites the same cell twice"),
   marked("the shark may come back to a cell once a fish has swum into it")},
};

constexpr Row kBacktracking[] = {
  {"shallow-restore", {kRestoresAlias},
   marked("a solver that restores its state by a shallow copy, an alias of the backup, so a "
          "position's second choice spoils its third"),
   marked("every choice starts from the same state, so the backup must be copied deeply each "
          "time it is restored")},
  {"shallow-copy", {kRestoresNothing},
   marked("a solver whose backup is a shallow copy that shares its rows with the state, so "
          "nothing is restored"),
   marked("every choice starts from the same state, so the backup must be a deep copy")},
  {"shared-fish-records", {kRestoresGridOnly},
   marked("a solver that copies the grid deeply but the fish records shallowly"),
   marked("every choice starts from the same state, so the fish must be copied as well as the "
          "grid")},
  {"only-shark-restored", {kRestoresBiteOnly},
   marked("a solver that takes back the shark's bite but not the swim that followed"),
   marked("every choice starts from the same state, so the fish must be put back too")},
  {"one-backup", {kOneBackup},
   marked("a solver that shares one backup among all depths of the search"),
   marked("every choice starts from the same state, so each depth needs a backup of its own")},
  {"swims-in-wrong-copy", {kSwimsInWrongCopy},
   marked("a solver that bites and swims in its caller's state and only then makes its copy"),
   marked("every choice starts from the same state, so the copy must come before the moves")},
  {"bites-in-wrong-copy", {kBitesInWrongCopy},
   marked("a solver that removes the bitten fish from the backup as well as from the copy"),
   marked("every choice starts from the same state, so a fish eaten in one choice is alive in "
          "the next")},
  {"directions-not-restored", {kRestoreMissesDirections},
   marked("a solver that restores where the fish are but not their directions"),
   marked("every choice starts from the same state, so directions must be restored too")},
  {"undo-misses-life", {kRestoreMissesLife},
   marked("a solver whose undo does not mark the eaten fish as alive again"),
   marked("every choice starts from the same state, so the eaten fish must swim again")},
  {"undo-misses-cells", {kRestoreMissesCells},
   marked("a solver whose undo restores the grid but not each fish's recorded cell"),
   marked("every choice starts from the same state, so the fish table must be restored with the "
          "grid")},
  {"undo-misses-score", {kRestoreMissesScore},
   marked("a solver whose undo does not take the eaten fish off the running score"),
   marked("every choice starts from the same state, so the score must be restored too")},
  {"undo-misses-shark-direction", {kRestoreMissesSharkDirection},
   marked("a solver whose undo does not restore the shark's direction"),
   marked("every choice starts from the same state, so the shark must face as it did before")},
  {"greedy", {kGreedy},
   marked("a solver that always bites the largest fish in line"),
   marked("the answer is the best total over every sequence of choices")},
  {"farthest-only", {kFarthestOnly},
   marked("a solver that bites only the farthest fish in line"),
   marked("the answer is the best total over every sequence of choices")},
  {"two-choices", {kChoiceLimit, 2},
   marked("a solver that has room for only two choices at a time"),
   marked("the shark can have three fish in line")},
};

constexpr Row kScoring[] = {
  {"full-clear-unrecorded", {kFullClearUnrecorded},
   marked("a solver that records a score only where a game ends, and returns on \"all 16 eaten\" "
          "before it does"),
   marked("a route that eats all 16 fish counts too, and scores 136")},
  {"sixteenth-bite-unrecorded", {kDepthLimit, 15},
   marked("a solver that returns on \"all 16 eaten\" before it records the score, and so never "
          "counts a 16th bite"),
   marked("a route that eats all 16 fish counts too, and scores 136")},
  {"needs-second-bite", {kNeedsSecondBite},
   marked("a solver that records a score only after a second bite"),
   marked("a game that ends at the first bite scores that fish")},
  {"records-only-facing-wall", {kRecordsOnlyFacingWall},
   marked("a solver that records a score only when the shark stands facing the edge"),
   marked("a game ends whenever the shark has no fish in line, and its score counts also when "
          "empty cells lie ahead")},
  {"records-only-facing-empty-cell", {kRecordsOnlyFacingEmptyCell},
   marked("a solver that records a score only when the shark meets an empty cell"),
   marked("a game ends whenever the shark has no fish in line, and its score counts also when "
          "the shark stands facing the edge")},
  {"records-only-off-grid", {kRecordsOnlyOffGrid},
   marked("a solver that records a score only when one of the shark's three steps leaves the "
          "grid"),
   marked("a game ends whenever the shark has no fish in line, and its score counts also when "
          "three empty cells lie ahead")},
  {"last-bite-uncounted", {kLastBiteUncounted},
   marked("a solver that records the score before it adds the fish just eaten"),
   marked("the last fish of a route counts too")},
  {"last-route-wins", {kLastRouteWins},
   marked("a solver that overwrites its best score with each new one"),
   marked("the answer is the highest total of all routes")},
  {"score-in-signed-byte", {kScoreBits, 7},
   marked("a solver that keeps the score in a signed byte, which overflows at 128"),
   marked("scores go up to 136")},
};

constexpr Row kLimits[] = {
  {"depth-limit-10", {kDepthLimit, 10},
   marked("a solver that searches only 10 bites deep"),
   marked("a route can have up to 16 bites")},
  {"depth-limit-14", {kDepthLimit, 14},
   marked("a solver that searches only 14 bites deep"),
   marked("a route can have up to 16 bites")},
  {"work-limit-100", {kWorkLimit, 100},
   marked("a solver that has room for only 100 states in its whole search"),
   marked("a search can have well over 300")},
  {"work-limit-128", {kWorkLimit, 128},
   marked("a solver that has room for only 128 states in its whole search"),
   marked("a search can have well over 300")},
  {"work-limit-200", {kWorkLimit, 200},
   marked("a solver that has room for only 200 states in its whole search"),
   marked("a search can have well over 300")},
  {"work-limit-256", {kWorkLimit, 256},
   marked("a solver that has room for only 256 states in its whole search"),
   marked("a search can have well over 300")},
  {"stops-at-120", {kStopsAtScore, 120},
   marked("a solver that takes 120, the sum of 1 to 15, for the highest score and stops there"),
   marked("scores go up to 136")},
  {"bound-omits-fish-1", {kBoundLeavesOutFish, 1},
   marked("a solver that prunes by a bound which leaves out fish 1"),
   marked("a route may be cut off only if all living fish together cannot beat the best")},
  {"bound-omits-fish-16", {kBoundLeavesOutFish, 16},
   marked("a solver that prunes by a bound which leaves out fish 16"),
   marked("a route may be cut off only if all living fish together cannot beat the best")},
  {"bound-assumes-average", {kBoundAssumesAverage},
   marked("a solver that prunes as if each living fish were worth at most 8"),
   marked("a route may be cut off only if all living fish together cannot beat the best")},
  {"prunes-trailing-routes", {kPrunesByDepth},
   marked("a solver that drops a route which trails another of the same length"),
   marked("a route that trails can still win")},
};

constexpr Row kTables[] = {
  {"memo-omits-shark-cell", {kMemoOmits, kSharkCell},
   marked("a solver whose memo key leaves out the shark's cell"),
   marked("what a position is worth depends on the shark's cell too")},
  {"memo-omits-shark-direction", {kMemoOmits, kSharkDirection},
   marked("a solver whose memo key leaves out the shark's direction"),
   marked("what a position is worth depends on the shark's direction too")},
  {"memo-omits-fish-cells", {kMemoOmits, kFishCells},
   marked("a solver whose memo key leaves out where the fish are"),
   marked("what a position is worth depends on where the fish are too")},
  {"memo-omits-fish-directions", {kMemoOmits, kFishDirections},
   marked("a solver whose memo key leaves out the directions of the fish"),
   marked("what a position is worth depends on the directions of the fish too")},
  {"memo-omits-fish-numbers", {kMemoOmits, kFishNumbers},
   marked("a solver whose memo key leaves out the numbers of the fish"),
   marked("what a position is worth depends on the numbers of the fish too")},
  {"visited-omits-shark-cell", {kVisitedOmits, kSharkCell},
   marked("a solver whose visited set's key leaves out the shark's cell"),
   marked("what a position is worth depends on the shark's cell too")},
  {"visited-omits-shark-direction", {kVisitedOmits, kSharkDirection},
   marked("a solver whose visited set's key leaves out the shark's direction"),
   marked("what a position is worth depends on the shark's direction too")},
  {"visited-omits-fish-cells", {kVisitedOmits, kFishCells},
   marked("a solver whose visited set's key leaves out where the fish are"),
   marked("what a position is worth depends on where the fish are too")},
  {"visited-omits-fish-directions", {kVisitedOmits, kFishDirections},
   marked("a solver whose visited set's key leaves out the directions of the fish"),
   marked("what a position is worth depends on the directions of the fish too")},
  {"visited-omits-fish-numbers", {kVisitedOmits, kFishNumbers},
   marked("a solver whose visited set's key leaves out the numbers of the fish"),
   marked("what a position is worth depends on the numbers of the fish too")},
  {"memo-stores-total", {kMemoStoresTotal},
   marked("a solver whose memo stores the whole score, so a hit counts the earlier bites twice"),
   marked("a memo may hold only what is still to be eaten")},
  {"memo-trusts-hash", {kMemoTrustsHash, 65536},
   marked("a solver whose memo compares a 16-bit hash and not the position"),
   marked("different positions can share a hash")},
};
// clang-format on

}  // namespace

const std::vector<Mutant>& mutants() {
  static const std::vector<Mutant> all = [] {
    std::vector<Mutant> list;
    const auto add = [&](const char* family, std::span<const Row> rows, auto make) {
      for (const Row& row : rows) {
        const std::string name = row.name;
        const std::string sentence =
            "A" + std::string(row.mistake + 1) + "; really, " + row.rule + ".";
        list.push_back(
            {name, family, say(row.mistake), say(row.rule), {"mutant:" + name, sentence, [=] {
                                                               return make(row.fault);
                                                             }}});
      }
    };
    add("swimming", kSwimming, model::make_backtracker);
    add("shark", kShark, model::make_backtracker);
    add("backtracking", kBacktracking, model::make_backtracker);
    add("scoring", kScoring, model::make_backtracker);
    add("limits", kLimits, model::make_backtracker);
    add("tables", kTables, model::make_table_search);
    return list;
  }();
  return all;
}

const Mutant* find_mutant(std::string_view name) {
  const auto found = std::ranges::find_if(mutants(), [&](const Mutant& mutant) {
    return mutant.name == name || mutant.solver.name == name;
  });
  return found == mutants().end() ? nullptr : &*found;
}

}  // namespace sharkcheck
