#include "solvers/mutants/catalogue.h"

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
   "whose fish turn clockwise",
   "a blocked fish turns counter-clockwise, from direction d to d + 1"},
  {"turns-90-degrees", {kTurnsBy, 2},
   "whose fish turn 90 degrees at a time",
   "a blocked fish turns 45 degrees at a time"},
  {"turn-accumulates", {kTurnAccumulates},
   "that adds the loop counter to a direction that has already turned, so fish turn by 1, "
   "then 2, then 3 steps",
   "each turn is one step of 45 degrees"},
  {"wraps-8-to-2", {kWrapsTo, 2},
   "whose fish turn from direction 8 to 2",
   "direction 8 is followed by 1"},
  {"wraps-8-to-0", {kWrapsTo, 0},
   "whose fish turn from direction 8 to 0, the table's padding, and stand still",
   "direction 8 is followed by 1"},
  {"wraps-7-to-1", {kWrapsEarly},
   "whose fish turn from direction 7 straight to 1",
   "direction 7 is followed by 8, and 8 by 1"},
  {"table-typo", {kTableTypo},
   "whose direction table has the wrong sign in its last entry",
   "direction 8 is one row up and one column to the right"},
  {"table-mirrored", {kTableMirrored},
   "whose direction table runs clockwise",
   "directions 1 to 8 run counter-clockwise: up, up-left, left and so on"},
  {"tries-4-directions", {kTriesDirections, 4},
   "whose fish give up after trying 4 directions",
   "a fish turns until it finds an open direction"},
  {"tries-6-directions", {kTriesDirections, 6},
   "whose fish give up after trying 6 directions",
   "a fish turns until it finds an open direction, which can take 7 tries"},
  {"turn-not-kept", {kTurnNotKept},
   "whose fish forget the direction that they turned to",
   "a fish keeps its new direction"},
  {"turn-ends-move", {kTurnEndsMove},
   "whose fish either turn or move",
   "a fish that has turned also moves, in the same turn"},
  {"shark-blocks-once", {kSharkBlocksOnlyFirstTry},
   "whose fish look out for the shark only before their first turn",
   "no fish ever enters the shark's cell"},
  {"revives-eaten-fish", {kRevives},
   "that brings an eaten fish back to life when another moves into its empty cell",
   "an eaten fish is gone for good"},
  {"trades-directions", {kTradesDirections},
   "whose fish trade directions when they trade places",
   "each of the two fish keeps its own direction"},
  {"traded-fish-loses-turn", {kTradedFishLosesTurn},
   "that skips the turn of a fish that another has traded places with",
   "such a fish still takes its turn, from its new cell"},
  {"traded-fish-stale", {kTradedFishNotUpdated},
   "that does not update the recorded cell of the fish that is traded with",
   "both fish change cells in a trade"},
  {"highest-fish-first", {kHighestFirst},
   "that moves the highest-numbered fish first",
   "fish move from the lowest number up"},
  {"skips-fish-1", {kSkipsFish, 1},
   "whose loop over the fish starts one too late, so fish 1 never moves",
   "every living fish from 1 to 16 takes a turn"},
  {"skips-fish-16", {kSkipsFish, 16},
   "whose loop over the fish ends one too soon, so fish 16 never moves",
   "every living fish from 1 to 16 takes a turn"},
  {"stops-at-eaten-fish", {kStopsAtEatenFish},
   "that leaves its loop over the fish at the first eaten one",
   "an eaten fish is skipped and the rest still move"},
  {"lone-fish-rests", {kLoneFishRests},
   "that does not move the last fish left",
   "the fish swim after every bite, however few they are"},
  {"no-first-swim", {kNoFirstSwim},
   "whose fish do not swim after the first bite",
   "the fish swim after every bite, the first included"},
  {"fish-avoid-top-row", {kFishAvoidRow, 0},
   "whose bounds check keeps fish out of row 0",
   "rows and columns 0 to 3 are all open"},
  {"fish-avoid-last-column", {kFishAvoidColumn, 3},
   "whose bounds check keeps fish out of column 3",
   "rows and columns 0 to 3 are all open"},
  {"wraps-around-rows", {kWrapsAroundRows},
   "that checks only the flat index 0 to 15, so moves wrap from one row into the next",
   "a step past the left or right edge is off the grid"},
};

constexpr Row kShark[] = {
  {"stops-at-gap", {kStopsAtGap, 1},
   "whose shark stops at an empty cell",
   "the shark passes over empty cells and may bite any fish beyond them"},
  {"stops-at-double-gap", {kStopsAtGap, 2},
   "whose shark stops at two empty cells in a row",
   "the shark passes over any number of empty cells"},
  {"stops-at-first-fish", {kChoiceLimit, 1},
   "whose shark bites only the nearest fish in its line",
   "the shark may pass over fish and bite any in its line"},
  {"old-cell-not-cleared", {kOldCellStaysBlocked},
   "whose fish never enter a cell that the shark has left, because its mark is not cleared "
   "or empty cells count as blocked",
   "the cell that the shark came from is empty, and fish may enter it"},
  {"clears-wrong-cell", {kClearsCellBehind},
   "that clears the cell just behind the shark after a long jump",
   "the cell to clear is the one that the shark came from"},
  {"first-fish-twice", {kFirstFishCounts, 2},
   "that counts the first fish twice",
   "each fish eaten counts once"},
  {"first-fish-uncounted", {kFirstFishCounts, 0},
   "that does not count the first fish",
   "the fish at (0,0) counts like any other"},
  {"reach-2", {kReach, 2},
   "whose shark travels at most 2 cells",
   "the shark may travel 1, 2 or 3 cells"},
  {"skips-next-cell", {kSkipsNextCell},
   "whose shark starts looking 2 cells ahead",
   "the shark may bite the very next cell too"},
  {"stride-grows", {kStrideGrows},
   "that adds the distance to a cell that has already moved, so the shark looks 1, 3 and 6 "
   "cells ahead",
   "the shark may stop 1, 2 or 3 cells ahead"},
  {"keeps-direction", {kKeepsDirection},
   "whose shark keeps its first direction",
   "the shark takes on the direction of every fish that it eats"},
  {"takes-input-direction", {kTakesInputDirection},
   "whose shark takes the direction that its prey had in the input",
   "the shark takes the direction that the fish has when it is eaten"},
  {"never-returns", {kNeverReturns},
   "that marks cells as visited, so the shark never bites the same cell twice",
   "the shark may come back to a cell once a fish has swum into it"},
};

constexpr Row kBacktracking[] = {
  {"shallow-restore", {kRestoresAlias},
   "that restores its state by a shallow copy, an alias of the backup, so a position's "
   "second choice spoils its third",
   "every choice starts from the same state, so the backup must be copied deeply each time "
   "it is restored"},
  {"shallow-copy", {kRestoresNothing},
   "whose backup is a shallow copy that shares its rows with the state, so nothing is "
   "restored",
   "every choice starts from the same state, so the backup must be a deep copy"},
  {"shared-fish-records", {kRestoresGridOnly},
   "that copies the grid deeply but the fish records shallowly",
   "every choice starts from the same state, so the fish must be copied as well as the grid"},
  {"only-shark-restored", {kRestoresBiteOnly},
   "that takes back the shark's bite but not the swim that followed",
   "every choice starts from the same state, so the fish must be put back too"},
  {"one-backup", {kOneBackup},
   "that shares one backup among all depths of the search",
   "every choice starts from the same state, so each depth needs a backup of its own"},
  {"swims-in-wrong-copy", {kSwimsInWrongCopy},
   "that bites and swims in its caller's state and only then makes its copy",
   "every choice starts from the same state, so the copy must come before the moves"},
  {"bites-in-wrong-copy", {kBitesInWrongCopy},
   "that removes the bitten fish from the backup as well as from the copy",
   "every choice starts from the same state, so a fish eaten in one choice is alive in the "
   "next"},
  {"directions-not-restored", {kRestoreMissesDirections},
   "that restores where the fish are but not their directions",
   "every choice starts from the same state, so directions must be restored too"},
  {"undo-misses-life", {kRestoreMissesLife},
   "whose undo does not mark the eaten fish as alive again",
   "every choice starts from the same state, so the eaten fish must swim again"},
  {"undo-misses-cells", {kRestoreMissesCells},
   "whose undo restores the grid but not each fish's recorded cell",
   "every choice starts from the same state, so the fish table must be restored with the "
   "grid"},
  {"undo-misses-score", {kRestoreMissesScore},
   "whose undo does not take the eaten fish off the running score",
   "every choice starts from the same state, so the score must be restored too"},
  {"undo-misses-shark-direction", {kRestoreMissesSharkDirection},
   "whose undo does not restore the shark's direction",
   "every choice starts from the same state, so the shark must face as it did before"},
  {"greedy", {kGreedy},
   "that always bites the largest fish in line",
   "the answer is the best total over every sequence of choices"},
  {"farthest-only", {kFarthestOnly},
   "that bites only the farthest fish in line",
   "the answer is the best total over every sequence of choices"},
  {"two-choices", {kChoiceLimit, 2},
   "that has room for only two choices at a time",
   "the shark can have three fish in line"},
};

constexpr Row kScoring[] = {
  {"full-clear-unrecorded", {kFullClearUnrecorded},
   "that records a score only where a game ends, and returns on \"all 16 eaten\" before it "
   "does",
   "a route that eats all 16 fish counts too, and scores 136"},
  {"sixteenth-bite-unrecorded", {kDepthLimit, 15},
   "that returns on \"all 16 eaten\" before it records the score, and so never counts a 16th"
   " bite",
   "a route that eats all 16 fish counts too, and scores 136"},
  {"needs-second-bite", {kNeedsSecondBite},
   "that records a score only after a second bite",
   "a game that ends at the first bite scores that fish"},
  {"records-only-facing-wall", {kRecordsOnlyFacingWall},
   "that records a score only when the shark stands facing the edge",
   "a game ends whenever the shark has no fish in line, and its score counts also when empty"
   " cells lie ahead"},
  {"records-only-facing-empty-cell", {kRecordsOnlyFacingEmptyCell},
   "that records a score only when the shark meets an empty cell",
   "a game ends whenever the shark has no fish in line, and its score counts also when the "
   "shark stands facing the edge"},
  {"records-only-off-grid", {kRecordsOnlyOffGrid},
   "that records a score only when one of the shark's three steps leaves the grid",
   "a game ends whenever the shark has no fish in line, and its score counts also when three"
   " empty cells lie ahead"},
  {"last-bite-uncounted", {kLastBiteUncounted},
   "that records the score before it adds the fish just eaten",
   "the last fish of a route counts too"},
  {"last-route-wins", {kLastRouteWins},
   "that overwrites its best score with each new one",
   "the answer is the highest total of all routes"},
  {"score-in-signed-byte", {kScoreBits, 7},
   "that keeps the score in a signed byte, which overflows at 128",
   "scores go up to 136"},
};

constexpr Row kLimits[] = {
  {"depth-limit-10", {kDepthLimit, 10},
   "that searches only 10 bites deep",
   "a route can have up to 16 bites"},
  {"depth-limit-14", {kDepthLimit, 14},
   "that searches only 14 bites deep",
   "a route can have up to 16 bites"},
  {"work-limit-100", {kWorkLimit, 100},
   "that has room for only 100 states in its whole search",
   "a search can have well over 300"},
  {"work-limit-128", {kWorkLimit, 128},
   "that has room for only 128 states in its whole search",
   "a search can have well over 300"},
  {"work-limit-200", {kWorkLimit, 200},
   "that has room for only 200 states in its whole search",
   "a search can have well over 300"},
  {"work-limit-256", {kWorkLimit, 256},
   "that has room for only 256 states in its whole search",
   "a search can have well over 300"},
  {"stops-at-120", {kStopsAtScore, 120},
   "that takes 120, the sum of 1 to 15, for the highest score and stops there",
   "scores go up to 136"},
  {"bound-omits-fish-1", {kBoundLeavesOutFish, 1},
   "that prunes by a bound which leaves out fish 1",
   "a route may be cut off only if all living fish together cannot beat the best"},
  {"bound-omits-fish-16", {kBoundLeavesOutFish, 16},
   "that prunes by a bound which leaves out fish 16",
   "a route may be cut off only if all living fish together cannot beat the best"},
  {"bound-assumes-average", {kBoundAssumesAverage},
   "that prunes as if each living fish were worth at most 8",
   "a route may be cut off only if all living fish together cannot beat the best"},
  {"prunes-trailing-routes", {kPrunesByDepth},
   "that drops a route which trails another of the same length",
   "a route that trails can still win"},
};

constexpr Row kTables[] = {
  {"memo-omits-shark-cell", {kMemoOmits, kSharkCell},
   "whose memo key leaves out the shark's cell",
   "what a position is worth depends on the shark's cell too"},
  {"memo-omits-shark-direction", {kMemoOmits, kSharkDirection},
   "whose memo key leaves out the shark's direction",
   "what a position is worth depends on the shark's direction too"},
  {"memo-omits-fish-cells", {kMemoOmits, kFishCells},
   "whose memo key leaves out where the fish are",
   "what a position is worth depends on where the fish are too"},
  {"memo-omits-fish-directions", {kMemoOmits, kFishDirections},
   "whose memo key leaves out the directions of the fish",
   "what a position is worth depends on the directions of the fish too"},
  {"memo-omits-fish-numbers", {kMemoOmits, kFishNumbers},
   "whose memo key leaves out the numbers of the fish",
   "what a position is worth depends on the numbers of the fish too"},
  {"visited-omits-shark-cell", {kVisitedOmits, kSharkCell},
   "whose visited set's key leaves out the shark's cell",
   "what a position is worth depends on the shark's cell too"},
  {"visited-omits-shark-direction", {kVisitedOmits, kSharkDirection},
   "whose visited set's key leaves out the shark's direction",
   "what a position is worth depends on the shark's direction too"},
  {"visited-omits-fish-cells", {kVisitedOmits, kFishCells},
   "whose visited set's key leaves out where the fish are",
   "what a position is worth depends on where the fish are too"},
  {"visited-omits-fish-directions", {kVisitedOmits, kFishDirections},
   "whose visited set's key leaves out the directions of the fish",
   "what a position is worth depends on the directions of the fish too"},
  {"visited-omits-fish-numbers", {kVisitedOmits, kFishNumbers},
   "whose visited set's key leaves out the numbers of the fish",
   "what a position is worth depends on the numbers of the fish too"},
  {"memo-stores-total", {kMemoStoresTotal},
   "whose memo stores the whole score, so a hit counts the earlier bites twice",
   "a memo may hold only what is still to be eaten"},
  {"memo-trusts-hash", {kMemoTrustsHash, 65536},
   "whose memo compares a 16-bit hash and not the position",
   "different positions can share a hash"},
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
            std::string("A solver ") + row.mistake + "; really, " + row.rule + ".";
        list.push_back({name, family, row.mistake, row.rule, {"mutant:" + name, sentence, [=] {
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

}  // namespace sharkcheck
