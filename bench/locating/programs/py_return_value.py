import sys
from copy import deepcopy

input = sys.stdin.readline

N = 4
EMPTY = (0, 0)
delta = [[], [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1]]


def make_table(space):
    # 번호 -> 좌표
    table = {}
    for r in range(N):
        for c in range(N):
            if space[r][c] != EMPTY:
                table[space[r][c][0]] = (r, c)
    return table


def is_ok(r, c, shark):
    if r < 0 or r >= N or c < 0 or c >= N:
        return False
    if [r, c] == shark:
        return False
    return True


def after_move(space, shark):
    """물고기가 전부 움직인 뒤의 공간을 리턴"""
    ret = deepcopy(space)
    table = make_table(ret)

    for no in range(1, N * N + 1):
        if no not in table:
            continue
        r, c = table[no]
        d = ret[r][c][1]

        while not is_ok(r + delta[d][0], c + delta[d][1], shark):
            d = 1 if d == 8 else d + 1

        nr, nc = r + delta[d][0], c + delta[d][1]
        if ret[nr][nc] != EMPTY:
            table[ret[nr][nc][0]] = (r, c)
        ret[r][c] = ret[nr][nc]
        ret[nr][nc] = (no, d)
    return ret


def recur(space, shark, d):
    # 지금부터 더 먹을 수 있는 최댓값
    best = 0
    space = after_move(space, shark)

    for dist in range(1, N):
        r = shark[0] + delta[d][0] * dist
        c = shark[1] + delta[d][1] * dist
        if not is_ok(r, c, shark):
            break
        if space[r][c] == EMPTY:
            continue

        no, nd = space[r][c]
        space[r][c] = EMPTY
        value = no + recur(space, [r, c], nd)
        space[r][c] = (no, nd)
        # print("dist", dist, "value", value)
        best = max(best, value)

    return best


def main():
    space = []
    for _ in range(N):
        li = list(map(int, input().split()))
        space.append([(li[k], li[k + 1]) for k in range(0, 8, 2)])

    no, d = space[0][0]
    space[0][0] = EMPTY
    total = no
    total += recur(space, [0, 0], d)
    print(total)


main()
