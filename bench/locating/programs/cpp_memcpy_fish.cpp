#include <iostream>
#include <cstring>
using namespace std;

struct FISH {
	int x, y, dir;
	bool live;
};

int MAP[4][4];
FISH Fish[17];
int Answer;
int dx[] = { 0, -1, -1, 0, 1, 1, 1, 0, -1 };
int dy[] = { 0, 0, -1, -1, -1, 0, 1, 1, 1 };

void Move_Fish()
{
	for (int i = 1; i <= 16; i++)
	{
		if (Fish[i].live == false) continue;
		int x = Fish[i].x;
		int y = Fish[i].y;
		int d = Fish[i].dir;
		for (int k = 0; k < 8; k++)
		{
			int nx = x + dx[d];
			int ny = y + dy[d];
			if (nx >= 0 && ny >= 0 && nx < 4 && ny < 4 && MAP[nx][ny] != -1)
			{
				int t = MAP[nx][ny];
				if (t != 0) // 물고기가 있으면 교환
				{
					Fish[t].x = x;
					Fish[t].y = y;
				}
				MAP[x][y] = t;
				MAP[nx][ny] = i;
				Fish[i].x = nx;
				Fish[i].y = ny;
				Fish[i].dir = d;
				break;
			}
			d++;
			if (d == 9) d = 1;
		}
	}
}

void DFS(int x, int y, int d, int sum)
{
	if (sum > Answer) Answer = sum;

	int C_MAP[4][4];
	FISH C_Fish[17];
	memcpy(C_MAP, MAP, sizeof(MAP));
	memcpy(C_Fish, Fish, sizeof(Fish));

	Move_Fish();

	for (int i = 1; i <= 3; i++)
	{
		int nx = x + dx[d] * i;
		int ny = y + dy[d] * i;
		if (nx < 0 || ny < 0 || nx >= 4 || ny >= 4) break;
		if (MAP[nx][ny] == 0) continue;

		int num = MAP[nx][ny];
		MAP[x][y] = 0; MAP[nx][ny] = -1; Fish[num].live = false;
		//cout << num << " 먹음\n";
		DFS(nx, ny, Fish[num].dir, sum + num);
		MAP[x][y] = -1; MAP[nx][ny] = num; Fish[num].live = true;
	}

	memcpy(MAP, C_MAP, sizeof(MAP));
	memcpy(Fish, C_Fish, sizeof(Fish));
}

int main(void)
{
	ios::sync_with_stdio(false);
	cin.tie(NULL);
	for (int i = 0; i < 4; i++)
		for (int j = 0; j < 4; j++)
		{
			int a, b; cin >> a >> b;
			MAP[i][j] = a;
			Fish[a] = { i, j, b, true };
		}
	int f = MAP[0][0];
	Fish[f].live = false;
	MAP[0][0] = -1;
	DFS(0, 0, Fish[f].dir, f);
	cout << Answer << endl;
	return 0;
}
