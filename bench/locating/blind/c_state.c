#include <stdio.h>

typedef struct {
    int no;
    int way;
} Cell;
typedef struct {
    Cell a[4][4];
    int sy, sx, sd;
} State;
const int my[] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int mx[] = {0, -1, -1, -1, 0, 1, 1, 1};

int find(State *s, int no, int *y, int *x) {
    for (int i = 0; i < 16; i++) {
        if (s->a[i / 4][i % 4].no == no) {
            *y = i / 4;
            *x = i % 4;
            return 1;
        }
    }
    return 0;
}

int out(int y, int x) {
    if (y < 0 || y >= 4) return 1;
    if (x < 0 || x >= 4) return 1;
    return 0;
}

void swim(State *s) {
    int y, x;
    for (int no = 1; no < 17; no++) {
        if (!find(s, no, &y, &x)) continue; // 이미 먹힘
        Cell me = s->a[y][x];
        int ny = y + my[me.way];
        int nx = x + mx[me.way];
        while (out(ny, nx) || (ny == s->sy && nx == s->sx)) {
            me.way = (me.way + 1) % 8;
            ny = y + my[me.way];
            nx = x + mx[me.way];
        }
        s->a[y][x] = s->a[ny][nx];
        s->a[ny][nx] = me;
    }
}

int hunt(State s, int y, int x) {
    int got = s.a[y][x].no;
    int more = 0;
    s.sy = y;
    s.sx = x;
    s.sd = s.a[y][x].way;
    s.a[y][x].no = -1;
    swim(&s);
    for (int k = 1; k <= 3; k++) {
        int ny = y + my[s.sd] * k;
        int nx = x + mx[s.sd] * k;
        if (out(ny, nx)) break;
        if (s.a[ny][nx].no == -1) continue;
        int r = hunt(s, ny, nx);
        if (r > more) more = r;
    }
    return got + more;
}

int main() {
    State s = {0};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            scanf("%d", &s.a[i][j].no);
            scanf("%d", &s.a[i][j].way);
            s.a[i][j].way--;
        }
    }
    printf("%d\n", hunt(s, 0, 0));
    return 0;
}
