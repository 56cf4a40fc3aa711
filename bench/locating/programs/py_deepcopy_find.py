# 백준 19236 청소년 상어
# 삼성 SW 역량테스트 기출
import sys
import copy
input = sys.stdin.readline

# ↑, ↖, ←, ↙, ↓, ↘, →, ↗
dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]

sea = [[None] * 4 for _ in range(4)]
for i in range(4):
    line = list(map(int, input().split()))
    for j in range(4):
        # [물고기 번호, 방향]
        sea[i][j] = [line[j * 2], line[j * 2 + 1] - 1]

result = 0


# 번호로 물고기 위치 찾기
def where(arr, num):
    for i in range(4):
        for j in range(4):
            if arr[i][j][0] == num:
                return (i, j)
    return None


def fish_go(arr, shark_x, shark_y):
    for num in range(1, 17):
        pos = where(arr, num)
        if pos == None:  # 이미 먹힘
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
            d = (d + 1) % 8


# 상어가 먹을 수 있는 후보
def get_food(arr, x, y):
    foods = []
    d = arr[x][y][1]
    for _ in range(3):
        x += dx[d]
        y += dy[d]
        if 0 <= x < 4 and 0 <= y < 4:
            if arr[x][y][0] != -1:
                foods.append((x, y))
    return foods


def dfs(arr, x, y, total):
    global result
    arr = copy.deepcopy(arr)

    total += arr[x][y][0]
    arr[x][y][0] = -1

    fish_go(arr, x, y)
    # for row in arr:
    #     print(row)
    # print()

    foods = get_food(arr, x, y)
    if len(foods) == 0:
        result = max(result, total)
        return
    for fx, fy in foods:
        dfs(arr, fx, fy, total)


dfs(sea, 0, 0, 0)
print(result)
