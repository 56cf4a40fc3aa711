# 백준 19236 청소년 상어
import sys
import copy

input = sys.stdin.readline

# 위쪽부터 반시계 방향
dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]
result = 0


def turn_left(d):
    return (d + 1) % 8


def find_fish(array, index):
    for i in range(4):
        for j in range(4):
            if array[i][j][0] == index:
                return i, j
    return None


def move_all(array, now_x, now_y):
    for i in range(1, 17):
        position = find_fish(array, i)
        if position is None:
            continue
        x, y = position
        d = array[x][y][1]
        for _ in range(8):
            nx = x + dx[d]
            ny = y + dy[d]
            if 0 <= nx < 4 and 0 <= ny < 4:
                if not (nx == now_x and ny == now_y):
                    array[x][y][1] = d
                    array[x][y], array[nx][ny] = array[nx][ny], array[x][y]
                    break
            d = turn_left(d)


def get_positions(array, x, y):
    positions = []
    d = array[x][y][1]
    for _ in range(3):
        x += dx[d]
        y += dy[d]
        if 0 <= x < 4 and 0 <= y < 4:
            if array[x][y][0] != -1:
                positions.append((x, y))
    return positions


def dfs(array, x, y, total):
    global result
    array = copy.deepcopy(array)
    total += array[x][y][0]
    array[x][y][0] = -1
    move_all(array, x, y)
    positions = get_positions(array, x, y)
    # print(x, y, positions)
    if len(positions) == 0:
        result = max(result, total)
        return
    for nx, ny in positions:
        dfs(array, nx, ny, total)

sea = [[None] * 4 for _ in range(4)]
for i in range(4):
    data = list(map(int, input().split()))
    for j in range(4):
        sea[i][j] = [data[j * 2], data[j * 2 + 1] - 1]

dfs(sea, 0, 0, 0)
print(result)
