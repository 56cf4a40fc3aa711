#include <iostream>
#include <algorithm>
using namespace std;

struct FISH
{
    int x, y, Dir;
    bool Live;
};

int Answer;
int MAP[4][4];
FISH Fish[20];
int dx[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dy[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

void Copy_State(int A[][4], int B[][4], FISH C[], FISH D[])
{
    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            A[i][j] = B[i][j];
        }
    }
    for (int i = 1; i <= 16; i++) C[i] = D[i];
}

void Move_Fish()
{
    for (int i = 1; i <= 16; i++)
    {
        if (Fish[i].Live == false) continue;
        int x = Fish[i].x;
        int y = Fish[i].y;
        while (1)
        {
            int nx = x + dx[Fish[i].Dir];
            int ny = y + dy[Fish[i].Dir];
            if (nx >= 0 && ny >= 0 && nx < 4 && ny < 4)
            {
                if (MAP[nx][ny] == 0)
                {
                    Fish[i].x = nx;
                    Fish[i].y = ny;
                    MAP[nx][ny] = i;
                    MAP[x][y] = 0;
                    break;
                }
                else if (MAP[nx][ny] != -1)
                {
                    swap(Fish[i].x, Fish[MAP[nx][ny]].x);
                    swap(Fish[i].y, Fish[MAP[nx][ny]].y);
                    swap(MAP[x][y], MAP[nx][ny]);
                    break;
                }
            }
            Fish[i].Dir++;
            if (Fish[i].Dir == 9) Fish[i].Dir = 1;
        }
    }
}

void DFS(int x, int y, int Dir, int Sum)
{
    Answer = max(Answer, Sum);
    int C_MAP[4][4];
    FISH C_FISH[20];
    Copy_State(C_MAP, MAP, C_FISH, Fish);
    Move_Fish();
    for (int i = 1; i <= 3; i++)
    {
        int nx = x + dx[Dir] * i;
        int ny = y + dy[Dir] * i;
        if (nx < 0 || ny < 0 || nx >= 4 || ny >= 4) break;
        if (MAP[nx][ny] == 0) continue;
        int Num = MAP[nx][ny];
        MAP[x][y] = 0;
        MAP[nx][ny] = -1;
        Fish[Num].Live = false;
        DFS(nx, ny, Fish[Num].Dir, Sum + Num);
        MAP[x][y] = -1;
        MAP[nx][ny] = Num;
        Fish[Num].Live = true;
    }
    Copy_State(MAP, C_MAP, Fish, C_FISH);
}

int main()
{
    for (int i = 0; i < 4; i++)
    {
        for (int j = 0; j < 4; j++)
        {
            int a, b;
            cin >> a >> b;
            MAP[i][j] = a;
            Fish[a] = {i, j, b, true};
        }
    }
    int F = MAP[0][0];
    Fish[F].Live = false;
    MAP[0][0] = -1;
    DFS(0, 0, Fish[F].Dir, F);
    cout << Answer << endl;
    return 0;
}
