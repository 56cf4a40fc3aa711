// 백준 19236 청소년 상어
#include <iostream>
#include <algorithm>

#define endl "\n"
#define MAX 4
using namespace std;

struct FISH
{
	int x;
	int y;
	int Dir;
	bool Live;
};

int Answer;
int MAP[MAX][MAX];
FISH Fish[17];

// 0번은 사용하지 않음
int dx[] = { 0, -1, -1, 0, 1, 1, 1, 0, -1 };
int dy[] = { 0, 0, -1, -1, -1, 0, 1, 1, 1 };

void Input()
{
	for (int i = 0; i < MAX; i++)
	{
		for (int j = 0; j < MAX; j++)
		{
			int a, b;
			cin >> a >> b;
			MAP[i][j] = a;
			Fish[a] = { i, j, b, true };
		}
	}
}

void Print()
{
	for (int i = 0; i < MAX; i++)
	{
		for (int j = 0; j < MAX; j++) cout << MAP[i][j] << " ";
		cout << endl;
	}
	cout << "##########" << endl;
}

void Move_Fish()
{
	for (int i = 1; i <= 16; i++)
	{
		if (Fish[i].Live == false) continue;

		int x = Fish[i].x;
		int y = Fish[i].y;
		int Dir = Fish[i].Dir;

		for (int Cnt = 0; Cnt < 8; Cnt++)
		{
			int nx = x + dx[Dir];
			int ny = y + dy[Dir];
			if (nx >= 0 && ny >= 0 && nx < MAX && ny < MAX)
			{
				if (MAP[nx][ny] == 0) // 빈 칸
				{
					Fish[i].x = nx;
					Fish[i].y = ny;
					MAP[nx][ny] = i;
					MAP[x][y] = 0;
					break;
				}
				else if (MAP[nx][ny] != -1) // 다른 물고기
				{
					int Other = MAP[nx][ny];
					Fish[Other].x = x;
					Fish[Other].y = y;
					Fish[i].x = nx;
					Fish[i].y = ny;
					MAP[nx][ny] = i;
					MAP[x][y] = Other;
					break;
				}
			}
			Dir++;
			if (Dir == 9) Dir = 1;
		}
		Fish[i].Dir = Dir;
	}
}

void DFS(int sx, int sy, int sd, int Sum)
{
	Answer = max(Answer, Sum);

	// 현재 상태 저장
	int C_MAP[MAX][MAX];
	FISH C_Fish[17];
	for (int i = 0; i < MAX; i++) for (int j = 0; j < MAX; j++) C_MAP[i][j] = MAP[i][j];
	for (int i = 1; i <= 16; i++) C_Fish[i] = Fish[i];

	Move_Fish();
	//Print();

	for (int k = 1; k <= 3; k++)
	{
		int nx = sx + dx[sd] * k;
		int ny = sy + dy[sd] * k;
		if (nx < 0 || ny < 0 || nx >= MAX || ny >= MAX) break;
		if (MAP[nx][ny] == 0) continue;

		int Num = MAP[nx][ny];
		MAP[sx][sy] = 0;
		MAP[nx][ny] = -1;
		Fish[Num].Live = false;

		DFS(nx, ny, Fish[Num].Dir, Sum + Num);

		Fish[Num].Live = true;
		MAP[nx][ny] = Num;
		MAP[sx][sy] = -1;
	}

	// 복구
	for (int i = 0; i < MAX; i++) for (int j = 0; j < MAX; j++) MAP[i][j] = C_MAP[i][j];
	for (int i = 1; i <= 16; i++) Fish[i] = C_Fish[i];
}

int main(void)
{
	ios::sync_with_stdio(false);
	cin.tie(NULL);
	//freopen("Input.txt", "r", stdin);

	Input();
	int First = MAP[0][0];
	Fish[First].Live = false;
	MAP[0][0] = -1;
	DFS(0, 0, Fish[First].Dir, First);
	cout << Answer << endl;
	return 0;
}
