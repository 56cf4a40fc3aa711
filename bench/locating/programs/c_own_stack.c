#include <stdio.h>
#include <stdlib.h>

// 재귀 대신 스택을 직접 구현
typedef struct node {
	int a[5][5];   // 번호 (1-index)
	int b[5][5];   // 방향 1~8
	int x, y;      // 상어가 먹을 칸
	int sum;
	struct node* link;
} NODE;

NODE* top = NULL;
int A[5][5], B[5][5];
int max = 0;
int vx[9] = { 0,-1,-1,0,1,1,1,0,-1 };
int vy[9] = { 0,0,-1,-1,-1,0,1,1,1 };

void push(int x, int y, int sum) {
	NODE* p = (NODE*)malloc(sizeof(NODE));
	for (int i = 1; i <= 4; i++) {
		for (int j = 1; j <= 4; j++) {
			p->a[i][j] = A[i][j];
			p->b[i][j] = B[i][j];
		}
	}
	p->x = x;
	p->y = y;
	p->sum = sum;
	p->link = top;
	top = p;
}

void pop(int* x, int* y, int* sum) {
	NODE* p = top;
	for (int i = 1; i <= 4; i++) {
		for (int j = 1; j <= 4; j++) {
			A[i][j] = p->a[i][j];
			B[i][j] = p->b[i][j];
		}
	}
	*x = p->x;
	*y = p->y;
	*sum = p->sum;
	top = p->link;
	free(p);
}

int check(int x, int y) {
	return x >= 1 && x <= 4 && y >= 1 && y <= 4;
}

// k번 물고기 하나를 움직인다
void fish(int k, int sx, int sy) {
	for (int i = 1; i <= 4; i++) {
		for (int j = 1; j <= 4; j++) {
			if (A[i][j] != k) continue;

			int d = B[i][j];
			for (int n = 0; n < 8; n++) {
				int ni = i + vx[d];
				int nj = j + vy[d];
				if (check(ni, nj) && (ni != sx || nj != sy)) {
					A[i][j] = A[ni][nj];
					B[i][j] = B[ni][nj];
					A[ni][nj] = k;
					B[ni][nj] = d;
					return;
				}
				d++;
				if (d > 8) d -= 8;
			}
		}
	}
}

int main() {
	int x, y, sum;

	for (int i = 1; i <= 4; i++)
		for (int j = 1; j <= 4; j++)
			scanf("%d %d", &A[i][j], &B[i][j]);

	push(1, 1, 0);
	while (top != NULL) {
		pop(&x, &y, &sum);

		int way = B[x][y];
		sum += A[x][y];
		A[x][y] = 0;
		if (sum > max) max = sum;
		//printf("pop (%d, %d) sum=%d\n", x, y, sum);

		for (int k = 1; k <= 16; k++) fish(k, x, y);

		for (int m = 1; m <= 3; m++) {
			int nx = x + vx[way] * m;
			int ny = y + vy[way] * m;
			if (check(nx, ny) && A[nx][ny] > 0) {
				push(nx, ny, sum);
			}
		}
	}

	printf("%d\n", max);
	return 0;
}
