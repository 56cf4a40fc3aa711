/* 청소년 상어 : 칸 번호를 0~15로 펴서 풀이 */
#include <stdio.h>

int nxt[16][8]; /* nxt[칸][방향] = 다음 칸, 밖이면 -1 */
int who[16];    /* 칸 -> 물고기 */
int at[17];     /* 물고기 -> 칸, 먹혔으면 -1 */
int face[17];   /* 물고기 -> 방향 */
int res;

int di[] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dj[] = {0, -1, -1, -1, 0, 1, 1, 1};

void make_table()
{
    for (int p = 0; p < 16; p++)
    {
        for (int d = 0; d < 8; d++)
        {
            int i = p / 4 + di[d];
            int j = p % 4 + dj[d];
            if (i < 0 || i >= 4 || j < 0 || j >= 4)
                nxt[p][d] = -1;
            else
                nxt[p][d] = i * 4 + j;
        }
    }
}

void copy(int *dst, int *src, int n)
{
    for (int i = 0; i < n; i++)
        dst[i] = src[i];
}

void fish_go(int shark)
{
    for (int f = 1; f <= 16; f++)
    {
        int from = at[f];
        if (from == -1)
            continue;

        int to = nxt[from][face[f]];
        while (to == -1 || to == shark)
        {
            face[f] = (face[f] + 1) & 7;
            to = nxt[from][face[f]];
        }

        int g = who[to];
        who[from] = g;
        who[to] = f;
        at[f] = to;
        if (g)
            at[g] = from;
    }
}

void shark_go(int pos, int d, int point)
{
    int who2[16], at2[17], face2[17];

    if (res < point)
        res = point;

    fish_go(pos);
    // for (int i = 0; i < 16; i++) printf("%d%c", who[i], i % 4 == 3 ? '\n' : ' ');

    copy(who2, who, 16);
    copy(at2, at, 17);
    copy(face2, face, 17);

    for (int p = nxt[pos][d]; p != -1; p = nxt[p][d])
    {
        int food = who[p];
        if (!food)
            continue;

        who[p] = 0;
        at[food] = -1;
        shark_go(p, face[food], point + food);

        copy(who, who2, 16);
        copy(at, at2, 17);
        copy(face, face2, 17);
    }
}

int main()
{
    make_table();
    for (int p = 0; p < 16; p++)
    {
        int a, b;
        scanf("%d%d", &a, &b);
        who[p] = a;
        at[a] = p;
        face[a] = b - 1;
    }

    /* (0,0) 물고기를 먹고 시작 */
    int s = who[0];
    who[0] = 0;
    at[s] = -1;
    shark_go(0, face[s], s);

    printf("%d", res);
    return 0;
}
