// [BOJ] 19236 - 시뮬레이션 + 백트래킹
#include <iostream>
#include <map>
#include <array>
using namespace std;

#define X first
#define Y second

using Grid = array<array<int, 4>, 4>;

Grid board;                      // 물고기 번호, 0은 빈칸, -1은 상어
map<int, pair<int, int>> where_; // 번호 -> 위치 (번호순으로 정렬됨)
array<int, 17> heading;          // 번호 -> 방향
int mx;

int dx[8] = {-1, -1, 0, 1, 1, 1, 0, -1};
int dy[8] = {0, -1, -1, -1, 0, 1, 1, 1};

bool OOB(int x, int y){
    return x < 0 or x >= 4 or y < 0 or y >= 4;
}

void fish_turn(){
    for(auto it = where_.begin(); it != where_.end(); it++){
        int id = it->first;
        int x = it->second.X;
        int y = it->second.Y;
        int cnt = 0;
        while(cnt < 8){
            int nx = x + dx[heading[id]];
            int ny = y + dy[heading[id]];
            if(OOB(nx, ny) or board[nx][ny] == -1){
                heading[id] = (heading[id] + 1) % 8;
                cnt++;
                continue;
            }
            int opp = board[nx][ny];
            if(opp > 0) where_[opp] = {x, y};
            where_[id] = {nx, ny};
            board[x][y] = opp;
            board[nx][ny] = id;
            break;
        }
    }
}

// 상어가 먹을 수 있는 물고기가 있는가
bool can_eat(int x, int y, int d){
    for(int i = 1; i <= 3; i++){
        int cx = x + dx[d] * i;
        int cy = y + dy[d] * i;
        if(OOB(cx, cy)) return false;
        if(board[cx][cy] > 0) return true;
    }
    return false;
}

void func(int x, int y, int d, int tot){
    fish_turn();
    if(!can_eat(x, y, d)){
        mx = max(mx, tot);
        return;
    }

    for(int k = 1; k <= 3; k++){
        int nx = x + dx[d] * k;
        int ny = y + dy[d] * k;
        if(OOB(nx, ny) or board[nx][ny] == 0) continue;

        // 백업
        Grid b_board = board;
        auto b_where = where_;
        auto b_heading = heading;

        int food = board[nx][ny];
        where_.erase(food);
        board[x][y] = 0;
        board[nx][ny] = -1;
        //cout << "food : " << food << " tot : " << tot << '\n';
        func(nx, ny, heading[food], tot + food);

        // 원상복구
        board = b_board;
        where_ = b_where;
        heading = b_heading;
    }
}

int main(void){
    ios::sync_with_stdio(0);
    cin.tie(0);
    for(int i = 0; i < 4; i++){
        for(int j = 0; j < 4; j++){
            int a, b;
            cin >> a >> b;
            board[i][j] = a;
            where_[a] = {i, j};
            heading[a] = b - 1;
        }
    }
    int st = board[0][0];
    where_.erase(st);
    board[0][0] = -1;
    func(0, 0, heading[st], st);
    cout << mx;
}
