// Arrays come in as pointers and are copied at once. Fish and directions count from 0.
#include <stdio.h>

struct FISH {
  int y, x, dir;
};

const int dy[8] = {-1, -1, 0, +1, +1, +1, 0, -1};
const int dx[8] = {0, -1, -1, -1, 0, +1, +1, +1};
int ret;

void solve(int board[4][4], FISH fish[16], int shark_y, int shark_x, int sum) {
  int next_board[4][4];
  FISH next_fish[16];
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) {
      next_board[y][x] = board[y][x];
    }
  }
  for (int f = 0; f < 16; ++f) {
    next_fish[f] = fish[f];
  }

  int number = next_board[shark_y][shark_x];
  int shark_dir = next_fish[number].dir;
  next_fish[number].y = -1;
  next_fish[number].x = -1;
  next_board[shark_y][shark_x] = -1;
  sum += number + 1;
  if (ret < sum) {
    ret = sum;
  }

  for (int f = 0; f < 16; ++f) {
    if (next_fish[f].y == -1) {
      continue;
    }
    int cy = next_fish[f].y;
    int cx = next_fish[f].x;
    int nd = next_fish[f].dir;
    int ny = cy + dy[nd];
    int nx = cx + dx[nd];
    while (ny < 0 || ny >= 4 || nx < 0 || nx >= 4 || (ny == shark_y && nx == shark_x)) {
      nd = (nd + 1) % 8;
      ny = cy + dy[nd];
      nx = cx + dx[nd];
    }
    int target = next_board[ny][nx];
    if (target != -1) {
      next_fish[target].y = cy;
      next_fish[target].x = cx;
    }
    next_fish[f].y = ny;
    next_fish[f].x = nx;
    next_fish[f].dir = nd;
    next_board[ny][nx] = f;
    next_board[cy][cx] = target;
  }

  for (int step = 1; step < 4; ++step) {
    int ny = shark_y + dy[shark_dir] * step;
    int nx = shark_x + dx[shark_dir] * step;
    if (ny < 0 || ny >= 4 || nx < 0 || nx >= 4) {
      break;
    }
    if (next_board[ny][nx] != -1) {
      solve(next_board, next_fish, ny, nx, sum);
    }
  }
}

int main() {
  int board[4][4];
  FISH fish[16];
  for (int y = 0; y < 4; ++y) {
    for (int x = 0; x < 4; ++x) {
      int a, b;
      scanf("%d %d", &a, &b);
      --a, --b;
      fish[a].y = y, fish[a].x = x, fish[a].dir = b;
      board[y][x] = a;
    }
  }
  solve(board, fish, 0, 0, 0);
  printf("%d\n", ret);
  return 0;
}
