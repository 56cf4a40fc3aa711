# BOJ 19236
# 복사 없이 풀기: 물고기가 움직인 기록을 남겨두고 거꾸로 되돌린다
import sys

read = sys.stdin.readline

mx = [-1, -1, 0, 1, 1, 1, 0, -1]
my = [0, -1, -1, -1, 0, 1, 1, 1]

bada = [[0] * 4 for _ in range(4)]  # 바다
fx = [0] * 17
fy = [0] * 17
banghyang = [0] * 17  # 방향
eaten = set()
sx, sy = 0, 0  # 상어 위치
hap = 0  # 지금까지 먹은 합
dap = 0  # 답


def swap(x1, y1, x2, y2):
    a = bada[x1][y1]
    b = bada[x2][y2]
    bada[x1][y1] = b
    bada[x2][y2] = a
    if a:
        fx[a], fy[a] = x2, y2
    if b:
        fx[b], fy[b] = x1, y1


def forward():
    history = []
    for f in range(1, 17):
        if f in eaten:
            continue
        x, y = fx[f], fy[f]
        before = banghyang[f]
        for t in range(8):
            d = (before + t) % 8
            nx, ny = x + mx[d], y + my[d]
            if nx < 0 or nx >= 4 or ny < 0 or ny >= 4:
                continue
            if nx == sx and ny == sy:
                continue
            banghyang[f] = d
            swap(x, y, nx, ny)
            history.append((f, before, x, y, nx, ny))
            break
    return history


def backward(history):
    # 반드시 역순으로!
    for f, before, x, y, nx, ny in reversed(history):
        swap(nx, ny, x, y)
        banghyang[f] = before


def backtrack(x, y):
    global sx, sy, hap, dap

    # 상어 들어감
    px, py = sx, sy
    f = bada[x][y]
    bada[x][y] = 0
    eaten.add(f)
    sx, sy = x, y
    hap += f
    dap = max(dap, hap)

    history = forward()
    # print(f, hap, bada)

    d = banghyang[f]
    for dist in range(1, 4):
        tx = x + mx[d] * dist
        ty = y + my[d] * dist
        if 0 <= tx < 4 and 0 <= ty < 4 and bada[tx][ty] != 0:
            backtrack(tx, ty)

    # 원상복구
    backward(history)
    bada[x][y] = f
    eaten.remove(f)
    hap -= f
    sx, sy = px, py


for i in range(4):
    info = list(map(int, read().split()))
    for j in range(0, 8, 2):
        f = info[j]
        bada[i][j // 2] = f
        fx[f] = i
        fy[f] = j // 2
        banghyang[f] = info[j + 1] - 1

backtrack(0, 0)
# assert hap == 0
print(dap)
