#include <stdio.h>

int Answer = 0;
int dx[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dy[8] = {0, -1, -1, -1, 0, 1, 1, 1};

void Copy(int dst[4][4][2], int src[4][4][2])
{
    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            dst[i][j][0] = src[i][j][0];
            dst[i][j][1] = src[i][j][1];
        }
    }
}

void Move(int m[4][4][2])
{
    for (int n = 1; n <= 16; n++)
    {
        int done = 0;
        for (int i = 0; i < 4 && !done; i++)
        {
            for (int j = 0; j < 4 && !done; j++)
            {
                if (m[i][j][0] == n)
                {
                    int d = m[i][j][1];
                    while (!done)
                    {
                        int x = i + dx[d];
                        int y = j + dy[d];
                        if (0 <= x && x < 4 && 0 <= y && y < 4 && m[x][y][0] != -1)
                        {
                            m[i][j][0] = m[x][y][0];
                            m[i][j][1] = m[x][y][1];
                            m[x][y][0] = n;
                            m[x][y][1] = d;
                            done = 1;
                        }
                        else
                        {
                            d = (d + 1) % 8;
                        }
                    }
                }
            }
        }
    }
}

void Dfs(int m[4][4][2], int x, int y, int d, int sum)
{
    int t[4][4][2];
    if (Answer < sum) Answer = sum;
    Move(m);
    for (int s = 1; s < 4; s++)
    {
        int nx = x + dx[d] * s;
        int ny = y + dy[d] * s;
        if (nx < 0 || nx >= 4 || ny < 0 || ny >= 4) break;
        if (m[nx][ny][0] <= 0) continue;
        Copy(t, m);
        int eat = t[nx][ny][0];
        t[x][y][0] = 0;
        t[nx][ny][0] = -1;
        Dfs(t, nx, ny, t[nx][ny][1], sum + eat);
    }
}

int main()
{
    int m[4][4][2];
    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            scanf("%d %d", &m[i][j][0], &m[i][j][1]);
            m[i][j][1] -= 1;
        }
    }
    int eat = m[0][0][0];
    m[0][0][0] = -1;
    Dfs(m, 0, 0, m[0][0][1], eat);
    printf("%d", Answer);
    return 0;
}
