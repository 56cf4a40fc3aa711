#include <cstdio>

struct FISH
{
    int y, x, dir;
};

const int dy[] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dx[] = {0, -1, -1, -1, 0, 1, 1, 1};
int ret;

void solve(int board[4][4], FISH fish[16], int shark_y, int shark_x, int sum)
{
    int cb[4][4];
    FISH cf[16];
    for (int y = 0; y < 4; y++)
    {
        for (int x = 0; x < 4; x++)
        {
            cb[y][x] = board[y][x];
        }
    }
    for (int i = 0; i < 16; i++)
    {
        cf[i] = fish[i];
    }
    // eat
    int number = cb[shark_y][shark_x];
    int shark_dir = cf[number].dir;
    cf[number].y = -1;
    cb[shark_y][shark_x] = -1;
    sum += number + 1;
    if (ret < sum)
    {
        ret = sum;
    }
    // fish move
    for (int f = 0; f < 16; f++)
    {
        if (cf[f].y == -1)
        {
            continue;
        }
        int cy = cf[f].y;
        int cx = cf[f].x;
        int nd = cf[f].dir;
        int ny = cy + dy[nd];
        int nx = cx + dx[nd];
        while (ny < 0 || ny >= 4 || nx < 0 || nx >= 4 || (ny == shark_y && nx == shark_x))
        {
            nd = (nd + 1) % 8;
            ny = cy + dy[nd];
            nx = cx + dx[nd];
        }
        int target = cb[ny][nx];
        if (target != -1)
        {
            cf[target].y = cy;
            cf[target].x = cx;
        }
        cf[f].y = ny;
        cf[f].x = nx;
        cf[f].dir = nd;
        cb[ny][nx] = f;
        cb[cy][cx] = target;
    }
    // shark move
    for (int step = 1; step < 4; step++)
    {
        int ny = shark_y + dy[shark_dir] * step;
        int nx = shark_x + dx[shark_dir] * step;
        if (ny < 0 || ny >= 4 || nx < 0 || nx >= 4)
        {
            break;
        }
        if (cb[ny][nx] != -1)
        {
            solve(cb, cf, ny, nx, sum);
        }
    }
}

int main()
{
    int board[4][4];
    FISH fish[16];
    for (int y = 0; y < 4; y++)
    {
        for (int x = 0; x < 4; x++)
        {
            int a, b;
            scanf("%d %d", &a, &b);
            a--;
            b--;
            fish[a] = {y, x, b};
            board[y][x] = a;
        }
    }
    solve(board, fish, 0, 0, 0);
    printf("%d\n", ret);
    return 0;
}
