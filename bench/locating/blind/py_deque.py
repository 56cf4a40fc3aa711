from collections import deque

dy = [-1, -1, 0, 1, 1, 1, 0, -1]
dx = [0, -1, -1, -1, 0, 1, 1, 1]


def in_range(y, x):
    return 0 <= y < 4 and 0 <= x < 4


def clone(a):
    b = []
    for row in a:
        b.append(row[:])
    return b


def where(nums, n):
    for y in range(4):
        if n in nums[y]:
            return y, nums[y].index(n)
    return -1, -1


def fish_move(nums, dirs, shark):
    for n in range(1, 17):
        y, x = where(nums, n)
        if y == -1:
            continue
        for i in range(8):
            nd = (dirs[y][x] + i) % 8
            ny = y + dy[nd]
            nx = x + dx[nd]
            if not in_range(ny, nx):
                continue
            if (ny, nx) == shark:
                continue
            # 자리 바꾸기
            nums[y][x] = nums[ny][nx]
            dirs[y][x] = dirs[ny][nx]
            nums[ny][nx] = n
            dirs[ny][nx] = nd
            break


def bfs():
    answer = 0
    q = deque()
    q.append((numbers, directions, 0, 0, 0))
    while q:
        nums, dirs, y, x, score = q.popleft()
        score += nums[y][x]
        nums[y][x] = 0
        d = dirs[y][x]
        if score > answer:
            answer = score

        fish_move(nums, dirs, (y, x))

        # 상어 이동
        ny = y + dy[d]
        nx = x + dx[d]
        while in_range(ny, nx):
            if nums[ny][nx] > 0:
                q.append((clone(nums), clone(dirs), ny, nx, score))
            ny += dy[d]
            nx += dx[d]
    return answer

numbers = []
directions = []
for _ in range(4):
    arr = list(map(int, input().split()))
    numbers.append(arr[::2])
    directions.append([v - 1 for v in arr[1::2]])
print(bfs())
