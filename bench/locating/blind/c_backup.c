#include <stdio.h>
#include <string.h>

typedef struct
{
    int x, y, d;
    int alive;
} Fish;
int map[4][4];
Fish fish[17];
int ans;
int dx[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dy[8] = {0, -1, -1, -1, 0, 1, 1, 1};

// 물고기 이동
void move_fish(int sx, int sy)
{
    for (int i = 1; i <= 16; i++)
    {
        if (!fish[i].alive) continue;
        int x = fish[i].x;
        int y = fish[i].y;
        for (int k = 0; k < 8; k++)
        {
            int d = (fish[i].d + k) % 8;
            int nx = x + dx[d];
            int ny = y + dy[d];
            if (nx < 0 || ny < 0 || nx > 3 || ny > 3) continue;
            if (nx == sx && ny == sy) continue;
            int o = map[nx][ny];
            if (o != 0)
            {
                fish[o].x = x;
                fish[o].y = y;
            }
            map[x][y] = o;
            map[nx][ny] = i;
            fish[i].x = nx;
            fish[i].y = ny;
            fish[i].d = d;
            break;
        }
    }
}

void dfs(int x, int y, int sum)
{
    int tmap[4][4];
    Fish tfish[17];
    memcpy(tmap, map, sizeof(map));
    memcpy(tfish, fish, sizeof(fish));

    int n = map[x][y];
    int d = fish[n].d;
    fish[n].alive = 0;
    map[x][y] = 0;
    sum += n;
    if (sum > ans) ans = sum;
    //printf("%d %d %d\n", x, y, sum);
    move_fish(x, y);
    for (int i = 1; i < 4; i++)
    {
        int nx = x + dx[d] * i;
        int ny = y + dy[d] * i;
        if (nx < 0 || ny < 0 || nx > 3 || ny > 3) break;
        if (map[nx][ny]) dfs(nx, ny, sum);
    }
    // 원상복구
    memcpy(map, tmap, sizeof(map));
    memcpy(fish, tfish, sizeof(fish));
}

int main(void)
{
    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            int a, b;
            scanf("%d %d", &a, &b);
            map[i][j] = a;
            fish[a].x = i;
            fish[a].y = j;
            fish[a].d = b - 1;
            fish[a].alive = 1;
        }
    }
    dfs(0, 0, 0);
    printf("%d\n", ans);
    return 0;
}
