# [BOJ] 19236. 청소년 상어
# 번호 배열, 방향 배열 따로 관리
import copy

dy = [-1, -1, 0, 1, 1, 1, 0, -1]
dx = [0, -1, -1, -1, 0, 1, 1, 1]

nums = [[0 for _ in range(4)] for _ in range(4)]
dirs = [[0 for _ in range(4)] for _ in range(4)]
answers = []


def oob(y, x):
    return y < 0 or y >= 4 or x < 0 or x >= 4


def search(n_map, k):
    for y in range(4):
        if k in n_map[y]:
            return y, n_map[y].index(k)
    return -1, -1


def fish_move(n_map, d_map):
    for k in range(1, 17):
        y, x = search(n_map, k)
        if y == -1:
            continue
        d = d_map[y][x]
        for t in range(8):
            nd = (d + t) % 8
            ny = y + dy[nd]
            nx = x + dx[nd]
            if oob(ny, nx) or n_map[ny][nx] == -1:
                continue
            d_map[y][x] = nd
            n_map[y][x], n_map[ny][nx] = n_map[ny][nx], n_map[y][x]
            d_map[y][x], d_map[ny][nx] = d_map[ny][nx], d_map[y][x]
            break


def can_go(n_map, y, x, d):
    lst = []
    for i in range(1, 4):
        ny = y + dy[d] * i
        nx = x + dx[d] * i
        if not oob(ny, nx) and n_map[ny][nx] > 0:
            lst.append([ny, nx])
    return lst


def solve(n_map, d_map, y, x, s):
    # 상어는 -1, 빈칸은 0
    s += n_map[y][x]
    n_map[y][x] = -1
    shark_d = d_map[y][x]

    fish_move(n_map, d_map)
    # 갈 곳 없으면 집으로
    if not can_go(n_map, y, x, shark_d):
        answers.append(s)
        return

    for ny, nx in can_go(n_map, y, x, shark_d):
        n2 = copy.deepcopy(n_map)
        d2 = copy.deepcopy(d_map)
        n2[y][x] = 0
        solve(n2, d2, ny, nx, s)


for i in range(4):
    a1, b1, a2, b2, a3, b3, a4, b4 = map(int, input().split())
    nums[i][0], dirs[i][0] = a1, b1 - 1
    nums[i][1], dirs[i][1] = a2, b2 - 1
    nums[i][2], dirs[i][2] = a3, b3 - 1
    nums[i][3], dirs[i][3] = a4, b4 - 1

solve(nums, dirs, 0, 0, 0)
# print(answers)
print(max(answers))
