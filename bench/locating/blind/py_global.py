import sys

input = sys.stdin.readline
di = [-1, -1, -1, 0, 1, 1, 1, 0]
dj = [1, 0, -1, -1, -1, 0, 1, 1]

cell = []
way = [0] * 17
ans = 0

for _ in range(4):
    tmp = list(map(int, input().split()))
    for k in range(0, 8, 2):
        cell.append(tmp[k])
        way[tmp[k]] = tmp[k + 1] % 8


def go(p, d):
    # 범위 밖이면 -1
    i, j = divmod(p, 4)
    i += di[d]
    j += dj[d]
    if i < 0 or i >= 4:
        return -1
    if j < 0 or j >= 4:
        return -1
    return i * 4 + j


def fish_turn():
    for n in range(1, 17):
        if n not in cell:
            continue
        p = cell.index(n)
        for _ in range(8):
            q = go(p, way[n])
            if q != -1 and cell[q] != 99:
                cell[p] = cell[q]
                cell[q] = n
                break
            way[n] = (way[n] + 1) % 8


def candidates(p, d):
    ret = []
    p = go(p, d)
    while p != -1:
        if cell[p] != 0:
            ret.append(p)
        p = go(p, d)
    return ret


def back(p, total):
    global ans
    n = cell[p]
    total += n
    if total > ans:
        ans = total
    cell[p] = 99
    fish_turn()
    cell[p] = 0
    # print(cell, total)

    old_cell = cell[:]
    old_way = way[:]
    for q in candidates(p, way[n]):
        back(q, total)
        # 복구
        cell[:] = old_cell
        way[:] = old_way

back(0, 0)
print(ans)
