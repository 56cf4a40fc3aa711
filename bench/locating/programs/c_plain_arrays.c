#include <stdio.h>

int map[4][4];
int fx[17], fy[17], fd[17]; /* 물고기 좌표, 방향 */
int max = 0;
int dx[8] = { -1, -1, 0, 1, 1, 1, 0, -1 };
int dy[8] = { 0, -1, -1, -1, 0, 1, 1, 1 };

int check(int x, int y)
{
	if (x < 0 || x > 3 || y < 0 || y > 3) return 0;
	return 1;
}

void move(int sx, int sy)
{
	int i, k, nx, ny, t;
	for (i = 1; i <= 16; i++) {
		if (map[fx[i]][fy[i]] != i) continue; // 먹힌 물고기
		for (k = 0; k < 8; k++) {
			nx = fx[i] + dx[fd[i]];
			ny = fy[i] + dy[fd[i]];
			if (check(nx, ny) && !(nx == sx && ny == sy)) {
				t = map[nx][ny];
				map[fx[i]][fy[i]] = t;
				map[nx][ny] = i;
				if (t > 0) {
					fx[t] = fx[i];
					fy[t] = fy[i];
				}
				fx[i] = nx;
				fy[i] = ny;
				break;
			}
			fd[i] = (fd[i] + 1) % 8;
		}
	}
}

void dfs(int x, int y, int sum)
{
	int tmap[4][4], tx[17], ty[17], td[17];
	int i, n, d;

	// 백업
	for (i = 0; i < 16; i++) {
		tmap[i / 4][i % 4] = map[i / 4][i % 4];
		tx[i + 1] = fx[i + 1];
		ty[i + 1] = fy[i + 1];
		td[i + 1] = fd[i + 1];
	}

	n = map[x][y];
	d = fd[n];
	map[x][y] = 0;
	if (sum + n > max) max = sum + n;
	move(x, y);
	//printf("%d %d : %d\n", x, y, sum + n);

	for (i = 1; check(x + dx[d] * i, y + dy[d] * i); i++) {
		if (map[x + dx[d] * i][y + dy[d] * i] == 0)
			continue;
		dfs(x + dx[d] * i, y + dy[d] * i, sum + n);
	}

	// 복구
	for (i = 0; i < 16; i++) {
		map[i / 4][i % 4] = tmap[i / 4][i % 4];
		fx[i + 1] = tx[i + 1];
		fy[i + 1] = ty[i + 1];
		fd[i + 1] = td[i + 1];
	}
}

int main(void)
{
	int i, j, a, b;
	for (i = 0; i < 4; i++) {
		for (j = 0; j < 4; j++) {
			scanf("%d %d", &a, &b);
			map[i][j] = a;
			fx[a] = i; fy[a] = j; fd[a] = b - 1;
		}
	}
	dfs(0, 0, 0);
	printf("%d\n", max);
	return 0;
}
