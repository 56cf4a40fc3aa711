import sys

dx = (-1, -1, 0, 1, 1, 1, 0, -1)
dy = (0, -1, -1, -1, 0, 1, 1, 1)

pos = [None] * 17
head = [0] * 17
values = list(map(int, sys.stdin.read().split()))
for k in range(16):
    a = values[2 * k]
    b = values[2 * k + 1]
    pos[a] = (k // 4, k % 4)
    head[a] = b - 1


def ok(x, y):
    if 0 <= x < 4 and 0 <= y < 4:
        return True
    return False


def step(pos, head, n, shark):
    x, y = pos[n]
    d = head[n]
    cnt = 0
    while cnt < 8:
        nx = x + dx[d]
        ny = y + dy[d]
        if ok(nx, ny) and (nx, ny) != shark:
            # 다른 물고기가 있으면 교환
            if (nx, ny) in pos:
                m = pos.index((nx, ny))
                pos[m] = (x, y)
            pos[n] = (nx, ny)
            head[n] = d
            return
        d = (d + 1) % 8
        cnt += 1


def simulate(pos, head, prey, acc):
    global best
    pos = pos[:]
    head = head[:]

    shark = pos[prey]
    d = head[prey]
    pos[prey] = None
    acc += prey
    if acc > best:
        best = acc

    # 물고기 차례
    for n in range(1, 17):
        if pos[n] is not None:
            step(pos, head, n, shark)
    # print(pos)

    # 상어 차례
    for dist in range(1, 4):
        tx = shark[0] + dx[d] * dist
        ty = shark[1] + dy[d] * dist
        if not ok(tx, ty):
            break
        if (tx, ty) in pos:
            nxt = pos.index((tx, ty))
            simulate(pos, head, nxt, acc)

best = 0
simulate(pos, head, values[0], 0)
print(best)
