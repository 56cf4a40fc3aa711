#include <cstdio>
#include <queue>
using namespace std;

struct Info {
    int r, c, d;
};

struct Game {
    int g[4][4];
    Info f[17];
    Info shark;
    int score;
};

int dr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dc[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool oob(int r, int c) {
    return r < 0 || r >= 4 || c < 0 || c >= 4;
}

void eat(Game &s, int r, int c) {
    int n = s.g[r][c];
    s.shark = s.f[n];
    s.f[n].d = -1;
    s.g[r][c] = 99;
    s.score += n;
}

void fishMove(Game &s) {
    for (int n = 1; n <= 16; n++) {
        Info &me = s.f[n];
        if (me.d == -1) continue;
        for (int k = 0; k < 8; k++) {
            int d = (me.d + k) % 8;
            int r = me.r + dr[d];
            int c = me.c + dc[d];
            if (oob(r, c)) continue;
            int o = s.g[r][c];
            if (o == 99) continue;
            if (o > 0) {
                s.f[o].r = me.r;
                s.f[o].c = me.c;
            }
            s.g[me.r][me.c] = o;
            s.g[r][c] = n;
            me = {r, c, d};
            break;
        }
    }
}

int bfs(Game st) {
    int best = 0;
    queue<Game> q;
    eat(st, 0, 0);
    q.push(st);
    while (!q.empty()) {
        Game now = q.front();
        q.pop();
        if (now.score > best) best = now.score;
        fishMove(now);
        for (int k = 1; k < 4; k++) {
            int r = now.shark.r + dr[now.shark.d] * k;
            int c = now.shark.c + dc[now.shark.d] * k;
            if (oob(r, c) || now.g[r][c] == 0) continue;
            Game nxt = now;
            nxt.g[now.shark.r][now.shark.c] = 0;
            eat(nxt, r, c);
            q.push(nxt);
        }
    }
    return best;
}

int main() {
    Game st = {};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            int a, b;
            scanf("%d %d", &a, &b);
            st.g[i][j] = a;
            st.f[a] = {i, j, b - 1};
        }
    }
    printf("%d\n", bfs(st));
}
