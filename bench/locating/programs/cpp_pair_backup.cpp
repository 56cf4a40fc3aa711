#include <iostream>
#include <vector>
#define X first
#define Y second
using namespace std;

pair<int, int> sea[5][5]; // {번호, 방향}, 1-index
int dx[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dy[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
int total, ans;

bool OOB(int x, int y) { return x < 1 || x > 4 || y < 1 || y > 4; }

int rot(int d) {
  if (d == 8) return 1;
  return d + 1;
}

void cpy(pair<int, int> from[5][5], pair<int, int> to[5][5]) {
  for (int i = 1; i <= 4; i++)
    for (int j = 1; j <= 4; j++)
      to[i][j] = from[i][j];
}

void one(int k) {
  for (int i = 1; i <= 4; i++) {
    for (int j = 1; j <= 4; j++) {
      if (sea[i][j].X != k) continue;
      int d = sea[i][j].Y;
      do {
        int nx = i + dx[d], ny = j + dy[d];
        if (!OOB(nx, ny) && sea[nx][ny].X != 17) {
          sea[i][j] = sea[nx][ny];
          sea[nx][ny] = {k, d};
          return;
        }
        d = rot(d);
      } while (d != sea[i][j].Y);
      return;
    }
  }
}

void func(int x, int y) {
  pair<int, int> bak[5][5];
  ans = max(ans, total);

  for (int k = 1; k <= 16; k++) one(k);
  cpy(sea, bak);

  // 후보 모으기
  int d = sea[x][y].Y;
  vector<pair<int, int>> cand;
  for (int nx = x + dx[d], ny = y + dy[d]; !OOB(nx, ny); nx += dx[d], ny += dy[d]) {
    if (sea[nx][ny].X) cand.push_back({nx, ny});
  }
  // cout << cand.size() << '\n';

  for (auto nxt : cand) {
    int got = sea[nxt.X][nxt.Y].X;
    total += got;
    sea[x][y] = {0, 0};
    sea[nxt.X][nxt.Y].X = 17;
    func(nxt.X, nxt.Y);
    cpy(bak, sea);
    total -= got;
  }
}

int main(void) {
  ios::sync_with_stdio(0);
  cin.tie(0);
  for (int i = 1; i <= 4; i++)
    for (int j = 1; j <= 4; j++)
      cin >> sea[i][j].X >> sea[i][j].Y;

  total = sea[1][1].X;
  sea[1][1].X = 17; // 상어는 17
  func(1, 1);
  cout << ans;
}
