# A grid of [number, direction] pairs, deep-copied on entry. A fish is found by a scan.
import copy

STEPS = [(-1, 0), (-1, -1), (0, -1), (1, -1),
         (1, 0), (1, 1), (0, 1), (-1, 1)]
best = 0


def find(sea, number):
    for r in range(4):
        for c in range(4):
            if sea[r][c][0] == number:
                return r, c
    return None


def swim(sea, shark_r, shark_c):
    for number in range(1, 17):
        place = find(sea, number)
        if place is None:
            continue
        r, c = place
        d = sea[r][c][1]
        for _ in range(8):
            dr, dc = STEPS[d]
            nr, nc = r + dr, c + dc
            if 0 <= nr < 4 and 0 <= nc < 4 and not (nr == shark_r and nc == shark_c):
                sea[r][c][1] = d
                sea[r][c], sea[nr][nc] = sea[nr][nc], sea[r][c]
                break
            d = (d + 1) % 8


def hunt(sea, r, c, score):
    global best
    sea = copy.deepcopy(sea)
    score += sea[r][c][0]
    sea[r][c][0] = 0
    best = max(best, score)
    swim(sea, r, c)
    d = sea[r][c][1]
    for far in range(1, 4):
        nr = r + STEPS[d][0] * far
        nc = c + STEPS[d][1] * far
        if 0 <= nr < 4 and 0 <= nc < 4 and sea[nr][nc][0] > 0:
            hunt(sea, nr, nc, score)


start = []
for _ in range(4):
    row = list(map(int, input().split()))
    start.append([[row[2 * c], row[2 * c + 1] - 1] for c in range(4)])
hunt(start, 0, 0, 0)
print(best)
