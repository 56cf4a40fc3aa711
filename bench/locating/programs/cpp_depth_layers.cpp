#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <utility>
using namespace std;

// 깊이마다 맵을 따로 둔다
int num[20][4][4];
int dir[20][4][4];
int mx;
int di[9] = { 0,-1,-1,0,1,1,1,0,-1 };
int dj[9] = { 0,0,-1,-1,-1,0,1,1,1 };

void print(int L) {
	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) printf("(%2d,%d) ", num[L][i][j], dir[L][i][j]);
		printf("\n");
	}
}

pair<int, int> findFish(int L, int n) {
	for (int i = 0; i < 4; i++)
		for (int j = 0; j < 4; j++)
			if (num[L][i][j] == n) return make_pair(i, j);
	return make_pair(-1, -1);
}

void fishMove(int L) {
	for (int n = 1; n <= 16; n++) {
		pair<int, int> p = findFish(L, n);
		if (p.first < 0) continue;
		int i = p.first, j = p.second;
		int tries = 8;
		while (tries--) {
			int ni = i + di[dir[L][i][j]];
			int nj = j + dj[dir[L][i][j]];
			if (0 <= ni && ni < 4 && 0 <= nj && nj < 4 && num[L][ni][nj] >= 0) {
				swap(num[L][i][j], num[L][ni][nj]);
				swap(dir[L][i][j], dir[L][ni][nj]);
				break;
			}
			dir[L][i][j] = dir[L][i][j] % 8 + 1;
		}
	}
}

void dfs(int L, int si, int sj, int sum) {
	if (mx < sum) mx = sum;
	fishMove(L);
	//print(L);

	int d = dir[L][si][sj];
	for (int s = 1; s < 4; s++) {
		int ni = si + di[d] * s;
		int nj = sj + dj[d] * s;
		if (ni < 0 || ni >= 4 || nj < 0 || nj >= 4) return;
		if (num[L][ni][nj] <= 0) continue;

		// 다음 층으로 복사
		for (int i = 0; i < 4; i++) {
			for (int j = 0; j < 4; j++) {
				num[L + 1][i][j] = num[L][i][j];
				dir[L + 1][i][j] = dir[L][i][j];
			}
		}
		num[L + 1][si][sj] = 0;
		num[L + 1][ni][nj] = -1;
		dfs(L + 1, ni, nj, sum + num[L][ni][nj]);
	}
}

int main() {
	//freopen("input.txt", "r", stdin);
	for (int i = 0; i < 4; i++)
		for (int j = 0; j < 4; j++)
			scanf("%d %d", &num[0][i][j], &dir[0][i][j]);

	int first = num[0][0][0];
	num[0][0][0] = -1; // 상어
	dfs(0, 0, 0, first);
	printf("%d", mx);
	return 0;
}
