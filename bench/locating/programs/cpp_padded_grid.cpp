#include <iostream>
#include <cstring>
#include <algorithm>
#define WALL 99
#define SHARK 77
#define rep(i, a, b) for (int i = a; i <= b; i++)
using namespace std;

// 테두리를 벽으로 둘러서 범위 체크를 없앤다
int num[6][6];
int dir[6][6];
int best;

int mx[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int my[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

void show()
{
    rep(i, 1, 4)
    {
        rep(j, 1, 4) cerr << num[i][j] << "/" << dir[i][j] << "\t";
        cerr << "\n";
    }
}

void init()
{
    rep(i, 0, 5)
    {
        rep(j, 0, 5) num[i][j] = WALL;
    }
    rep(i, 1, 4)
    {
        rep(j, 1, 4) cin >> num[i][j] >> dir[i][j];
    }
}

void move_one(int x, int y)
{
    rep(t, 1, 8)
    {
        int nx = x + mx[dir[x][y]];
        int ny = y + my[dir[x][y]];
        if (num[nx][ny] == WALL || num[nx][ny] == SHARK)
        {
            dir[x][y] = dir[x][y] % 8 + 1;
            continue;
        }
        swap(num[x][y], num[nx][ny]);
        swap(dir[x][y], dir[nx][ny]);
        return;
    }
}

void move_fish()
{
    rep(k, 1, 16)
    {
        bool moved = false; // 같은 물고기가 두 번 움직이면 안 됨
        rep(i, 1, 4)
        {
            rep(j, 1, 4)
            {
                if (num[i][j] == k)
                {
                    move_one(i, j);
                    moved = true;
                    break;
                }
            }
            if (moved) break;
        }
    }
}

void solve(int x, int y, int sum)
{
    int tnum[6][6], tdir[6][6];

    sum += num[x][y];
    num[x][y] = SHARK;
    best = max(best, sum);

    move_fish();
    // show();

    num[x][y] = 0; // 상어가 떠난 자리
    memcpy(tnum, num, sizeof(num));
    memcpy(tdir, dir, sizeof(dir));

    int d = dir[x][y];
    int px = x + mx[d];
    int py = y + my[d];
    while (num[px][py] != WALL)
    {
        if (num[px][py] != 0)
        {
            solve(px, py, sum);
            memcpy(num, tnum, sizeof(num));
            memcpy(dir, tdir, sizeof(dir));
        }
        px += mx[d];
        py += my[d];
    }
}

int main()
{
    init();
    solve(1, 1, 0);
    cerr << "done\n";
    cout << best << '\n';
    return 0;
}
