import sys
import copy
sys.setrecursionlimit(10000)
# sys.stdin = open("input.txt", "r")

di = (-1, -1, 0, 1, 1, 1, 0, -1)
dj = (0, -1, -1, -1, 0, 1, 1, 1)


class Fish:
    def __init__(self, num, i, j, d):
        self.num = num
        self.i = i
        self.j = j
        self.d = d
        self.alive = True

    def rotate(self):
        self.d = (self.d + 1) % 8

    def __repr__(self):
        return f'{self.num}({self.i},{self.j},{self.d})'


def fish_at(school, i, j):
    for f in school:
        if f.i == i and f.j == j and f.alive:
            return f
    return None


def move(school, si, sj):
    for f in school:
        if not f.alive:
            continue
        for _ in range(8):
            ni, nj = f.i + di[f.d], f.j + dj[f.d]
            # 벽
            if ni < 0 or nj < 0 or ni >= 4 or nj >= 4:
                f.rotate()
                continue
            # 상어
            if ni == si and nj == sj:
                f.rotate()
                continue
            other = fish_at(school, ni, nj)
            if other is not None:
                other.i, other.j = f.i, f.j
            f.i, f.j = ni, nj
            break


def hunt(school, idx, eaten):
    global MAX
    now = [copy.copy(f) for f in school]
    prey = now[idx]
    prey.alive = False
    eaten += prey.num
    MAX = max(MAX, eaten)
    si, sj, sd = prey.i, prey.j, prey.d

    move(now, si, sj)
    # print(now)

    for step in (1, 2, 3):
        ti = si + di[sd] * step
        tj = sj + dj[sd] * step
        for f in now:
            if f.alive and (f.i, f.j) == (ti, tj):
                hunt(now, f.num - 1, eaten)


if __name__ == "__main__":
    fish_list = []
    for i in range(4):
        row = list(map(int, sys.stdin.readline().split()))
        for j in range(4):
            fish_list.append(Fish(row[2 * j], i, j, row[2 * j + 1] - 1))
    first_idx = fish_list[0].num - 1
    fish_list.sort(key=lambda f: f.num)  # 번호 순 정렬

    MAX = 0
    hunt(fish_list, first_idx, 0)
    print(MAX)
