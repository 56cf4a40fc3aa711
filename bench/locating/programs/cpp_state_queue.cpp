#include <iostream>
#include <queue>
using namespace std;
#define FOR(i, n) for (int i = 0; i < (n); i++)

struct State {
	int a[4][4];  // 물고기 번호
	int d[17];    // 번호별 방향
	int sr, sc, sd;
	int score;
};

int dr[8] = { -1,-1,0,1,1,1,0,-1 };
int dc[8] = { 0,-1,-1,-1,0,1,1,1 };
State init;
int ans;

bool out(int r, int c) {
	return r < 0 || c < 0 || r > 3 || c > 3;
}

void bite(State& s, int r, int c) {
	int n = s.a[r][c];
	s.score += n;
	s.sd = s.d[n];
	s.sr = r;
	s.sc = c;
	s.a[r][c] = 0;
}

void swim(State& s) {
	for (int n = 1; n <= 16; n++) {
		int r = -1, c = -1;
		FOR(i, 4) FOR(j, 4) {
			if (s.a[i][j] == n) { r = i; c = j; }
		}
		if (r == -1) continue; // 먹힌 물고기

		FOR(k, 8) {
			int nd = (s.d[n] + k) % 8;
			int nr = r + dr[nd];
			int nc = c + dc[nd];
			if (out(nr, nc)) continue;
			if (nr == s.sr && nc == s.sc) continue;
			s.d[n] = nd;
			swap(s.a[r][c], s.a[nr][nc]);
			break;
		}
	}
}

int main() {
	FOR(i, 4) FOR(j, 4) {
		int n, d;
		cin >> n >> d;
		init.a[i][j] = n;
		init.d[n] = d - 1;
	}
	bite(init, 0, 0);

	queue<State> q;
	q.push(init);
	int cnt = 0;
	while (!q.empty()) {
		State cur = q.front();
		q.pop();
		cnt++;
		if (ans < cur.score) ans = cur.score;
		swim(cur);
		// cout << cur.sr << ' ' << cur.sc << ' ' << cur.score << '\n';

		for (int k = 1; k <= 3; k++) {
			int nr = cur.sr + dr[cur.sd] * k;
			int nc = cur.sc + dc[cur.sd] * k;
			if (out(nr, nc) || cur.a[nr][nc] == 0) continue;
			State nxt = cur;
			bite(nxt, nr, nc);
			q.push(nxt);
		}
	}
	// cout << "탐색 횟수 " << cnt << '\n';
	cout << ans;
	return 0;
}
