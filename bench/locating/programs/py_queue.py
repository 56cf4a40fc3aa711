# 19236번 청소년 상어
# 재귀가 헷갈려서 BFS로 풀었다. 큐에 (번호판, 방향판, 상어 위치, 상어 방향, 점수)를 통째로 넣는다.
from collections import deque
import sys

DEBUG = False
N = 4
dy = (-1, -1, 0, 1, 1, 1, 0, -1)
dx = (0, -1, -1, -1, 0, 1, 1, 1)


def log(*args):
    if DEBUG:
        print(*args, file=sys.stderr)


def in_range(y, x):
    if y < 0 or y >= N:
        return False
    if x < 0 or x >= N:
        return False
    return True


def copy_board(src):
    dst = []
    for row in src:
        dst.append(row[:])
    return dst


def move_one(nums, dirs, y, x, sy, sx):
    for i in range(8):
        nd = (dirs[y][x] + i) % 8
        ny = y + dy[nd]
        nx = x + dx[nd]
        if not in_range(ny, nx):
            continue
        if (ny, nx) == (sy, sx):
            continue
        # 빈칸이든 물고기든 그냥 바꾸면 된다
        nums[y][x], nums[ny][nx] = nums[ny][nx], nums[y][x]
        dirs[y][x] = dirs[ny][nx]
        dirs[ny][nx] = nd
        return


def move_fishes(nums, dirs, sy, sx):
    for target in range(1, N * N + 1):
        moved = False
        for y in range(N):
            for x in range(N):
                if nums[y][x] == target:
                    move_one(nums, dirs, y, x, sy, sx)
                    moved = True
                    break
            if moved:
                break


def bfs():
    best = 0
    q = deque()

    # (0, 0) 물고기 먹고 시작
    start_score = num_board[0][0]
    start_dir = dir_board[0][0]
    num_board[0][0] = 0
    q.append((num_board, dir_board, 0, 0, start_dir, start_score))

    while q:
        nums, dirs, sy, sx, sd, score = q.popleft()
        log('pop', sy, sx, sd, score)
        if best < score:
            best = score

        move_fishes(nums, dirs, sy, sx)
        log(nums)

        ny = sy + dy[sd]
        nx = sx + dx[sd]
        while in_range(ny, nx):
            if nums[ny][nx] > 0:
                new_nums = copy_board(nums)
                new_dirs = copy_board(dirs)
                eat = new_nums[ny][nx]
                new_nums[ny][nx] = 0
                q.append((new_nums, new_dirs, ny, nx, dirs[ny][nx], score + eat))
            ny += dy[sd]
            nx += dx[sd]
    return best


num_board = []
dir_board = []
for _ in range(N):
    tmp = list(map(int, input().split()))
    num_board.append(tmp[0::2])
    dir_board.append([v - 1 for v in tmp[1::2]])

# print(num_board)
# print(dir_board)
print(bfs())
