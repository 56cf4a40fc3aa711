"""
청소년 상어

딕셔너리 두 개로 관리
  where[번호] = (r, c, d)   살아있는 물고기만 들어있음
  sea[(r, c)] = 번호        빈 칸은 키가 없음

시간복잡도: 깊이 최대 16, 가지 최대 3 -> 실제로는 훨씬 작다
"""
import sys

sys.setrecursionlimit(10 ** 5)

# 8번 방향은 0번 자리에 둔다 (나머지 연산 편하게)
DIRS = [(-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1)]
ARROW = '↗↑↖←↙↓↘→'
calls = 0


def show(sea, where):
    for r in range(4):
        cells = []
        for c in range(4):
            if (r, c) in sea:
                no = sea[(r, c)]
                cells.append('%2d%s' % (no, ARROW[where[no][2]]))
            else:
                cells.append('  .')
        sys.stderr.write(' '.join(cells) + '\n')


def read():
    sea = {}
    where = {}
    for r in range(4):
        arr = list(map(int, sys.stdin.readline().split()))
        for c in range(4):
            no = arr[2 * c]
            d = arr[2 * c + 1] % 8
            sea[(r, c)] = no
            where[no] = (r, c, d)
    return sea, where


def can_go(r, c, shark):
    if not (0 <= r <= 3 and 0 <= c <= 3):
        return False
    return (r, c) != shark


def swim(sea, where, shark):
    for no in sorted(where):
        r, c, d = where[no]
        # 4x4 에서는 갈 수 있는 칸이 무조건 있다
        while not can_go(r + DIRS[d][0], c + DIRS[d][1], shark):
            d = (d + 1) % 8
        nr = r + DIRS[d][0]
        nc = c + DIRS[d][1]

        if (nr, nc) in sea:
            you = sea[(nr, nc)]
            where[you] = (r, c, where[you][2])
            sea[(r, c)] = you
        else:
            del sea[(r, c)]
        sea[(nr, nc)] = no
        where[no] = (nr, nc, d)


def hunt(old_sea, old_where, r, c):
    # (r, c)를 먹고 나서 앞으로 얻을 수 있는 최대 점수를 리턴
    global calls
    calls += 1

    sea = dict(old_sea)
    where = dict(old_where)

    prey = sea.pop((r, c))
    shark_d = where[prey][2]
    del where[prey]

    swim(sea, where, (r, c))
    # show(sea, where)

    candidates = []
    for k in (1, 2, 3):
        spot = (r + DIRS[shark_d][0] * k, c + DIRS[shark_d][1] * k)
        if spot in sea:
            candidates.append(spot)

    more = 0
    for tr, tc in candidates:
        got = hunt(sea, where, tr, tc)
        more = max(more, got)
    return prey + more


first_sea, first_where = read()
answer = hunt(first_sea, first_where, 0, 0)
print('호출 횟수', calls, file=sys.stderr)
print(answer)
