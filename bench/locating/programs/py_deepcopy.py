# 백준 19236 청소년 상어
# 구현 + 백트래킹, 칸마다 [번호, 방향] 저장
import sys
import copy

input = sys.stdin.readline

# ↑, ↖, ←, ↙, ↓, ↘, →, ↗
dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]

space = [[None] * 4 for _ in range(4)]
result = 0

for i in range(4):
    data = list(map(int, input().split()))
    for j in range(4):
        # 방향은 0부터 쓰려고 1을 빼준다
        space[i][j] = [data[j * 2], data[j * 2 + 1] - 1]


def print_space(arr):
    for line in arr:
        print(line, file=sys.stderr)
    print('----------', file=sys.stderr)


# 반시계 45도
def turn_left(d):
    return (d + 1) % 8


# 번호로 물고기 위치 찾기, 먹혔으면 None
def find_fish(arr, num):
    for i in range(4):
        for j in range(4):
            if arr[i][j][0] == num:
                return (i, j)
    return None


# 작은 번호부터 차례대로 이동
def move_all(arr, shark_x, shark_y):
    for num in range(1, 17):
        pos = find_fish(arr, num)
        if pos is None:
            continue
        x, y = pos[0], pos[1]
        d = arr[x][y][1]
        for _ in range(8):
            nx = x + dx[d]
            ny = y + dy[d]
            if 0 <= nx < 4 and 0 <= ny < 4:
                if not (nx == shark_x and ny == shark_y):
                    arr[x][y][1] = d
                    arr[x][y], arr[nx][ny] = arr[nx][ny], arr[x][y]
                    break
            d = turn_left(d)
        # print(num, '번 이동 후')
        # print_space(arr)


# 상어가 먹을 수 있는 칸 목록
def get_food(arr, x, y):
    foods = []
    d = arr[x][y][1]
    for _ in range(3):
        x += dx[d]
        y += dy[d]
        if x < 0 or x >= 4 or y < 0 or y >= 4:
            break
        if arr[x][y][0] != -1:
            foods.append((x, y))
    return foods


def dfs(arr, x, y, total):
    global result
    arr = copy.deepcopy(arr)

    # 1. 물고기 먹기
    total += arr[x][y][0]
    arr[x][y][0] = -1

    # 2. 물고기 이동
    move_all(arr, x, y)
    # print_space(arr)

    # 3. 상어 이동
    foods = get_food(arr, x, y)
    if len(foods) == 0:
        # 갈 곳이 없으면 집으로
        result = max(result, total)
        return

    for next_x, next_y in foods:
        # print('상어', next_x, next_y, total)
        dfs(arr, next_x, next_y, total)


dfs(space, 0, 0, 0)
print(result)
