#include <stdio.h>
#include <string.h>

int result;
int ax[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int ay[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

// 칸 번호 0~15, 밖이면 -1
int next_cell(int p, int d)
{
  int x = p % 4 + ax[d];
  int y = p / 4 + ay[d];
  if (x < 0 || x > 3 || y < 0 || y > 3)
  {
    return -1;
  }
  return y * 4 + x;
}

void solve(int cell[], int pos[], int head[], int shark, int sd, int total)
{
  int i, p;
  if (total > result)
  {
    result = total;
  }
  for (i = 1; i <= 16; i++)
  {
    if (pos[i] < 0)
    {
      continue;
    }
    p = next_cell(pos[i], head[i]);
    while (p == -1 || p == shark)
    {
      head[i]++;
      if (head[i] == 8)
      {
        head[i] = 0;
      }
      p = next_cell(pos[i], head[i]);
    }
    if (cell[p] > 0)
    {
      pos[cell[p]] = pos[i];
    }
    cell[pos[i]] = cell[p];
    cell[p] = i;
    pos[i] = p;
  }
  for (p = next_cell(shark, sd); p != -1; p = next_cell(p, sd))
  {
    int c2[16], p2[17], h2[17];
    int prey = cell[p];
    if (prey == 0)
    {
      continue;
    }
    memcpy(c2, cell, sizeof(c2));
    memcpy(p2, pos, sizeof(p2));
    memcpy(h2, head, sizeof(h2));
    c2[p] = 0;
    p2[prey] = -1;
    solve(c2, p2, h2, p, head[prey], total + prey);
  }
}

int main()
{
  int cell[16];
  int pos[17] = {0};
  int head[17] = {0};
  int i, d;
  for (i = 0; i < 16; i++)
  {
    scanf("%d %d", &cell[i], &d);
    pos[cell[i]] = i;
    head[cell[i]] = d - 1;
  }
  // 상어 입장
  int first = cell[0];
  cell[0] = 0;
  pos[first] = -1;
  solve(cell, pos, head, 0, head[first], first);
  printf("%d\n", result);
  return 0;
}
