#include <stdio.h>

typedef struct node {
	int board[4][4];
	int r[17], c[17], d[17];
	int sr, sc, sd;
	int sum;
} Node;
Node q[2000];
int front, rear;
int dr[] = {0, -1, -1, 0, 1, 1, 1, 0, -1};
int dc[] = {0, 0, -1, -1, -1, 0, 1, 1, 1};

void push(Node n, int r, int c) {
	int k = n.board[r][c];
	n.sum+=k;
	n.sr = r;
	n.sc = c;
	n.sd = n.d[k];
	n.d[k] = 0; // 죽은 물고기
	n.board[r][c] = 0;
	q[rear++] = n;
}

int main() {
	Node s = {0};
	int answer = 0;
	for(int i = 0; i<4; i++) {
		for(int j = 0; j<4; j++) {
			int a, b;
			scanf("%d %d", &a, &b);
			s.board[i][j] = a;
			s.r[a] = i;
			s.c[a] = j;
			s.d[a] = b;
		}
	}
	push(s, 0, 0);
	while(front<rear) {
		Node n = q[front++];
		if(n.sum>answer) answer = n.sum;
		// 1. 물고기
		for(int k = 1; k<=16; k++) {
			if(n.d[k]==0) continue;
			for(int t = 0; t<8; t++) {
				int nr = n.r[k]+dr[n.d[k]];
				int nc = n.c[k]+dc[n.d[k]];
				if(nr<0 || nr>3 || nc<0 || nc>3 || (nr==n.sr && nc==n.sc)) {
					n.d[k]++;
					if(n.d[k]>8) n.d[k] = 1;
					continue;
				}
				int o = n.board[nr][nc];
				n.board[n.r[k]][n.c[k]] = o;
				n.board[nr][nc] = k;
				n.r[o] = n.r[k];
				n.c[o] = n.c[k];
				n.r[k] = nr;
				n.c[k] = nc;
				break;
			}
		}
		// 2. 상어
		for(int t = 1; t<=3; t++) {
			int nr = n.sr+dr[n.sd]*t;
			int nc = n.sc+dc[n.sd]*t;
			if(nr<0 || nr>3 || nc<0 || nc>3) break;
			if(n.board[nr][nc]!=0) {
				push(n, nr, nc);
			}
		}
	}
	printf("%d\n", answer);
	return 0;
}
