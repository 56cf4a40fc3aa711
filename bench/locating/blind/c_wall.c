#include <stdio.h>
#define WALL -2
#define SHARK -1

struct sea {
    int n[6][6];
    int d[17];
};

struct sea cur;
int max_eat;
// 8번 방향은 0번으로
int di[8] = {-1, -1, -1, 0, 1, 1, 1, 0};
int dj[8] = {1, 0, -1, -1, -1, 0, 1, 1};

void fish_turn(void) {
    for (int f = 1; f <= 16; f++) {
        int fi = 0, fj = 0;
        for (int i = 1; i <= 4; i++) {
            for (int j = 1; j <= 4; j++) {
                if (cur.n[i][j] == f) {
                    fi = i;
                    fj = j;
                }
            }
        }
        if (fi == 0) {
            continue;
        }
        while (cur.n[fi + di[cur.d[f]]][fj + dj[cur.d[f]]] < 0) {
            cur.d[f] = (cur.d[f] + 1) % 8;
        }
        int ni = fi + di[cur.d[f]];
        int nj = fj + dj[cur.d[f]];
        cur.n[fi][fj] = cur.n[ni][nj];
        cur.n[ni][nj] = f;
    }
}

void shark_turn(int i, int j, int eat) {
    int f = cur.n[i][j];
    int d = cur.d[f];
    eat += f;
    if (max_eat < eat) {
        max_eat = eat;
    }
    cur.n[i][j] = SHARK;
    fish_turn();
    cur.n[i][j] = 0;
    struct sea save = cur;
    for (int k = 1; k <= 3; k++) {
        int ni = i + k * di[d];
        int nj = j + k * dj[d];
        if (cur.n[ni][nj] == WALL) {
            break;
        }
        if (cur.n[ni][nj] > 0) {
            shark_turn(ni, nj, eat);
            cur = save;
        }
    }
}

int main(void) {
    for (int i = 0; i < 6; i++) {
        for (int j = 0; j < 6; j++) {
            cur.n[i][j] = WALL;
        }
    }
    for (int i = 1; i <= 4; i++) {
        for (int j = 1; j <= 4; j++) {
            int a, b;
            scanf("%d%d", &a, &b);
            cur.n[i][j] = a;
            cur.d[a] = b % 8;
        }
    }
    shark_turn(1, 1, 0);
    printf("%d\n", max_eat);
    return 0;
}
