#include <cstdio>
#include <vector>
#include <algorithm>
using namespace std;

struct info {
    int num;
    int dir;
};
typedef vector<vector<info>> Board;

const int dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dx[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int ret = 0;

bool inRange(int y, int x) {
    return y >= 0 && y < 4 && x >= 0 && x < 4;
}

void moveFish(Board &b, int sy, int sx) {
    for (int n = 1; n <= 16; n++) {
        bool done = false;
        for (int y = 0; y < 4; y++) {
            for (int x = 0; x < 4; x++) {
                if (b[y][x].num != n || done) continue;
                for (int t = 0; t < 8; t++) {
                    int ny = y + dy[b[y][x].dir];
                    int nx = x + dx[b[y][x].dir];
                    if (!inRange(ny, nx) || (ny == sy && nx == sx)) {
                        b[y][x].dir = (b[y][x].dir + 1) % 8;
                        continue;
                    }
                    swap(b[y][x], b[ny][nx]);
                    done = true;
                    break;
                }
            }
        }
    }
}

// 상어가 갈 수 있는 칸이 있는지
bool canEat(Board &b, int y, int x, int d) {
    for (int i = 1; i < 4; i++) {
        int ny = y + dy[d] * i, nx = x + dx[d] * i;
        if (inRange(ny, nx) && b[ny][nx].num > 0) return true;
    }
    return false;
}

void go(Board b, int y, int x, int sum) {
    sum += b[y][x].num;
    int d = b[y][x].dir;
    b[y][x].num = 0;

    moveFish(b, y, x);
    if (!canEat(b, y, x, d)) {
        ret = max(ret, sum);
        return;
    }
    /*
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) printf("%d ", b[i][j].num);
        puts("");
    }
    */
    int ny = y + dy[d], nx = x + dx[d];
    while (inRange(ny, nx)) {
        if (b[ny][nx].num != 0) go(b, ny, nx, sum);
        ny += dy[d];
        nx += dx[d];
    }
}

int main() {
    Board board(4, vector<info>(4));
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            scanf("%d %d", &board[i][j].num, &board[i][j].dir);
            board[i][j].dir--;
        }
    }
    go(board, 0, 0, 0);
    printf("%d\n", ret);
}
