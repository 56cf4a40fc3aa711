#include <cstdio>
#include <vector>
#include <algorithm>
using namespace std;

typedef pair<int, int> pii; // {번호, 방향}
typedef vector<vector<pii>> Board;

const int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dc[8] = {0, -1, -1, -1, 0, 1, 1, 1};

int ans = 0;

bool inRange(int r, int c) {
    return 0 <= r && r < 4 && 0 <= c && c < 4;
}

void debug(Board &b) {
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            printf("(%2d,%d) ", b[i][j].first, b[i][j].second);
        }
        printf("\n");
    }
    printf("\n");
}

// num번 물고기의 위치를 찾는다. 없으면 {-1, -1}
pii findFish(Board &b, int num) {
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            if (b[i][j].first == num) {
                return {i, j};
            }
        }
    }
    return {-1, -1};
}

// 번호가 작은 물고기부터 이동
void moveAll(Board &b, int sr, int sc) {
    for (int num = 1; num <= 16; num++) {
        pii pos = findFish(b, num);
        if (pos.first == -1) continue; // 이미 먹힘

        int r = pos.first;
        int c = pos.second;
        int d = b[r][c].second;

        for (int t = 0; t < 8; t++) {
            int nd = (d + t) % 8;
            int nr = r + dr[nd];
            int nc = c + dc[nd];

            if (!inRange(nr, nc)) continue;
            if (nr == sr && nc == sc) continue;

            b[r][c].second = nd;
            swap(b[r][c], b[nr][nc]);
            break;
        }
    }
}

// 상어가 갈 수 있는 칸들
vector<pii> candidates(Board &b, int r, int c, int dir) {
    vector<pii> ret;
    while (true) {
        r += dr[dir];
        c += dc[dir];
        if (!inRange(r, c)) break;
        if (b[r][c].first > 0) {
            ret.push_back({r, c});
        }
    }
    return ret;
}

// 값으로 넘기면 복구할 필요가 없다
void go(Board board, int r, int c, int total) {
    total += board[r][c].first;
    int dir = board[r][c].second;
    board[r][c].first = 0;

    moveAll(board, r, c);
    // debug(board);

    vector<pii> next = candidates(board, r, c, dir);
    if (next.empty()) {
        // 집으로 간다
        ans = max(ans, total);
        return;
    }

    for (int i = 0; i < (int)next.size(); i++) {
        go(board, next[i].first, next[i].second, total);
    }
}

int main() {
    Board sea(4, vector<pii>(4));
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            int a, b;
            scanf("%d %d", &a, &b);
            sea[i][j] = {a, b - 1};
        }
    }

    go(sea, 0, 0, 0);

    printf("%d\n", ans);
    return 0;
}
