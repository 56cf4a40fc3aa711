import sys
from copy import deepcopy

MOVES = [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


class Fish:
    def __init__(self, x, y, d):
        self.x = x
        self.y = y
        self.d = d
        self.alive = True

    def front(self, k):
        mx, my = MOVES[self.d]
        return self.x + mx * k, self.y + my * k

    def rotate(self):
        self.d = (self.d + 1) % 8


def inside(x, y):
    return 0 <= x < 4 and 0 <= y < 4


def move_fishes(grid, fishes, shark):
    for no in range(1, 17):
        f = fishes[no]
        if not f.alive:
            continue
        for _ in range(8):
            nx, ny = f.front(1)
            if not inside(nx, ny) or (nx, ny) == (shark.x, shark.y):
                f.rotate()
                continue
            target = grid[nx][ny]
            if target:
                fishes[target].x = f.x
                fishes[target].y = f.y
            grid[f.x][f.y] = target
            grid[nx][ny] = no
            f.x = nx
            f.y = ny
            break


def solve(grid, fishes, no, score):
    global answer
    answer = max(answer, score)
    shark = fishes[no]
    shark.alive = False
    grid[shark.x][shark.y] = 0
    move_fishes(grid, fishes, shark)

    # 최대 세 칸
    for k in range(1, 4):
        x, y = shark.front(k)
        if not inside(x, y):
            break
        food = grid[x][y]
        if food == 0:
            continue
        solve(deepcopy(grid), deepcopy(fishes), food, score + food)

answer = 0
grid = [[0] * 4 for _ in range(4)]
fishes = [None] * 17
for i in range(4):
    row = list(map(int, sys.stdin.readline().split()))
    for j in range(4):
        a, b = row[2 * j], row[2 * j + 1]
        grid[i][j] = a
        fishes[a] = Fish(i, j, b - 1)

solve(grid, fishes, grid[0][0], grid[0][0])
print(answer)
