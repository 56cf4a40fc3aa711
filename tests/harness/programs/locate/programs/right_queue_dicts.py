# Breadth first, with no grid: a dictionary from number to (row, column, direction).
import sys
from collections import deque

MOVES = {1: (-1, 0), 2: (-1, -1), 3: (0, -1), 4: (1, -1),
         5: (1, 0), 6: (1, 1), 7: (0, 1), 8: (-1, 1)}


def at(school, r, c):
    for number, fish in school.items():
        if fish[0] == r and fish[1] == c:
            return number
    return 0


def main():
    values = list(map(int, sys.stdin.read().split()))
    school = {values[2 * k]: (k // 4, k % 4, values[2 * k + 1]) for k in range(16)}
    queue = deque([(school, values[0], 0)])
    best = 0
    while queue:
        school, prey, score = queue.popleft()
        school = dict(school)
        sr, sc, sd = school.pop(prey)
        score += prey
        best = max(best, score)
        for number in sorted(school):
            r, c, d = school[number]
            for turn in range(8):
                nd = (d + turn - 1) % 8 + 1
                nr, nc = r + MOVES[nd][0], c + MOVES[nd][1]
                if not (0 <= nr < 4 and 0 <= nc < 4):
                    continue
                if (nr, nc) == (sr, sc):
                    continue
                other = at(school, nr, nc)
                if other:
                    school[other] = (r, c, school[other][2])
                school[number] = (nr, nc, nd)
                break
        for far in (1, 2, 3):
            tr, tc = sr + MOVES[sd][0] * far, sc + MOVES[sd][1] * far
            target = at(school, tr, tc)
            if target:
                queue.append((school, target, score))
    print(best)


main()
