#include <iostream>
#include <vector>
#include <cstring>
using namespace std;

int num[4][4], way[4][4];
int res;
int dx[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
int dy[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};

vector<int> getTargets(int x, int y)
{
  vector<int> v;
  int d = way[y][x];
  for (int i = 0; i < 3; i++)
  {
    x += dx[d];
    y += dy[d];
    if (x < 0 || y < 0 || x > 3 || y > 3) break;
    if (num[y][x] > 0) v.push_back(y * 4 + x);
  }
  return v;
}

void fishGo(int sx, int sy)
{
  for (int n = 1; n <= 16; n++)
  {
    int x = -1, y = -1;
    for (int i = 0; i < 16; i++)
    {
      if (num[i / 4][i % 4] == n)
      {
        y = i / 4;
        x = i % 4;
      }
    }
    if (x < 0) continue;
    while (true)
    {
      int nx = x + dx[way[y][x]];
      int ny = y + dy[way[y][x]];
      if (nx < 0 || ny < 0 || nx > 3 || ny > 3 || (nx == sx && ny == sy))
      {
        way[y][x] = way[y][x] % 8 + 1;
        continue;
      }
      swap(num[y][x], num[ny][nx]);
      swap(way[y][x], way[ny][nx]);
      break;
    }
  }
}

void solve(int x, int y, int total)
{
  total += num[y][x];
  num[y][x] = 0;
  fishGo(x, y);
  vector<int> v = getTargets(x, y);
  // 더 갈 곳이 없으면 집으로
  if (v.empty())
  {
    res = max(res, total);
    return;
  }
  int bn[4][4], bw[4][4];
  memcpy(bn, num, sizeof(num));
  memcpy(bw, way, sizeof(way));
  for (int p : v)
  {
    solve(p % 4, p / 4, total);
    memcpy(num, bn, sizeof(num));
    memcpy(way, bw, sizeof(way));
  }
}

int main()
{
  for (int y = 0; y < 4; y++)
  {
    for (int x = 0; x < 4; x++)
    {
      cin >> num[y][x] >> way[y][x];
    }
  }
  solve(0, 0, 0);
  cout << res;
  return 0;
}
