#include <stdio.h>
#include <stdbool.h>

#define SIZE 4
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef struct {
    int num;
    int dir;
} Fish;

typedef struct {
    Fish cell[SIZE][SIZE];
    int shark_y, shark_x, shark_dir;
    int eaten; // 지금까지 먹은 번호의 합
} Game;

int dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dx[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int calls; // 디버깅용

bool is_in(int y, int x) {
    if (y < 0 || y >= SIZE) return false;
    if (x < 0 || x >= SIZE) return false;
    return true;
}

void swap(Fish *a, Fish *b) {
    Fish tmp = *a;
    *a = *b;
    *b = tmp;
}

bool find(Game *g, int num, int *py, int *px) {
    for (int i = 0; i < SIZE; i++) {
        for (int j = 0; j < SIZE; j++) {
            if (g->cell[i][j].num == num) {
                *py = i;
                *px = j;
                return true;
            }
        }
    }
    return false;
}

// 물고기 전부 한 칸씩
void move_fish(Game *g) {
    int y, x;
    for (int num = 1; num <= SIZE * SIZE; num++) {
        if (!find(g, num, &y, &x)) continue;

        Fish *f = &g->cell[y][x];
        for (int i = 0; i < 8; i++) {
            int ny = y + dy[f->dir];
            int nx = x + dx[f->dir];
            bool shark = (ny == g->shark_y && nx == g->shark_x);
            if (is_in(ny, nx) && !shark) {
                swap(f, &g->cell[ny][nx]);
                break;
            }
            f->dir = (f->dir + 1) % 8;
        }
    }
}

// 상어가 (y, x)의 물고기를 먹는다
void bite(Game *g, int y, int x) {
    g->shark_y = y;
    g->shark_x = x;
    g->shark_dir = g->cell[y][x].dir;
    g->eaten += g->cell[y][x].num;
    g->cell[y][x].num = 0;
}

int play(Game g) {
    int best = g.eaten;
    calls++;

    move_fish(&g);

    int y = g.shark_y + dy[g.shark_dir];
    int x = g.shark_x + dx[g.shark_dir];
    while (is_in(y, x)) {
        if (g.cell[y][x].num != 0) {
            Game next = g;
            bite(&next, y, x);
            int got = play(next);
            best = MAX(best, got);
        }
        y += dy[g.shark_dir];
        x += dx[g.shark_dir];
    }
    return best;
}

int main() {
    Game start = {0};
    for (int i = 0; i < SIZE; i++) {
        for (int j = 0; j < SIZE; j++) {
            scanf("%d %d", &start.cell[i][j].num, &start.cell[i][j].dir);
            start.cell[i][j].dir--;
        }
    }

    bite(&start, 0, 0);
    int answer = play(start);
    fprintf(stderr, "calls = %d\n", calls);
    printf("%d\n", answer);
    return 0;
}
