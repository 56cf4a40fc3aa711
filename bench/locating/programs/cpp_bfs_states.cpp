#include <iostream>
#include <queue>
using namespace std;

/*
 * 상태를 통째로 큐에 넣고 BFS
 * 1. 상어가 먹는다  2. 물고기 이동  3. 상어 이동
 */

struct Fish {
    int y, x, d;
    bool dead;
};

struct State {
    int grid[4][4]; // 물고기 번호(0~15), 빈 칸은 -1
    Fish fish[16];
    int sy, sx, sd;
    int score;
};

int dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dx[8] = {0, -1, -1, -1, 0, 1, 1, 1};

queue<State> q;
int result;

bool outside(int y, int x) {
    return y < 0 || y > 3 || x < 0 || x > 3;
}

void eat(State &s, int y, int x) {
    int idx = s.grid[y][x];
    s.sy = y;
    s.sx = x;
    s.sd = s.fish[idx].d;
    s.score += idx + 1;
    s.fish[idx].dead = true;
    s.grid[y][x] = -1;
}

void fishMove(State &s) {
    for (int i = 0; i < 16; i++) {
        Fish &f = s.fish[i];
        if (f.dead) continue;

        int ny = f.y + dy[f.d];
        int nx = f.x + dx[f.d];
        // 갈 수 있을 때까지 45도 반시계 회전
        while (outside(ny, nx) || (ny == s.sy && nx == s.sx)) {
            f.d = (f.d + 1) % 8;
            ny = f.y + dy[f.d];
            nx = f.x + dx[f.d];
        }

        int target = s.grid[ny][nx];
        if (target != -1) {
            s.fish[target].y = f.y;
            s.fish[target].x = f.x;
        }
        s.grid[f.y][f.x] = target;
        s.grid[ny][nx] = i;
        f.y = ny;
        f.x = nx;
    }
}

void bfs(State start) {
    eat(start, 0, 0);
    q.push(start);

    while (!q.empty()) {
        State cur = q.front();
        q.pop();

        if (cur.score > result) result = cur.score;
        // cout << "shark " << cur.sy << ' ' << cur.sx << " : " << cur.score << '\n';

        fishMove(cur);

        for (int step = 1; step < 4; step++) {
            int ty = cur.sy + dy[cur.sd] * step;
            int tx = cur.sx + dx[cur.sd] * step;
            if (outside(ty, tx)) break;
            if (cur.grid[ty][tx] == -1) continue;

            State nxt = cur;
            eat(nxt, ty, tx);
            q.push(nxt);
        }
    }
}

int main() {
    ios_base::sync_with_stdio(0);
    cin.tie(0);

    State init = {};
    for (int y = 0; y < 4; y++) {
        for (int x = 0; x < 4; x++) {
            int a, b;
            cin >> a >> b;
            a--;
            b--;
            init.grid[y][x] = a;
            init.fish[a] = {y, x, b, false};
        }
    }

    bfs(init);
    cout << result;
}
