// Rows of cells on the heap, cloned and freed for each branch.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  char id;
  char way;
} Cell;

static const int step[8][2] = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1},
                               {1, 0},  {1, 1},   {0, 1},  {-1, 1}};

static Cell** make(Cell** from) {
  Cell** rows = malloc(4 * sizeof(Cell*));
  for (int i = 0; i < 4; i++) {
    rows[i] = malloc(4 * sizeof(Cell));
    for (int j = 0; from != NULL && j < 4; j++) rows[i][j] = from[i][j];
  }
  return rows;
}

static void drop(Cell** rows) {
  for (int i = 0; i < 4; i++) free(rows[i]);
  free(rows);
}

static void exchange(Cell* a, Cell* b) {
  Cell t = *a;
  *a = *b;
  *b = t;
}

static int locate(Cell** rows, int id, int* r, int* c) {
  for (*r = 0; *r < 4; ++*r)
    for (*c = 0; *c < 4; ++*c)
      if (rows[*r][*c].id == id) return 1;
  return 0;
}

static int outside(int r, int c) { return r < 0 || c < 0 || r > 3 || c > 3; }

static void hunt(Cell** before, int sr, int sc, int score, int* best) {
  Cell** rows = make(before);
  Cell prey = rows[sr][sc];
  rows[sr][sc].id = 0;
  score += prey.id;
  if (score > *best) *best = score;
  for (int id = 1; id <= 16; id++) {
    int r, c;
    if (!locate(rows, id, &r, &c)) continue;
    Cell* fish = &rows[r][c];
    int nr, nc;
    fish->way--;
    do {
      fish->way = (fish->way + 1) & 7;
      nr = r + step[fish->way][0];
      nc = c + step[fish->way][1];
    } while (outside(nr, nc) || (nr == sr && nc == sc));
    exchange(fish, &rows[nr][nc]);
  }
  while (!outside(sr += step[prey.way][0], sc += step[prey.way][1])) {
    if (rows[sr][sc].id != 0) hunt(rows, sr, sc, score, best);
  }
  drop(rows);
}

int main(void) {
  Cell** rows = make(NULL);
  int best = 0;
  for (int i = 0; i < 16; i++) {
    int id, way;
    scanf("%d %d", &id, &way);
    rows[i / 4][i % 4] = (Cell){id, way - 1};
  }
  hunt(rows, 0, 0, 0, &best);
  printf("%d\n", best);
  return 0;
}
