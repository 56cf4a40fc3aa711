// The whole game in one struct that is passed by value. Cells are numbered 0 to 15.
#include <stdio.h>

typedef struct {
  int at[16];
  int pos[17];
  int dir[17];
  int shark, facing, score;
} Game;

int dy[] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dx[] = {0, -1, -1, -1, 0, 1, 1, 1};

int next(int p, int d) {
  int y = p / 4 + dy[d];
  int x = p % 4 + dx[d];
  if (y < 0 || y > 3 || x < 0 || x > 3) return -1;
  return y * 4 + x;
}

void swim(Game* g) {
  for (int n = 1; n <= 16; n++) {
    int p = g->pos[n];
    if (p < 0) continue;
    for (int t = 0; t < 8; t++) {
      int d = (g->dir[n] + t) % 8;
      int q = next(p, d);
      if (q < 0 || q == g->shark) continue;
      int other = g->at[q];
      g->at[p] = other;
      g->at[q] = n;
      if (other) g->pos[other] = p;
      g->pos[n] = q;
      g->dir[n] = d;
      break;
    }
  }
}

int play(Game g, int p) {
  int n = g.at[p];
  g.at[p] = 0;
  g.pos[n] = -1;
  g.shark = p;
  g.facing = g.dir[n];
  g.score += n;
  swim(&g);
  int best = g.score;
  for (int q = next(p, g.facing); q >= 0; q = next(q, g.facing)) {
    if (!g.at[q]) continue;
    int got = play(g, q);
    if (got > best) best = got;
  }
  return best;
}

int main(void) {
  Game g = {0};
  for (int p = 0; p < 16; p++) {
    int a, b;
    scanf("%d %d", &a, &b);
    g.at[p] = a;
    g.pos[a] = p;
    g.dir[a] = b - 1;
  }
  printf("%d\n", play(g, 0));
  return 0;
}
