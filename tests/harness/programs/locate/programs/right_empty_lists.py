# A cell is [number, direction], or [] when empty. The choices are listed first, then bitten and
# put back.
import copy
import sys
input = sys.stdin.readline
dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]


def move_fish(sx, sy):
    for i in range(1, 17):
        if fish[i]:
            x, y = fish[i][0], fish[i][1]
            for _ in range(8):
                d = a[x][y][1]
                nx, ny = x + dx[d], y + dy[d]
                if not 0 <= nx < 4 or not 0 <= ny < 4 or (nx == sx and ny == sy):
                    a[x][y][1] = (a[x][y][1] + 1) % 8
                    continue
                if a[nx][ny]:
                    fish[a[nx][ny][0]] = [x, y]
                a[nx][ny], a[x][y] = a[x][y], a[nx][ny]
                fish[i] = [nx, ny]
                break


def dfs(x, y, d, cnt):
    global ans, a, fish
    move_fish(x, y)
    while True:
        nx, ny = x + dx[d], y + dy[d]
        if not 0 <= nx < 4 or not 0 <= ny < 4:
            ans = max(ans, cnt)
            return
        if not a[nx][ny]:
            x, y = nx, ny
            continue
        temp_a, temp_fish = copy.deepcopy(a), copy.deepcopy(fish)
        prey = a[nx][ny]
        fish[prey[0]] = []
        a[nx][ny] = []
        dfs(nx, ny, prey[1], cnt + prey[0])
        a = temp_a
        fish = temp_fish
        x, y = nx, ny


a = [[] for _ in range(4)]
fish = [[] for _ in range(17)]
for i in range(4):
    temp = list(map(int, input().split()))
    for j in range(0, 8, 2):
        a[i].append([temp[j], temp[j + 1] - 1])
        fish[temp[j]] = [i, j // 2]
ans = 0
cnt, d = a[0][0]
fish[cnt], a[0][0] = [], []
dfs(0, 0, d, cnt)
print(ans)
