// One walled 6x6 sea for each depth, and parallel arrays for the fish.
#include <stdio.h>
#include <string.h>

#define WALL 99
#define SHARK 77

int sea[18][6][6];
int fr[18][17], fc[18][17], fd[18][17];
int dr[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dc[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
int max;

void go(int lv, int r, int c, int sum) {
  int i, n, d, nr, nc, t;
  memcpy(sea[lv], sea[lv - 1], sizeof(sea[0]));
  for (i = 1; i <= 16; i++) {
    fr[lv][i] = fr[lv - 1][i];
    fc[lv][i] = fc[lv - 1][i];
    fd[lv][i] = fd[lv - 1][i];
  }
  n = sea[lv][r][c];
  d = fd[lv][n];
  fd[lv][n] = 0;
  sea[lv][r][c] = SHARK;
  sum += n;
  if (sum > max) max = sum;

  for (i = 1; i <= 16; i++) {
    if (fd[lv][i] == 0) continue;
    for (;;) {
      nr = fr[lv][i] + dr[fd[lv][i]];
      nc = fc[lv][i] + dc[fd[lv][i]];
      t = sea[lv][nr][nc];
      if (t != WALL && t != SHARK) break;
      if (++fd[lv][i] > 8) fd[lv][i] = 1;
    }
    sea[lv][fr[lv][i]][fc[lv][i]] = t;
    sea[lv][nr][nc] = i;
    fr[lv][t] = fr[lv][i];
    fc[lv][t] = fc[lv][i];
    fr[lv][i] = nr;
    fc[lv][i] = nc;
  }

  sea[lv][r][c] = 0;
  for (nr = r + dr[d], nc = c + dc[d]; sea[lv][nr][nc] != WALL; nr += dr[d], nc += dc[d])
    if (sea[lv][nr][nc]) go(lv + 1, nr, nc, sum);
}

int main() {
  int i, j, a, b;
  for (i = 0; i < 6; i++)
    for (j = 0; j < 6; j++) sea[0][i][j] = WALL;
  for (i = 1; i <= 4; i++) {
    for (j = 1; j <= 4; j++) {
      scanf("%d %d", &a, &b);
      sea[0][i][j] = a;
      fr[0][a] = i;
      fc[0][a] = j;
      fd[0][a] = b;
    }
  }
  go(1, 1, 1, 0);
  printf("%d\n", max);
  return 0;
}
