"""A Teenage Shark solver. It is right with FAULT = 0; 1 to 8 each switch on one rare mistake."""

import sys

FAULT = 0
ROW_STEP = [-1, -1, 0, 1, 1, 1, 0, -1]
COLUMN_STEP = [0, -1, -1, -1, 0, 1, 1, 1]


class Tally:
    def __init__(self) -> None:
        self.bites = self.trades = self.turns = self.corner_bites = 0
        self.pushed = [0] * 17
        self.seen: set[int] = set()


def step(cell: int, heading: int) -> int:
    row, column = cell // 4 + ROW_STEP[heading], cell % 4 + COLUMN_STEP[heading]
    return row * 4 + column if 0 <= row < 4 and 0 <= column < 4 else -1


def swim(fish_at: list[int], headings: list[int], shark: int) -> None:
    for fish in range(1, 17):
        if fish not in fish_at:
            continue
        cell = fish_at.index(fish)
        target = step(cell, headings[fish])
        while target < 0 or target == shark:
            tally.turns += 1
            headings[fish] = (headings[fish] + 1) % 8
            target = step(cell, headings[fish])
        other = fish_at[target]
        if other:
            tally.trades += 1
            tally.pushed[other] += 1
        fish_at[cell], fish_at[target] = other, fish


def is_cut_off(fish_at: list[int], headings: list[int], shark: int, depth: int) -> bool:
    if FAULT == 1:  # A limit on work.
        return tally.bites > 450
    if FAULT == 2:  # A visited set with a short key.
        key = shark
        for fish in fish_at:
            key = (key * 131 + fish * 8 + headings[fish]) % 1_000_003
        is_known = key in tally.seen
        tally.seen.add(key)
        return is_known and depth < 6
    if FAULT == 3:  # A rare state, deep in the game.
        return depth == 13 and shark == 12 and fish_at[3] == 16 and headings[16] == 5
    if FAULT == 4:
        return (depth, fish_at[0], fish_at[5], fish_at[10], fish_at[15]) == (6, 7, 2, 11, 14)
    return False


def bite(fish_at: list[int], headings: list[int], shark: int, depth: int) -> int:
    tally.bites += 1
    if shark == 3:
        tally.corner_bites += 1
    if is_cut_off(fish_at, headings, shark, depth):
        return 0
    fish_at, headings = fish_at[:], headings[:]
    eaten, fish_at[shark] = fish_at[shark], 0
    swim(fish_at, headings, shark)
    best = 0
    cell = step(shark, headings[eaten])
    while cell >= 0:
        if fish_at[cell]:
            best = max(best, bite(fish_at, headings, cell, depth + 1))
        cell = step(cell, headings[eaten])
    return eaten + best


tally = Tally()
numbers = list(map(int, sys.stdin.read().split()))
first_headings = [0] * 17
for number, direction in zip(numbers[::2], numbers[1::2]):
    first_headings[number] = direction - 1
answer = bite(numbers[::2], first_headings, 0, 1)
if FAULT == 5 and tally.corner_bites > 90:
    answer -= 1
if FAULT == 6 and tally.pushed[5] & 255 != tally.pushed[5]:
    answer -= 1
if FAULT == 7 and tally.trades == 288 and tally.turns == 294:
    answer -= 1
if FAULT == 8 and tally.pushed[1] == 12 and tally.pushed[8] == 16 and tally.pushed[16] == 35:
    answer -= 1
print(answer)
