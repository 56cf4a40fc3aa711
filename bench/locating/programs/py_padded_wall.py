import copy

# 6x6 으로 벽을 둘러서 범위체크 생략
WALL = -2
SHARK = -1
dxs = [-1, -1, 0, 1, 1, 1, 0, -1]
dys = [0, -1, -1, -1, 0, 1, 1, 1]

MAP = [[WALL] * 6 for _ in range(6)]
INFO = [[] for _ in range(17)]
res = 0

for i in range(1, 5):
    arr = list(map(int, input().split()))
    for j in range(1, 5):
        a = arr.pop(0)
        b = arr.pop(0)
        MAP[i][j] = a
        INFO[a] = [i, j, b - 1]


def step1(m, info):
    # 물고기 이동
    for k in range(1, 17):
        if not info[k]:
            continue
        x, y, d = info[k]
        for _ in range(8):
            nx, ny = x + dxs[d], y + dys[d]
            if m[nx][ny] == 0:
                m[x][y] = 0
                m[nx][ny] = k
                info[k] = [nx, ny, d]
                break
            if m[nx][ny] > 0:
                t = m[nx][ny]
                m[x][y] = t
                m[nx][ny] = k
                info[t] = [x, y, info[t][2]]
                info[k] = [nx, ny, d]
                break
            d += 1
            if d > 7:
                d = 0


def step2(m, info, x, y):
    # 상어 식사
    k = m[x][y]
    d = info[k][2]
    info[k] = []
    m[x][y] = SHARK
    return k, d


def simulate(m, info, x, y, acc):
    global res

    k, shark_dir = step2(m, info, x, y)
    acc += k
    step1(m, info)
    m[x][y] = 0  # 상어 떠남

    # print("=====", acc)
    # for line in m:
    #     print(line)

    moved = False
    for c in range(1, 4):
        nx = x + dxs[shark_dir] * c
        ny = y + dys[shark_dir] * c
        if m[nx][ny] == WALL:
            break
        if m[nx][ny] > 0:
            moved = True
            simulate(copy.deepcopy(m), copy.deepcopy(info), nx, ny, acc)

    if not moved:
        res = max(res, acc)


simulate(MAP, INFO, 1, 1, 0)
print(res)
