// A vector of vectors of pairs, passed by value. Each fish is searched for.
#include <cstdio>
#include <vector>
using namespace std;
using pii = pair<int, int>;
using Board = vector<vector<pii>>;

vector<int> dy = {-1, -1, 0, 1, 1, 1, 0, -1};
vector<int> dx = {0, -1, -1, -1, 0, 1, 1, 1};

pii findFish(const Board& board, int num) {
  for (int y = 0; y < 4; y++)
    for (int x = 0; x < 4; x++)
      if (board[y][x].first == num) return {y, x};
  return {-1, -1};
}

Board moved(Board board, int sy, int sx) {
  for (int num = 1; num <= 16; num++) {
    auto [y, x] = findFish(board, num);
    if (y == -1) continue;
    int& d = board[y][x].second;
    while (true) {
      int ny = y + dy[d], nx = x + dx[d];
      if (0 <= ny && ny < 4 && 0 <= nx && nx < 4 && !(ny == sy && nx == sx)) {
        swap(board[y][x], board[ny][nx]);
        break;
      }
      d = (d + 1) % 8;
    }
  }
  return board;
}

int solve(Board board, int y, int x) {
  int eaten = board[y][x].first;
  int d = board[y][x].second;
  board[y][x] = {0, 0};
  board = moved(board, y, x);
  int ret = 0;
  for (int k = 1; k < 4; k++) {
    int ny = y + dy[d] * k, nx = x + dx[d] * k;
    if (ny < 0 || ny > 3 || nx < 0 || nx > 3) break;
    if (board[ny][nx].first > 0) ret = max(ret, solve(board, ny, nx));
  }
  return ret + eaten;
}

int main() {
  Board board(4, vector<pii>(4));
  for (auto& row : board) {
    for (auto& cell : row) {
      scanf("%d %d", &cell.first, &cell.second);
      cell.second--;
    }
  }
  printf("%d\n", solve(board, 0, 0));
}
