#include <iostream>
#include <map>
using namespace std;

const int DR[] = {-1, -1, 0, 1, 1, 1, 0, -1};
const int DC[] = {0, -1, -1, -1, 0, 1, 1, 1};

struct Fish {
    int r;
    int c;
    int d;
};

class Ocean {
    public:
    map<int, Fish> fishes; // 번호순 정렬
    Fish shark;

    int at(int r, int c) {
        for (auto &e : fishes) {
            if (e.second.r == r && e.second.c == c) {
                return e.first;
            }
        }
        return 0;
    }
    bool blocked(int r, int c) {
        if (r < 0 || r > 3 || c < 0 || c > 3) {
            return true;
        }
        return r == shark.r && c == shark.c;
    }
    void flow() {
        for (auto &e : fishes) {
            Fish &f = e.second;
            while (blocked(f.r + DR[f.d], f.c + DC[f.d])) {
                f.d = (f.d + 1) % 8;
            }
            int nr = f.r + DR[f.d];
            int nc = f.c + DC[f.d];
            int other = at(nr, nc);
            if (other) {
                fishes[other].r = f.r;
                fishes[other].c = f.c;
            }
            f.r = nr;
            f.c = nc;
        }
    }
};

int play(Ocean o, int id) {
    o.shark = o.fishes[id];
    o.fishes.erase(id);
    o.flow();
    int best = id;
    for (int k = 1; k <= 3; k++) {
        int t = o.at(o.shark.r + DR[o.shark.d] * k, o.shark.c + DC[o.shark.d] * k);
        if (t == 0) {
            continue;
        }
        best = max(best, id + play(o, t));
    }
    return best;
}

int main() {
    Ocean o = {};
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            int a, b;
            cin >> a >> b;
            o.fishes[a] = {i, j, b - 1};
        }
    }
    cout << play(o, o.at(0, 0)) << endl;
    return 0;
}
