#include <iostream>
using namespace std;

struct fish { int y, x, d; }; // d == -1 이면 죽음
int board[4][4];
fish fishes[16];
int best;
const int DY[] = { -1, -1, 0, +1, +1, +1, 0, -1 };
const int DX[] = { 0, -1, -1, -1, 0, +1, +1, +1 };

void solve(int b[4][4], fish f[16], int sy, int sx, int sum) {
	int cb[4][4];
	fish cf[16];
	for (int y = 0; y < 4; ++y) {
		for (int x = 0; x < 4; ++x) {
			cb[y][x] = b[y][x];
		}
	}
	for (int i = 0; i < 16; ++i) {
		cf[i] = f[i];
	}

	// eat
	int n = cb[sy][sx];
	int sd = cf[n].d;
	cf[n].d = -1;
	cb[sy][sx] = -1;
	sum += n + 1;
	if (best < sum) best = sum;

	// fish move
	for (int i = 0; i < 16; ++i) {
		if (cf[i].d == -1) continue;
		int cy = cf[i].y, cx = cf[i].x, cd = cf[i].d;
		int ny = cy + DY[cd];
		int nx = cx + DX[cd];
		while (ny < 0 || ny >= 4 || nx < 0 || nx >= 4 || (ny == sy && nx == sx)) {
			cd = (cd + 1) % 8;
			ny = cy + DY[cd];
			nx = cx + DX[cd];
		}
		if (cb[ny][nx] != -1) {
			int t = cb[ny][nx];
			cf[t].y = cy;
			cf[t].x = cx;
			cf[i].y = ny;
			cf[i].x = nx;
			cf[i].d = cd;
			cb[ny][nx] = i;
			cb[cy][cx] = t;
		}
		else {
			cf[i].y = ny;
			cf[i].x = nx;
			cf[i].d = cd;
			cb[ny][nx] = i;
			cb[cy][cx] = -1;
		}
	}

	// 상어 이동 (최대 3칸)
	for (int step = 1; step < 4; ++step) {
		int ty = sy + DY[sd] * step;
		int tx = sx + DX[sd] * step;
		if (ty < 0 || ty >= 4 || tx < 0 || tx >= 4) break;
		if (cb[ty][tx] != -1) {
			//printf("%d %d\n", ty, tx);
			solve(cb, cf, ty, tx, sum);
		}
	}
}

int main() {
	for (int y = 0; y < 4; ++y) {
		for (int x = 0; x < 4; ++x) {
			int a, b;
			cin >> a >> b;
			--a, --b;
			fishes[a] = { y, x, b };
			board[y][x] = a;
		}
	}
	solve(board, fishes, 0, 0, 0);
	cout << best << '\n';
}
