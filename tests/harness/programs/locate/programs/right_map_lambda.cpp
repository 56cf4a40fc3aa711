// No grid: a map from each living fish to a tuple, under a recursive lambda.
#include <cstdio>
#include <functional>
#include <map>
#include <tuple>
using namespace std;

int main() {
  int dx[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};
  int dy[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
  map<int, tuple<int, int, int>> fish;
  for (int i = 0; i < 16; i++) {
    int a, b;
    scanf("%d %d", &a, &b);
    fish[a] = make_tuple(i % 4, i / 4, b);
  }
  auto at = [&](int x, int y) {
    for (auto& f : fish)
      if (get<0>(f.second) == x && get<1>(f.second) == y) return f.first;
    return 0;
  };
  int ans = 0;
  function<void(int, int)> go = [&](int prey, int total) {
    auto saved = fish;
    int sx, sy, sd;
    tie(sx, sy, sd) = fish[prey];
    fish.erase(prey);
    total += prey;
    ans = max(ans, total);
    for (auto& f : fish) {
      int x, y, d;
      tie(x, y, d) = f.second;
      int nx = x + dx[d], ny = y + dy[d];
      while (nx < 0 || ny < 0 || nx > 3 || ny > 3 || (nx == sx && ny == sy)) {
        d = d % 8 + 1;
        nx = x + dx[d], ny = y + dy[d];
      }
      int other = at(nx, ny);
      if (other) fish[other] = make_tuple(x, y, get<2>(fish[other]));
      f.second = make_tuple(nx, ny, d);
    }
    for (int k = 1; k <= 3; k++) {
      int next = at(sx + dx[sd] * k, sy + dy[sd] * k);
      if (next) go(next, total);
    }
    fish = saved;
  };
  go(at(0, 0), 0);
  printf("%d\n", ans);
}
