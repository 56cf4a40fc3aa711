# 청소년 상어
# 테두리를 벽(99)으로 둘러서 범위 체크를 없앴다. 좌표는 1~4
from copy import deepcopy

WALL = 99
SHARK = 50

graph = [[[WALL, 0] for _ in range(6)] for _ in range(6)]
scores = []


def ahead(x, y, d):
    if d == 1:  # 상
        return x - 1, y
    elif d == 2:  # 좌상
        return x - 1, y - 1
    elif d == 3:  # 좌
        return x, y - 1
    elif d == 4:  # 좌하
        return x + 1, y - 1
    elif d == 5:  # 하
        return x + 1, y
    elif d == 6:  # 우하
        return x + 1, y + 1
    elif d == 7:  # 우
        return x, y + 1
    else:  # 우상
        return x - 1, y + 1


def where_is(g, no):
    for x in range(1, 5):
        for y in range(1, 5):
            if g[x][y][0] == no:
                return x, y
    return -1, -1


def fish_turn(g):
    no = 0
    while no < 16:
        no += 1
        x, y = where_is(g, no)
        if x == -1:  # 이미 먹힌 물고기
            continue

        d = g[x][y][1]
        nx, ny = ahead(x, y, d)
        while g[nx][ny][0] == WALL or g[nx][ny][0] == SHARK:
            if d == 8:
                d = 1
            else:
                d = d + 1
            nx, ny = ahead(x, y, d)

        temp = g[nx][ny]
        g[nx][ny] = [no, d]
        g[x][y] = temp


def shark_turn(g, x, y, eaten):
    fish_turn(g)
    # for row in g[1:5]:
    #     print(row[1:5])
    # print("=====", eaten)

    d = g[x][y][1]
    can_eat = False
    nx, ny = x, y
    while True:
        nx, ny = ahead(nx, ny, d)
        if g[nx][ny][0] == WALL:
            break
        if g[nx][ny][0] == 0:
            continue

        can_eat = True
        g2 = deepcopy(g)
        size = g2[nx][ny][0]
        g2[x][y] = [0, 0]
        g2[nx][ny][0] = SHARK
        shark_turn(g2, nx, ny, eaten + size)

    # 더 못 먹으면 점수 기록
    if not can_eat:
        scores.append(eaten)


for i in range(1, 5):
    a1, b1, a2, b2, a3, b3, a4, b4 = map(int, input().split())
    graph[i][1] = [a1, b1]
    graph[i][2] = [a2, b2]
    graph[i][3] = [a3, b3]
    graph[i][4] = [a4, b4]

start = graph[1][1][0]
graph[1][1][0] = SHARK
shark_turn(graph, 1, 1, start)
# print(scores)
print(max(scores))
