import sys
read = sys.stdin.readline

# deepcopy 쓰기 싫어서 이동 기록을 남기고 거꾸로 되돌림
move = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]

area = [[0] * 4 for _ in range(4)]
loc = [None] * 17
head = [0] * 17
dead = [False] * 17
ans = 0


def change(a, b):
    # 죽은 물고기도 칸을 차지한다고 생각 (빈칸 역할)
    ax, ay = loc[a]
    bx, by = loc[b]
    area[ax][ay] = b
    area[bx][by] = a
    loc[a] = (bx, by)
    loc[b] = (ax, ay)


def fish_turn(sx, sy):
    log = []
    for n in range(1, 17):
        if dead[n]:
            continue
        x, y = loc[n]
        before = head[n]
        for _ in range(8):
            nx = x + move[head[n]][0]
            ny = y + move[head[n]][1]
            if -1 < nx < 4 and -1 < ny < 4 and (nx, ny) != (sx, sy):
                m = area[nx][ny]
                change(n, m)
                log.append((n, m, before))
                break
            head[n] = (head[n] + 1) % 8
    return log


def rollback(log):
    for n, m, before in reversed(log):
        change(n, m)
        head[n] = before


def shark_turn(x, y, total):
    global ans
    n = area[x][y]
    dead[n] = True
    total += n
    if ans < total:
        ans = total

    history = fish_turn(x, y)
    # print(n, history)

    mx, my = move[head[n]]
    nx, ny = x + mx, y + my
    while -1 < nx < 4 and -1 < ny < 4:
        if not dead[area[nx][ny]]:
            shark_turn(nx, ny, total)
        nx += mx
        ny += my

    # 백트래킹
    rollback(history)
    dead[n] = False


for i in range(4):
    info = list(map(int, read().split()))
    for j in range(4):
        num = info[j * 2]
        area[i][j] = num
        loc[num] = (i, j)
        head[num] = info[j * 2 + 1] - 1

shark_turn(0, 0, 0)
print(ans)
