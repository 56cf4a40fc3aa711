#include <stdio.h>
#define MAX(a,b) ((a)>(b)?(a):(b))

// 격자 없이 물고기 배열만 사용
struct F {
  int y, x, dir, dead;
};

struct F f[17];
int ret;
int DY[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int DX[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

int who(int y, int x) {
  int i;
  for (i = 1; i <= 16; i++) {
    if (!f[i].dead && f[i].y == y && f[i].x == x) {
      return i;
    }
  }
  return 0;
}

void step(int i, int sy, int sx) {
  int cnt;
  for (cnt = 0; cnt < 8; cnt++) {
    int y = f[i].y + DY[f[i].dir];
    int x = f[i].x + DX[f[i].dir];
    if (y >= 0 && y < 4 && x >= 0 && x < 4 && !(y == sy && x == sx)) {
      int o = who(y, x);
      if (o) {
        f[o].y = f[i].y;
        f[o].x = f[i].x;
      }
      f[i].y = y;
      f[i].x = x;
      return;
    }
    f[i].dir = f[i].dir == 8 ? 1 : f[i].dir + 1;
  }
}

void rec(int k, int sum) {
  struct F old[17];
  int i;
  for (i = 1; i <= 16; i++) {
    old[i] = f[i];
  }
  f[k].dead = 1;
  ret = MAX(ret, sum);
  for (i = 1; i <= 16; i++) {
    if (!f[i].dead) {
      step(i, f[k].y, f[k].x);
    }
  }
  for (i = 1; i <= 3; i++) {
    int o = who(f[k].y + DY[f[k].dir] * i, f[k].x + DX[f[k].dir] * i);
    if (o) {
      rec(o, sum + o);
    }
  }
  for (i = 1; i <= 16; i++) {
    f[i] = old[i];
  }
}

int main() {
  int i, a, b;
  for (i = 0; i < 16; i++) {
    scanf("%d %d", &a, &b);
    f[a].y = i / 4;
    f[a].x = i % 4;
    f[a].dir = b;
  }
  a = who(0, 0);
  rec(a, a);
  printf("%d\n", ret);
  return 0;
}
