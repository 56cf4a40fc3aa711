#include <iostream>
#include <vector>
using namespace std;
typedef pair<int, int> pii;
typedef vector<vector<pii>> Board;

const int dy[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int dx[8] = {0, -1, -1, -1, 0, 1, 1, 1};
int ans = 0;

bool inRange(int y, int x) {
	return 0<=y && y<4 && 0<=x && x<4;
}

pii findFish(Board &b, int n) {
	for(int i = 0; i<4; i++) {
		for(int j = 0; j<4; j++) {
			if(b[i][j].first==n) {
				return  {
					i, j
				};
			}
		}
	}
	return  {
		-1, -1
	};
}

void moveAll(Board &b, int sy, int sx) {
	for(int n = 1; n<=16; n++) {
		pii p = findFish(b, n);
		int y = p.first;
		int x = p.second;
		if(y==-1) {
			continue;
		}
		for(int t = 0; t<8; t++) {
			int d = b[y][x].second;
			int ny = y+dy[d];
			int nx = x+dx[d];
			if(inRange(ny, nx) && !(ny==sy && nx==sx)) {
				swap(b[y][x], b[ny][nx]);
				break;
			}
			b[y][x].second = (d+1)%8; // 반시계 45도
		}
	}
}

void dfs(Board b, int y, int x, int sum) {
	sum+=b[y][x].first;
	int d = b[y][x].second;
	b[y][x].first = 0;
	ans = max(ans, sum);
	moveAll(b, y, x);
	// cout << y << " " << x << " " << sum << "\n";
	int ny = y+dy[d];
	int nx = x+dx[d];
	while(inRange(ny, nx)) {
		if(b[ny][nx].first>0) {
			dfs(b, ny, nx, sum);
		}
		ny+=dy[d];
		nx+=dx[d];
	}
}

int main() {
	ios::sync_with_stdio(false);
	cin.tie(NULL);
	Board b(4, vector<pii>(4));
	for(int i = 0; i<4; i++) {
		for(int j = 0; j<4; j++) {
			cin >> b[i][j].first >> b[i][j].second;
			b[i][j].second--;
		}
	}
	dfs(b, 0, 0, 0);
	cout << ans << "\n";
}
