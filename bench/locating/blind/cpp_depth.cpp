#include <vector>
#include <iostream>
using namespace std;
#define DEPTH 17

struct Cell {
	int n, d;
};

vector<vector<Cell>> sea[DEPTH];
int mx;
int di[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dj[8] = {0, -1, -1, -1, 0, 1, 1, 1};

void input() {
	for(auto &s : sea) {
		s.assign(4, vector<Cell>(4));
	}
	for(int i = 0; i<4; i++) {
		for(int j = 0; j<4; j++) {
			cin >> sea[0][i][j].n >> sea[0][i][j].d;
			sea[0][i][j].d--;
		}
	}
}

bool tryMove(int lv, int i, int j) {
	Cell c = sea[lv][i][j];
	int ni = i+di[c.d];
	int nj = j+dj[c.d];
	if(ni<0 || ni>3 || nj<0 || nj>3) return false;
	if(sea[lv][ni][nj].n==-1) return false;
	sea[lv][i][j] = sea[lv][ni][nj];
	sea[lv][ni][nj] = c;
	return true;
}

void moveFish(int lv) {
	for(int n = 1; n<=16; n++) {
		for(int p = 0; p<16; p++) {
			int i = p/4;
			int j = p%4;
			if(sea[lv][i][j].n==n) {
				while(!tryMove(lv, i, j)) {
					sea[lv][i][j].d = (sea[lv][i][j].d+1)%8;
				}
				break;
			}
		}
	}
}

void backtrack(int lv, int si, int sj, int sum) {
	for(int i = 0; i<4; i++) {
		for(int j = 0; j<4; j++) {
			sea[lv][i][j] = sea[lv-1][i][j];
		}
	}
	int d = sea[lv][si][sj].d;
	sum+=sea[lv][si][sj].n;
	sea[lv][si][sj].n = -1; // 상어
	moveFish(lv);
	sea[lv][si][sj].n = 0;
	for(int k = 1; k<=3; k++) {
		int ni = si+di[d]*k;
		int nj = sj+dj[d]*k;
		if(ni<0 || ni>3 || nj<0 || nj>3) break;
		if(sea[lv][ni][nj].n>0) {
			backtrack(lv+1, ni, nj, sum);
		}
	}
	if(mx<sum) mx = sum;
}

int main() {
	input();
	backtrack(1, 0, 0, 0);
	cout << mx << '\n';
	return 0;
}
