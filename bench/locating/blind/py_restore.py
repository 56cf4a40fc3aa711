# BOJ 19236 (구현, 백트래킹)
import copy

dr = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dc = [0, 0, -1, -1, -1, 0, 1, 1, 1]

space = []
max_size = 0
for _ in range(4):
    info = list(map(int, input().split()))
    line = []
    for k in range(4):
        line.append([info[k * 2], info[k * 2 + 1]])
    space.append(line)


def get_pos(graph, k):
    for r in range(4):
        for c in range(4):
            if graph[r][c] and graph[r][c][0] == k:
                return [r, c]
    return []


def move_fish(graph, sr, sc):
    for k in range(1, 17):
        p = get_pos(graph, k)
        if not p:
            continue
        r, c = p
        d = graph[r][c][1]
        while True:
            nr = r + dr[d]
            nc = c + dc[d]
            if nr < 0 or nr >= 4 or nc < 0 or nc >= 4:
                d = d % 8 + 1
            elif nr == sr and nc == sc:
                d = d % 8 + 1
            else:
                break
        graph[r][c] = graph[nr][nc]
        graph[nr][nc] = [k, d]


def move_shark(graph, sr, sc, sd, size):
    global max_size
    max_size = max(max_size, size)

    temp = copy.deepcopy(graph)
    move_fish(temp, sr, sc)
    # print(temp)

    for i in range(1, 4):
        nr = sr + dr[sd] * i
        nc = sc + dc[sd] * i
        if nr < 0 or nr >= 4 or nc < 0 or nc >= 4:
            break
        if not temp[nr][nc]:
            continue
        k, d = temp[nr][nc]
        temp[nr][nc] = []
        move_shark(temp, nr, nc, d, size + k)
        # 먹은 물고기 되돌리기
        temp[nr][nc] = [k, d]

# 처음에 (0, 0) 물고기를 먹는다
first, first_dir = space[0][0]
space[0][0] = []
move_shark(space, 0, 0, first_dir, first)
print(max_size)
