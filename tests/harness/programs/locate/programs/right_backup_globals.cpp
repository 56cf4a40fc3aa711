// Global map and fish table, backed up and put back through helpers. Directions count from 1.
#include <iostream>

#define endl "\n"
#define MAX 4
using namespace std;

struct FISH {
  int x;
  int y;
  int Dir;
  bool Live;
};

int Answer;
int MAP[MAX][MAX];
FISH Fish[20];

int dx[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dy[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

void Copy_State(int A[][4], int B[][4], FISH C[], FISH D[]) {
  for (int i = 0; i < 4; i++) {
    for (int j = 0; j < 4; j++) {
      A[i][j] = B[i][j];
    }
  }
  for (int i = 1; i <= 16; i++) C[i] = D[i];
}

void Swap_Fish(int a, int b) {
  FISH Temp = Fish[a];
  Fish[a].x = Fish[b].x;
  Fish[a].y = Fish[b].y;
  Fish[b].x = Temp.x;
  Fish[b].y = Temp.y;
}

void Move_Fish() {
  for (int i = 1; i <= 16; i++) {
    if (!Fish[i].Live) continue;
    int x = Fish[i].x;
    int y = Fish[i].y;
    int Dir = Fish[i].Dir;
    for (int k = 0; k < 8; k++) {
      int nx = x + dx[Dir];
      int ny = y + dy[Dir];
      if (nx >= 0 && ny >= 0 && nx < 4 && ny < 4 && MAP[nx][ny] != -1) {
        if (MAP[nx][ny] == 0) {
          Fish[i].x = nx;
          Fish[i].y = ny;
          MAP[nx][ny] = i;
          MAP[x][y] = 0;
        } else {
          Swap_Fish(i, MAP[nx][ny]);
          swap(MAP[x][y], MAP[nx][ny]);
        }
        Fish[i].Dir = Dir;
        break;
      }
      Dir++;
      if (Dir == 9) Dir = 1;
    }
  }
}

void DFS(int x, int y, int Dir, int Sum) {
  if (Sum > Answer) Answer = Sum;
  int C_MAP[4][4];
  FISH C_FISH[20];
  Copy_State(C_MAP, MAP, C_FISH, Fish);
  Move_Fish();
  for (int i = 1; i <= 3; i++) {
    int nx = x + dx[Dir] * i;
    int ny = y + dy[Dir] * i;
    if (nx < 0 || ny < 0 || nx >= 4 || ny >= 4) break;
    if (MAP[nx][ny] == 0) continue;
    int Num = MAP[nx][ny];
    MAP[x][y] = 0;
    MAP[nx][ny] = -1;
    Fish[Num].Live = false;
    DFS(nx, ny, Fish[Num].Dir, Sum + Num);
    Fish[Num].Live = true;
    MAP[nx][ny] = Num;
    MAP[x][y] = -1;
  }
  Copy_State(MAP, C_MAP, Fish, C_FISH);
}

int main(void) {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  for (int i = 0; i < 4; i++) {
    for (int j = 0; j < 4; j++) {
      int a, b;
      cin >> a >> b;
      MAP[i][j] = a;
      Fish[a] = {i, j, b, true};
    }
  }
  int First = MAP[0][0];
  Fish[First].Live = false;
  MAP[0][0] = -1;
  DFS(0, 0, Fish[First].Dir, First);
  cout << Answer << endl;
  return 0;
}
