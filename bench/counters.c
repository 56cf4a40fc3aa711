// A Teenage Shark solver that keeps statistics of its own, which no listed situation describes.
// It is right with -DFAULT=0 (the default). With 1 to 6 it goes wrong when one of them is unusual.

#include <stdio.h>

#ifndef FAULT
#define FAULT 0
#endif

static const int kRowStep[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int kColumnStep[8] = {0, -1, -1, -1, 0, 1, 1, 1};

struct Sea {
  int fish_at[16], cell_of[17], heading[17];
};

static int trades, turns, shark_turns, corner_bites, most_pushed, pushed[17], left_corner;

static int step(int cell, int heading) {
  const int row = cell / 4 + kRowStep[heading], column = cell % 4 + kColumnStep[heading];
  return row < 0 || row > 3 || column < 0 || column > 3 ? -1 : row * 4 + column;
}

static void swim(struct Sea* sea, int shark) {
  for (int fish = 1; fish <= 16; ++fish) {
    const int from = sea->cell_of[fish];
    if (from < 0) continue;
    int to = step(from, sea->heading[fish]);
    for (; to < 0 || to == shark; to = step(from, sea->heading[fish])) {
      ++turns;
      shark_turns += to == shark;
      sea->heading[fish] = (sea->heading[fish] + 1) % 8;
    }
    const int other = sea->fish_at[to];
    if (other != 0) {
      ++trades;
      if (++pushed[other] > most_pushed) most_pushed = pushed[other];
      sea->cell_of[other] = from;
    }
    left_corner += from == 15;
    sea->fish_at[from] = other;
    sea->fish_at[to] = fish;
    sea->cell_of[fish] = to;
  }
}

static int bite(struct Sea sea, int shark) {
  const int eaten = sea.fish_at[shark], heading = sea.heading[eaten];
  sea.fish_at[shark] = 0;
  sea.cell_of[eaten] = -1;
  corner_bites += shark == 3;
  swim(&sea, shark);
  int best = 0;
  for (int cell = step(shark, heading); cell >= 0; cell = step(cell, heading)) {
    const int value = sea.fish_at[cell] == 0 ? 0 : bite(sea, cell);
    if (value > best) best = value;
  }
  return eaten + best;
}

int main(void) {
  struct Sea sea;
  for (int cell = 0; cell < 16; ++cell) {
    int fish, direction;
    if (scanf("%d %d", &fish, &direction) != 2) return 1;
    sea.fish_at[cell] = fish;
    sea.cell_of[fish] = cell;
    sea.heading[fish] = direction - 1;
  }
  int answer = bite(sea, 0);
  if (FAULT == 1 && corner_bites > 60) --answer;
  if (FAULT == 2 && most_pushed > 280) --answer;
  // Each of these was drawn at random from what only one of 700,000 live boards gives.
  if (FAULT == 3 && trades == 288 && turns == 294) --answer;
  if (FAULT == 4 && pushed[1] == 12 && pushed[8] == 16 && pushed[16] == 35) --answer;
  if (FAULT == 5 && shark_turns == 41 && left_corner == 69) --answer;
  if (FAULT == 6 && most_pushed == 68 && answer == 117) --answer;
  printf("%d\n", answer);
  return 0;
}
