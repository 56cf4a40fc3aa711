'''
청소년 상어 (골드2)
BFS로 풀어봄. 큐에 맵이랑 물고기 정보를 통째로 넣는다
'''
from collections import deque
import copy

DIR = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1),
       5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}

graph = [[0] * 4 for _ in range(4)]
fishes = dict()  # 번호 : [y, x, 방향]

for y in range(4):
    tmp = list(map(int, input().split()))
    for x in range(0, 8, 2):
        graph[y][x // 2] = tmp[x]
        fishes[tmp[x]] = [y, x // 2, tmp[x + 1]]


def in_range(y, x):
    if 0 <= y < 4 and 0 <= x < 4:
        return True
    return False


def swim(g, f, shark):
    for key in sorted(f.keys()):
        y, x, d = f[key]
        for i in range(8):
            ny, nx = y + DIR[d][0], x + DIR[d][1]
            if in_range(ny, nx) and (ny, nx) != shark:
                if g[ny][nx] == 0:
                    # 빈칸
                    g[ny][nx] = key
                    g[y][x] = 0
                else:
                    # 자리 바꾸기
                    other = g[ny][nx]
                    f[other][0] = y
                    f[other][1] = x
                    g[y][x] = other
                    g[ny][nx] = key
                f[key][0] = ny
                f[key][1] = nx
                f[key][2] = d
                break
            d = d % 8 + 1


def bfs():
    best = 0
    start = graph[0][0]
    sd = fishes[start][2]
    del fishes[start]
    graph[0][0] = 0

    q = deque()
    q.append((0, 0, sd, start, graph, fishes))

    while q:
        sy, sx, sd, point, g, f = q.popleft()
        best = max(best, point)
        swim(g, f, (sy, sx))
        # print(sy, sx, sd, point)

        ny, nx = sy, sx
        while True:
            ny += DIR[sd][0]
            nx += DIR[sd][1]
            if not in_range(ny, nx):
                break
            if g[ny][nx]:
                ng = copy.deepcopy(g)
                nf = copy.deepcopy(f)
                target = ng[ny][nx]
                nd = nf.pop(target)[2]
                ng[ny][nx] = 0
                q.append((ny, nx, nd, point + target, ng, nf))
    return best


print(bfs())
