#include <iostream>
#include <vector>
using namespace std;

vector<vector<int>> arr(4, vector<int>(4));
vector<int> px(17), py(17), pd(17);
bool eaten[17];
int answer;
int mvx[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int mvy[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool safe(int x, int y) {
  return x >= 0 && y >= 0 && x < 4 && y < 4;
}

void change(int a, int nx, int ny) {
  int b = arr[nx][ny];
  arr[px[a]][py[a]] = b;
  arr[nx][ny] = a;
  px[b] = px[a];
  py[b] = py[a];
  px[a] = nx;
  py[a] = ny;
}

// 먹힌 물고기는 칸에 남겨두고 eaten 으로만 구분
void simulate(int sx, int sy) {
  for (int i = 1; i <= 16; i++) {
    if (eaten[i]) continue;
    for (int j = 0; j < 8; j++) {
      int nx = px[i] + mvx[pd[i]];
      int ny = py[i] + mvy[pd[i]];
      if (safe(nx, ny) && (nx != sx || ny != sy)) {
        change(i, nx, ny);
        break;
      }
      pd[i] = (pd[i] + 1) % 8;
    }
  }
}

void dfs(int x, int y, int d, int cnt) {
  answer = max(answer, cnt);
  simulate(x, y);
  auto a2 = arr;
  auto x2 = px;
  auto y2 = py;
  auto d2 = pd;
  for (int i = 1; i <= 3; i++) {
    int nx = x + mvx[d] * i;
    int ny = y + mvy[d] * i;
    if (!safe(nx, ny)) return;
    int k = arr[nx][ny];
    if (eaten[k]) continue;
    eaten[k] = true;
    dfs(nx, ny, pd[k], cnt + k);
    eaten[k] = false;
    arr = a2;
    px = x2;
    py = y2;
    pd = d2;
  }
}

int main() {
  for (int i = 0; i < 4; i++) {
    for (int j = 0; j < 4; j++) {
      int a, b;
      cin >> a >> b;
      arr[i][j] = a;
      px[a] = i;
      py[a] = j;
      pd[a] = b - 1;
    }
  }
  int k = arr[0][0];
  eaten[k] = true;
  dfs(0, 0, pd[k], k);
  cout << answer;
}
