#pragma once

namespace sharkcheck {

/// The switches of the model solver. The catalogue says in words what each one does.
enum class FaultKind {
  kNone,
  // Swimming.
  kTurnsBy,  // amount: eighths of a circle, counter-clockwise
  kTurnAccumulates,
  kWrapsTo,  // amount: the direction that follows 8
  kWrapsEarly,
  kTableTypo,
  kTableMirrored,
  kTriesDirections,  // amount: how many
  kTurnNotKept,
  kTurnEndsMove,
  kSharkBlocksOnlyFirstTry,
  kRevives,
  kTradesDirections,
  kTradedFishLosesTurn,
  kTradedFishNotUpdated,
  kHighestFirst,
  kSkipsFish,  // amount: which
  kStopsAtEatenFish,
  kLoneFishRests,
  kNoFirstSwim,
  kFishAvoidRow,     // amount: which
  kFishAvoidColumn,  // amount: which
  // The shark.
  kStopsAtGap,  // amount: the length of the gap that stops it
  kOldCellStaysBlocked,
  kClearsCellBehind,
  kFirstFishCounts,  // amount: how many times
  kReach,            // amount: cells
  kSkipsNextCell,
  kStrideGrows,
  kWrapsAroundRows,
  kKeepsDirection,
  kTakesInputDirection,
  kNeverReturns,
  // Backtracking.
  kRestoresAlias,
  kRestoresNothing,
  kRestoresGridOnly,
  kRestoresBiteOnly,
  kOneBackup,
  kSwimsInWrongCopy,
  kBitesInWrongCopy,
  kRestoreMissesDirections,
  kRestoreMissesLife,
  kRestoreMissesCells,
  kRestoreMissesScore,
  kRestoreMissesSharkDirection,
  kGreedy,
  kFarthestOnly,
  kChoiceLimit,  // amount: choices tried at each position
  // Recording the score.
  kFullClearUnrecorded,
  kNeedsSecondBite,
  kRecordsOnlyFacingWall,
  kRecordsOnlyFacingEmptyCell,
  kRecordsOnlyOffGrid,
  kLastBiteUncounted,
  kLastRouteWins,
  kScoreBits,  // amount: how many
  // Limits and pruning.
  kDepthLimit,          // amount: bites
  kWorkLimit,           // amount: bites in the whole search
  kStopsAtScore,        // amount: the score taken for the maximum
  kBoundLeavesOutFish,  // amount: which
  kBoundAssumesAverage,
  kPrunesByDepth,
  // Tables. For the first two, amount is the StatePart that the key leaves out.
  kMemoOmits,
  kVisitedOmits,
  kMemoStoresTotal,
  kMemoTrustsHash,  // amount: slots
};

enum StatePart { kSharkCell = 1, kSharkDirection, kFishCells, kFishDirections, kFishNumbers };

struct Fault {
  FaultKind kind = FaultKind::kNone;
  int amount = 0;

  constexpr bool is(FaultKind other) const { return kind == other; }
  constexpr bool is(FaultKind other, int value) const { return kind == other && amount == value; }
  constexpr int amount_or(FaultKind other, int right) const { return is(other) ? amount : right; }
};

}  // namespace sharkcheck
