#include <stdio.h>
#include <utility>
using namespace std;

// 깊이마다 판을 하나씩 둔다 (STL 컨테이너 없이)
#define DEPTH 17

struct Cell {
	int no;  // 0 : 빈칸
	int way;
};

Cell sea[DEPTH][4][4];
int posY[17], posX[17];
int maxEat = -1;

// 8번 방향을 0번에 둔다
const int DY[8] = { -1, -1, -1, 0, 1, 1, 1, 0 };
const int DX[8] = { 1, 0, -1, -1, -1, 0, 1, 1 };

inline bool safe(int y, int x) {
	if (y < 0 || x < 0) return false;
	if (y >= 4 || x >= 4) return false;
	return true;
}

void locate(int lv) {
	for (int n = 0; n <= 16; n++) posY[n] = -1;
	for (int y = 0; y < 4; y++) {
		for (int x = 0; x < 4; x++) {
			posY[sea[lv][y][x].no] = y;
			posX[sea[lv][y][x].no] = x;
		}
	}
}

void swim(int lv, int sharkY, int sharkX) {
	locate(lv);
	for (int n = 1; n <= 16; n++) {
		if (posY[n] < 0) continue;
		int y = posY[n], x = posX[n];
		int w = sea[lv][y][x].way;
		int ny, nx;
		while (1) {
			ny = y + DY[w];
			nx = x + DX[w];
			if (safe(ny, nx) && !(ny == sharkY && nx == sharkX)) break;
			w = (w + 1) % 8;
		}
		sea[lv][y][x].way = w;

		// 자리 바꾸기
		int you = sea[lv][ny][nx].no;
		posY[you] = y;
		posX[you] = x;
		swap(sea[lv][y][x], sea[lv][ny][nx]);
	}
}

void hunt(int lv, int y, int x, int eat) {
	// 이전 깊이의 판을 가져온다
	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) {
			sea[lv][i][j] = sea[lv - 1][i][j];
		}
	}

	int way = sea[lv][y][x].way;
	eat += sea[lv][y][x].no;
	sea[lv][y][x].no = 0;
	//printf("lv %d (%d,%d) eat %d\n", lv, y, x, eat);

	swim(lv, y, x);

	bool canGo = false;
	int ty = y, tx = x;
	for (int i = 0; i < 3; i++) {
		ty += DY[way];
		tx += DX[way];
		if (!safe(ty, tx)) break;
		if (sea[lv][ty][tx].no) {
			canGo = true;
			hunt(lv + 1, ty, tx, eat);
		}
	}

	if (!canGo) {
		if (maxEat < eat) maxEat = eat;
	}
}

int main() {
	for (int i = 0; i < 4; i++) {
		for (int j = 0; j < 4; j++) {
			int p, q;
			scanf("%d %d", &p, &q);
			sea[0][i][j].no = p;
			sea[0][i][j].way = q % 8;
		}
	}

	hunt(1, 0, 0, 0);
	printf("%d", maxEat);
	return 0;
}
