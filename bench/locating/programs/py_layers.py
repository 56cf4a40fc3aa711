# 삼성 SW 역량테스트 기출 - 청소년 상어
# deepcopy가 느리다고 해서 깊이별 배열을 미리 만들어 두고 1차원으로 폈다
# 칸 번호 = 행 * 4 + 열
import sys

DEPTH = 17
EMPTY = 0
DEAD = -1

di = [-1, -1, 0, 1, 1, 1, 0, -1]
dj = [0, -1, -1, -1, 0, 1, 1, 1]

cell = [[EMPTY] * 16 for _ in range(DEPTH)]  # cell[깊이][칸] = 물고기 번호
loc = [[DEAD] * 17 for _ in range(DEPTH)]  # loc[깊이][번호] = 칸
head = [[0] * 17 for _ in range(DEPTH)]  # head[깊이][번호] = 방향
max_sum = 0

# nxt[칸][방향] = 다음 칸, 밖이면 -1
nxt = [[-1] * 8 for _ in range(16)]
for p in range(16):
    for d in range(8):
        ni = p // 4 + di[d]
        nj = p % 4 + dj[d]
        if 0 <= ni < 4 and 0 <= nj < 4:
            nxt[p][d] = ni * 4 + nj


def debug(lv):
    for i in range(4):
        print(cell[lv][i * 4:i * 4 + 4], file=sys.stderr)
    print(head[lv], file=sys.stderr)


def copy_level(lv):
    # lv-1 층을 lv 층으로 복사
    for p in range(16):
        cell[lv][p] = cell[lv - 1][p]
    for n in range(1, 17):
        loc[lv][n] = loc[lv - 1][n]
        head[lv][n] = head[lv - 1][n]


def move(lv, shark):
    for n in range(1, 17):
        cur = loc[lv][n]
        if cur == DEAD:
            continue

        d = head[lv][n]
        to = nxt[cur][d]
        while to == -1 or to == shark:
            d = (d + 1) & 7
            to = nxt[cur][d]
        head[lv][n] = d

        m = cell[lv][to]
        cell[lv][to] = n
        cell[lv][cur] = m
        loc[lv][n] = to
        if m != EMPTY:
            loc[lv][m] = cur


def go(lv, shark, acc):
    global max_sum
    copy_level(lv)

    # 먹기
    n = cell[lv][shark]
    sd = head[lv][n]
    cell[lv][shark] = EMPTY
    loc[lv][n] = DEAD
    acc += n
    if acc > max_sum:
        max_sum = acc

    move(lv, shark)
    # debug(lv)

    # 상어는 벽에 닿을 때까지 쭉
    p = nxt[shark][sd]
    while p != -1:
        if cell[lv][p] != EMPTY:
            go(lv + 1, p, acc)
        p = nxt[p][sd]


def init():
    tokens = sys.stdin.read().split()
    for p in range(16):
        n = int(tokens[2 * p])
        cell[0][p] = n
        loc[0][n] = p
        head[0][n] = int(tokens[2 * p + 1]) - 1


init()
# debug(0)
go(1, 0, 0)
print(max_sum)
