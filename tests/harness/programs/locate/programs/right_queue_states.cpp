// Breadth first, with whole states in a queue.
#include <array>
#include <cstdio>
#include <queue>
using namespace std;

const int DR[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int DC[8] = {0, -1, -1, -1, 0, 1, 1, 1};

class State {
 public:
  array<array<int, 4>, 4> num;
  array<array<int, 4>, 4> dir;
  int sr = 0, sc = 0, sd = 0, sum = 0;

  void eat(int r, int c) {
    sr = r;
    sc = c;
    sd = dir[r][c];
    sum += num[r][c];
    num[r][c] = 0;
  }

  void moveOne(int r, int c) {
    for (int t = 0; t < 8; t++) {
      int d = (dir[r][c] + t) % 8;
      int nr = r + DR[d], nc = c + DC[d];
      if (nr < 0 || nr >= 4 || nc < 0 || nc >= 4) continue;
      if (nr == sr && nc == sc) continue;
      dir[r][c] = d;
      swap(num[r][c], num[nr][nc]);
      swap(dir[r][c], dir[nr][nc]);
      return;
    }
  }

  void moveAll() {
    for (int n = 1; n <= 16; n++) {
      for (int i = 0; i < 16; i++) {
        if (num[i / 4][i % 4] != n) continue;
        moveOne(i / 4, i % 4);
        break;
      }
    }
  }
};

int main() {
  State start;
  for (int r = 0; r < 4; r++) {
    for (int c = 0; c < 4; c++) {
      scanf("%d%d", &start.num[r][c], &start.dir[r][c]);
      start.dir[r][c] -= 1;
    }
  }
  start.eat(0, 0);
  queue<State> q;
  q.push(start);
  int best = 0;
  while (!q.empty()) {
    State cur = q.front();
    q.pop();
    if (cur.sum > best) best = cur.sum;
    cur.moveAll();
    int r = cur.sr + DR[cur.sd], c = cur.sc + DC[cur.sd];
    while (r >= 0 && r < 4 && c >= 0 && c < 4) {
      if (cur.num[r][c] != 0) {
        State next = cur;
        next.eat(r, c);
        q.push(next);
      }
      r += DR[cur.sd];
      c += DC[cur.sd];
    }
  }
  printf("%d", best);
}
