#include <iostream>
#include <vector>
#include <algorithm>
using namespace std;

struct Fish {
    int id, r, c, d;
};

vector<Fish> v; // 살아있는 물고기만 들고 있음
Fish shark;     // id에 먹은 합 저장
int result = 0;
int mr[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int mc[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool cmp(const Fish &a, const Fish &b) {
    return a.id < b.id;
}

int indexAt(int r, int c) {
    for (int i = 0; i < v.size(); i++) {
        if (v[i].r == r && v[i].c == c) return i;
    }
    return -1;
}

void eat(int idx) {
    shark.id += v[idx].id;
    shark.r = v[idx].r;
    shark.c = v[idx].c;
    shark.d = v[idx].d;
    v.erase(v.begin() + idx);
}

void fish_move() {
    for (auto &f : v) {
        for (int t = 0; t < 8; t++) {
            int nr = f.r + mr[f.d];
            int nc = f.c + mc[f.d];
            bool wall = nr < 0 || nr >= 4 || nc < 0 || nc >= 4;
            if (wall || (nr == shark.r && nc == shark.c)) {
                f.d = (f.d + 1) % 8;
                continue;
            }
            int o = indexAt(nr, nc);
            if (o != -1) {
                v[o].r = f.r;
                v[o].c = f.c;
            }
            f.r = nr;
            f.c = nc;
            break;
        }
    }
}

void solve() {
    result = max(result, shark.id);
    fish_move();

    for (int k = 1; k <= 3; k++) {
        int idx = indexAt(shark.r + mr[shark.d] * k, shark.c + mc[shark.d] * k);
        if (idx == -1) continue;

        vector<Fish> tmp = v;
        Fish tmpShark = shark;
        eat(idx);
        // cout << "eat -> " << shark.id << endl;
        solve();
        shark = tmpShark;
        v = tmp;
    }
}

int main() {
    for (int i = 0; i < 16; i++) {
        int a, b;
        cin >> a >> b;
        v.push_back({a, i / 4, i % 4, b - 1});
    }
    sort(v.begin(), v.end(), cmp);
    eat(indexAt(0, 0));
    solve();
    cout << result << "\n";
    return 0;
}
