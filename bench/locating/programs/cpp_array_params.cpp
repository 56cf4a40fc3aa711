#include <bits/stdc++.h>
using namespace std;

struct info {
	int r, c, d; // d == -1 이면 먹힌 물고기
};

int arr[4][4];
info fishes[17];

// ↑, ↖, ←, ↙, ↓, ↘, →, ↗
int dir[8][2] = {
	{-1, 0},
	{-1, -1},
	{0, -1},
	{1, -1},
	{1, 0},
	{1, 1},
	{0, 1},
	{-1, 1}
};

void copyAll(int from[4][4], int to[4][4], info ff[], info tf[]) {
	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) {
			to[i][j] = from[i][j];
		}
	}
	for (int i = 1; i < 17; i++) {
		tf[i] = ff[i];
	}
}

int dfs(int prevMap[4][4], info prevFish[], int sr, int sc) {
	int m[4][4];
	info f[17];
	copyAll(prevMap, m, prevFish, f);

	// 1. 상어 식사
	int eaten = m[sr][sc];
	int sd = f[eaten].d;
	f[eaten].d = -1;
	m[sr][sc] = 0;

	// 2. 물고기 이동
	for (int n = 1; n <= 16; n++) {
		if (f[n].d == -1) continue;
		int r = f[n].r;
		int c = f[n].c;

		for (int k = 0; k < 8; k++) {
			int nd = (f[n].d + k) % 8;
			int nr = r + dir[nd][0];
			int nc = c + dir[nd][1];
			if (nr < 0 || nr >= 4 || nc < 0 || nc >= 4) continue;
			if (nr == sr && nc == sc) continue;

			if (m[nr][nc] == 0) {
				m[r][c] = 0;
			}
			else {
				int o = m[nr][nc];
				f[o].r = r;
				f[o].c = c;
				m[r][c] = o;
			}
			m[nr][nc] = n;
			f[n] = { nr, nc, nd };
			break;
		}
	}

	/*
	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) cout << m[i][j] << ' ';
		cout << endl;
	}
	*/

	// 3. 상어 이동
	int ret = 0;
	for (int len = 1; len <= 3; len++) {
		int tr = sr + dir[sd][0] * len;
		int tc = sc + dir[sd][1] * len;
		if (tr < 0 || tr >= 4 || tc < 0 || tc >= 4) break;
		if (m[tr][tc] == 0) continue;
		ret = max(ret, dfs(m, f, tr, tc));
	}
	return ret + eaten;
}

int main() {
	ios::sync_with_stdio(0); cin.tie(0); cout.tie(0);

	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) {
			int a, b; cin >> a >> b;
			arr[i][j] = a;
			fishes[a].r = i;
			fishes[a].c = j;
			fishes[a].d = b - 1;
		}
	}

	cout << dfs(arr, fishes, 0, 0) << "\n";
	return 0;
}
