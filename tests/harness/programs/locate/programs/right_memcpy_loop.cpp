// Two global grids and a global shark, saved with memcpy for each choice.
#include <algorithm>
#include <cstdio>
#include <cstring>
using namespace std;

struct Shark {
  int r, c, d;
} shark;
int num[4][4], dir[4][4];
int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dc[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int ans;

bool can(int r, int c) {
  if (r < 0 || r >= 4 || c < 0 || c >= 4) return false;
  if (r == shark.r && c == shark.c) return false;
  return true;
}

void fishMove() {
  for (int k = 1; k <= 16; k++) {
    int r = -1, c = -1;
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 4; j++)
        if (num[i][j] == k) {
          r = i;
          c = j;
        }
    if (r == -1) continue;
    int d = dir[r][c];
    while (!can(r + dr[d], c + dc[d])) {
      d++;
      if (d > 7) d = 0;
    }
    int nr = r + dr[d];
    int nc = c + dc[d];
    int tn = num[nr][nc];
    int td = dir[nr][nc];
    num[nr][nc] = k;
    dir[nr][nc] = d;
    num[r][c] = tn;
    dir[r][c] = td;
  }
}

void dfs(int sum) {
  fishMove();
  bool ate = false;
  for (int i = 1; i < 4; i++) {
    int nr = shark.r + dr[shark.d] * i;
    int nc = shark.c + dc[shark.d] * i;
    if (nr < 0 || nr >= 4 || nc < 0 || nc >= 4) break;
    if (num[nr][nc] == 0) continue;
    int tnum[4][4], tdir[4][4];
    memcpy(tnum, num, sizeof(num));
    memcpy(tdir, dir, sizeof(dir));
    Shark old = shark;
    int eat = num[nr][nc];
    shark = {nr, nc, dir[nr][nc]};
    num[nr][nc] = 0;
    ate = true;
    dfs(sum + eat);
    shark = old;
    memcpy(num, tnum, sizeof(num));
    memcpy(dir, tdir, sizeof(dir));
  }
  if (!ate) ans = max(ans, sum);
}

int main() {
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) {
      scanf("%d %d", &num[i][j], &dir[i][j]);
      dir[i][j]--;
    }
  int first = num[0][0];
  shark = {0, 0, dir[0][0]};
  num[0][0] = 0;
  dfs(first);
  printf("%d\n", ans);
}
