#include <iostream>
#include <vector>
using namespace std;

const int N = 4;
const int dx[] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dy[] = {0, -1, -1, -1, 0, 1, 1, 1};

class Fish {
public:
  int id, x, y, dir;
  bool alive;

  Fish() : id(0), x(0), y(0), dir(0), alive(false) {}
  Fish(int id, int x, int y, int dir) : id(id), x(x), y(y), dir(dir), alive(true) {}

  void rotate() {
    dir++;
    if (dir >= 8) dir = 0;
  }
};

// 격자 없이 물고기 목록만 들고 다닌다
class Ocean {
public:
  vector<Fish> list;
  Fish shark;

  Ocean() : list(17) {}

  // (x, y)에 살아있는 물고기 번호, 없으면 0
  int at(int x, int y) {
    for (auto &f : list) {
      if (!f.alive) continue;
      if (f.x == x && f.y == y) return f.id;
    }
    return 0;
  }

  bool blocked(int x, int y) {
    if (x < 0 || x >= N || y < 0 || y >= N) return true;
    return x == shark.x && y == shark.y;
  }

  void eat(int id) {
    shark.x = list[id].x;
    shark.y = list[id].y;
    shark.dir = list[id].dir;
    list[id].alive = false;
  }

  void moveFishes() {
    for (auto &me : list) {
      if (!me.alive) continue;
      for (int t = 0; t < 8; t++) {
        int nx = me.x + dx[me.dir];
        int ny = me.y + dy[me.dir];
        if (blocked(nx, ny)) {
          me.rotate();
          continue;
        }
        int other = at(nx, ny);
        if (other != 0) {
          list[other].x = me.x;
          list[other].y = me.y;
        }
        me.x = nx;
        me.y = ny;
        break;
      }
    }
  }
};

Ocean ocean;
int answer = 0;
int score = 0;

void backtrack() {
  if (answer < score) answer = score;

  ocean.moveFishes();
  Ocean saved = ocean;

  for (int k = 1; k < N; k++) {
    int prey = ocean.at(ocean.shark.x + dx[ocean.shark.dir] * k, ocean.shark.y + dy[ocean.shark.dir] * k);
    if (prey == 0) continue; // 빈 칸이거나 범위 밖

    // cerr << "eat " << prey << endl;
    ocean.eat(prey);
    score += prey;
    backtrack();
    score -= prey;
    ocean = saved;
  }
}

int main() {
  for (int i = 0; i < N; i++) {
    for (int j = 0; j < N; j++) {
      int a, b;
      cin >> a >> b;
      ocean.list[a] = Fish(a, i, j, b - 1);
    }
  }

  int first = ocean.at(0, 0);
  ocean.eat(first);
  score = first;
  backtrack();

  cout << answer << endl;
  return 0;
}
