#include <stdio.h>
#define EMPTY 0
#define SHARK 99

int num[18][4][4];
int dir[18][4][4];
int best = 0;
int dr[9] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dc[9] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

int inside(int r, int c) {
	return r>=0 && r<4 && c>=0 && c<4;
}

void swap(int *a, int *b) {
	int t = *a;
	*a = *b;
	*b = t;
}

void one(int t, int k) {
	int r, c, i;
	for(r = 0; r<4; r++) {
		for(c = 0; c<4; c++) {
			if(num[t][r][c]!=k) continue;
			int d = dir[t][r][c];
			for(i = 0; i<8; i++) {
				int nr = r+dr[d];
				int nc = c+dc[d];
				if(inside(nr, nc) && num[t][nr][nc]!=SHARK) {
					dir[t][r][c] = d;
					swap(&num[t][r][c], &num[t][nr][nc]);
					swap(&dir[t][r][c], &dir[t][nr][nc]);
					return;
				}
				d = d%8+1;
			}
			return;
		}
	}
}

void go(int t, int r, int c, int score) {
	int i, j;
	// 이전 단계 복사
	for(i = 0; i<4; i++) {
		for(j = 0; j<4; j++) {
			num[t][i][j] = num[t-1][i][j];
			dir[t][i][j] = dir[t-1][i][j];
		}
	}
	score+=num[t][r][c];
	num[t][r][c] = SHARK;
	if(best<score) {
		best = score;
	}
	for(i = 1; i<=16; i++) {
		one(t, i);
	}
	int d = dir[t][r][c];
	num[t][r][c] = EMPTY;
	r+=dr[d];
	c+=dc[d];
	while(inside(r, c)) {
		if(num[t][r][c]!=EMPTY) {
			go(t+1, r, c, score);
		}
		r+=dr[d];
		c+=dc[d];
	}
}

int main() {
	int i, j;
	for(i = 0; i<4; i++) {
		for(j = 0; j<4; j++) {
			scanf("%d %d", &num[0][i][j], &dir[0][i][j]);
		}
	}
	go(1, 0, 0, 0);
	printf("%d", best);
	return 0;
}
