#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <string.h>

#define EMPTY 0
#define SHARK 20

int map[4][4];
int fr[17], fc[17], fd[17]; /* 물고기의 행, 열, 방향 */
int dead[17];
int ans;

int dr[9] = { 0, -1, -1, 0, 1, 1, 1, 0, -1 };
int dc[9] = { 0, 0, -1, -1, -1, 0, 1, 1, 1 };

void output(void)
{
	int r, c;
	for (r = 0; r < 4; r++) {
		for (c = 0; c < 4; c++) printf("%3d", map[r][c]);
		putchar('\n');
	}
}

void change(int a, int nr, int nc)
{
	int b = map[nr][nc];

	map[fr[a]][fc[a]] = b;
	map[nr][nc] = a;
	if (b != EMPTY) {
		fr[b] = fr[a];
		fc[b] = fc[a];
	}
	fr[a] = nr;
	fc[a] = nc;
}

void move(void)
{
	int i, k, nr, nc;

	for (i = 1; i <= 16; i++) {
		if (dead[i]) continue;
		for (k = 0; k < 8; k++) {
			nr = fr[i] + dr[fd[i]];
			nc = fc[i] + dc[fd[i]];
			if (nr >= 0 && nr < 4 && nc >= 0 && nc < 4 && map[nr][nc] != SHARK) {
				change(i, nr, nc);
				break;
			}
			/* 반시계 45도 */
			if (fd[i] == 8) fd[i] = 1;
			else fd[i]++;
		}
	}
}

void dfs(int r, int c, int sum)
{
	int bmap[4][4], br[17], bc[17], bd[17];
	int n, s, tr, tc;

	memcpy(bmap, map, sizeof(map));
	memcpy(br, fr, sizeof(fr));
	memcpy(bc, fc, sizeof(fc));
	memcpy(bd, fd, sizeof(fd));

	n = map[r][c];
	dead[n] = 1;
	map[r][c] = SHARK;
	sum += n;
	if (sum > ans) ans = sum;

	move();
	/* output(); */
	map[r][c] = EMPTY;

	for (s = 1; s <= 3; s++) {
		tr = r + dr[fd[n]] * s;
		tc = c + dc[fd[n]] * s;
		if (tr < 0 || tr > 3 || tc < 0 || tc > 3) break;
		if (map[tr][tc] != EMPTY) dfs(tr, tc, sum);
	}

	dead[n] = 0;
	memcpy(map, bmap, sizeof(map));
	memcpy(fr, br, sizeof(fr));
	memcpy(fc, bc, sizeof(fc));
	memcpy(fd, bd, sizeof(fd));
}

int main(void)
{
	int r, c, a, b;

	for (r = 0; r < 4; r++) {
		for (c = 0; c < 4; c++) {
			scanf("%d %d", &a, &b);
			map[r][c] = a;
			fr[a] = r;
			fc[a] = c;
			fd[a] = b;
		}
	}

	dfs(0, 0, 0);
	printf("%d\n", ans);
	return 0;
}
